import numpy as np
import pytest

from cardecs.art.sounds import RATE, synthesize
from cardecs.rules.events import SOUNDS

# Each note as hertz, and the milliseconds at which it starts and ends.
NOTES = {
    "chip": [(2500, 0, 50), (3200, 35, 95)],
    "win": [(523, 0, 140), (784, 100, 320)],
    "fanfare": [(523, 0, 120), (659, 80, 200), (784, 160, 280), (1047, 240, 540)],
    "lose": [(220, 0, 160), (165, 130, 390)],
    "push": [(392, 0, 200)],
    "correct": [(1047, 0, 180)],
    "wrong": [(110, 0, 220)],
}


def spectrum(samples):
    """The strength of each whole number of hertz."""
    return np.abs(np.fft.rfft(samples, RATE))


@pytest.mark.parametrize("name", NOTES)
def test_each_note_has_its_pitch_and_its_time(name):
    samples = synthesize(name)
    assert len(samples) / RATE * 1000 == pytest.approx(NOTES[name][-1][2], abs=0.1)
    for hertz, start, _ in NOTES[name]:
        opening = samples[start * RATE // 1000 :][: 35 * RATE // 1000]
        assert spectrum(opening).argmax() == pytest.approx(hertz, rel=0.02)


@pytest.mark.parametrize(
    ("name", "hertz", "third"), [("correct", 1047, 0), ("push", 392, 1 / 9), ("wrong", 110, 1 / 3)]
)
def test_a_sine_a_triangle_and_a_square_differ_in_their_third_harmonic(name, hertz, third):
    strengths = spectrum(synthesize(name))
    assert strengths[3 * hertz] / strengths[hertz] == pytest.approx(third, abs=0.02)


@pytest.mark.parametrize(("name", "hertz", "length"), [("deal", 2600, 70), ("flip", 4000, 40)])
def test_a_card_is_a_band_of_noise(name, hertz, length):
    samples = synthesize(name)
    power = np.cumsum(spectrum(samples) ** 2)
    low, middle, high = np.searchsorted(power, power[-1] * np.array([0.1, 0.5, 0.9]))
    assert len(samples) == length * RATE // 1000
    assert middle == pytest.approx(hertz, rel=0.12)
    assert 0.2 * hertz < high - low < hertz


@pytest.mark.parametrize("name", SOUNDS)
def test_no_sound_clicks_or_passes_the_master_volume(name):
    samples = np.abs(synthesize(name))
    assert 0.05 < samples.max() <= 0.25
    assert max(samples[0], samples[-1]) < 0.001
