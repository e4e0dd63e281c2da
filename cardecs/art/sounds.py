"""Every sound, worked out sample by sample."""

import io
import wave
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

RATE = 44100
VOLUME = 0.25

Samples = NDArray[np.float64]

_RISE = 0.005
_LEFT_AT_THE_END = 0.001
_SHARPNESS = 1.6
"""The Q of the filter that noise is passed through."""
_HIGHEST_PARTIAL = 8000


class _Note(NamedTuple):
    shape: Literal["sine", "triangle", "square", "noise"]
    hertz: float
    milliseconds: float
    starts: float = 0.0
    gain: float = 0.8


_NOTES = {
    "deal": [_Note("noise", 2600, 70)],
    "flip": [_Note("noise", 4000, 40, gain=0.6)],
    # Cards fall ever faster off the thumbs, from the left and the right in turn.
    "riffle": [
        _Note("noise", 2200 + 900 * (card % 2), 30, 460 * (card / 25) ** 0.85, 0.55)
        for card in range(26)
    ],
    "chip": [_Note("sine", 2500, 50, gain=0.6), _Note("sine", 3200, 60, 35, 0.5)],
    "win": [_Note("sine", 523, 140), _Note("sine", 784, 220, 100)],
    "fanfare": [
        _Note("sine", 523, 120),
        _Note("sine", 659, 120, 80),
        _Note("sine", 784, 120, 160),
        _Note("sine", 1047, 300, 240),
    ],
    "lose": [_Note("triangle", 220, 160, gain=1), _Note("triangle", 165, 260, 130, 1)],
    "push": [_Note("triangle", 392, 200)],
    "correct": [_Note("sine", 1047, 180)],
    "wrong": [_Note("square", 110, 220, gain=0.3)],
}


def synthesize(name: str) -> Samples:
    """At `RATE` samples a second, where 1 is full scale."""
    notes, noise = _NOTES[name], np.random.default_rng(0)
    mixed = np.zeros(max(_count(note.starts) + _count(note.milliseconds) for note in notes))
    for note in notes:
        times = np.arange(_count(note.milliseconds)) / RATE
        dying = _LEFT_AT_THE_END ** ((times - _RISE) / (times[-1] - _RISE))
        tone = _tone(note, times, noise)
        sound = tone / np.abs(tone).max() * np.minimum(times / _RISE, dying) * note.gain
        mixed[_count(note.starts) :][: len(sound)] += sound
    return mixed * VOLUME


def as_wav(samples: Samples) -> bytes:
    data = io.BytesIO()
    with wave.open(data, "wb") as file:
        file.setparams((1, 2, RATE, len(samples), "NONE", ""))
        file.writeframes(np.round(samples * 32767).astype(np.int16).tobytes())
    return data.getvalue()


def _count(milliseconds: float) -> int:
    return round(milliseconds * RATE / 1000)


def _tone(note: _Note, times: Samples, noise: "np.random.Generator") -> Samples:
    if note.shape == "noise":
        ratio = np.maximum(np.fft.rfftfreq(len(times), 1 / RATE), 1) / note.hertz
        passed = 1 / (1 + (_SHARPNESS * (ratio - 1 / ratio)) ** 2)
        return np.fft.irfft(np.fft.rfft(noise.normal(size=len(times))) * passed, len(times))
    # Summed from partials, because the corners of a drawn square or triangle would alias.
    odd = np.arange(1, 2 if note.shape == "sine" else _HIGHEST_PARTIAL / note.hertz, 2)
    weights = (-1.0) ** (odd // 2) / odd**2 if note.shape == "triangle" else 1 / odd
    return np.asarray(np.sin(2 * np.pi * note.hertz * np.outer(times, odd)) @ weights)
