"""Writing a table out as a still picture or an animation."""

import io
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image

from cardecs._util.files import refusing_unwritable, write_atomically
from cardecs.app.runner import StageRunner
from cardecs.errors import InputError
from cardecs.stage.state import ROOT, Autoplay

_USUAL_GIF = 6
_LONGEST_GIF = 12
_FRAMES_A_SECOND = 25
_STILL_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}


def write_screenshot(runner: StageRunner, path: Path) -> None:
    kind = _STILL_FORMATS.get(path.suffix.lower())
    if kind is None:
        raise InputError(f"Cannot tell what kind of picture {path} is. End its name with .png.")
    runner.stage.fast_forward()
    runner.settle()
    data = io.BytesIO()
    runner.display.picture().save(data, kind)
    _write(path, data)


def write_animation(runner: StageRunner, path: Path) -> None:
    """Let the table play itself for a few seconds."""
    if path.suffix.lower() != ".gif":
        raise InputError(
            f"An animation is written as a GIF, not as {path}. End its name with .gif."
        )
    stage = runner.stage
    # A scene that opens with a script is seen to its end. Any other table is given a push.
    runner.step()
    is_scripted = bool(runner.match.scripts.running)
    if not is_scripted:
        stage.set(ROOT, Autoplay())
    frames: list[Image.Image] = []
    while len(frames) < _LONGEST_GIF * _FRAMES_A_SECOND:
        is_new = runner.display.graph.is_stale or not frames
        frames.append(runner.display.picture() if is_new else frames[-1])
        if len(frames) >= _USUAL_GIF * _FRAMES_A_SECOND:
            stage.remove(ROOT, Autoplay)
        if not (runner.is_busy or stage.has(ROOT, Autoplay)):
            break
        runner.step(seconds=1 / _FRAMES_A_SECOND)
    frames += frames[-1:] * _FRAMES_A_SECOND
    first, *rest = _in_one_palette(frames)
    data = io.BytesIO()
    first.save(
        data, "GIF", save_all=True, append_images=rest, duration=1000 // _FRAMES_A_SECOND, loop=0
    )
    _write(path, data)


def _in_one_palette(frames: Sequence[Image.Image]) -> list[Image.Image]:
    """With a palette each, the felt would flicker, and every frame would be stored whole."""
    samples = np.vstack([np.asarray(frame) for frame in frames[:: max(1, len(frames) // 6)]])
    # Each colour counts by the root of its area, or the felt would leave none for a king's gold.
    packed, areas = np.unique(samples.astype(np.uint32) @ (1 << 16, 1 << 8, 1), return_counts=True)
    colors = (packed[:, None] >> (16, 8, 0)).astype(np.uint8)
    weighted = np.repeat(colors, np.sqrt(areas).astype(int), axis=0)
    palette = Image.fromarray(weighted[None]).quantize(255, Image.Quantize.MEDIANCUT)
    return [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]


def _write(path: Path, data: io.BytesIO) -> None:
    with refusing_unwritable(path):
        write_atomically(path, data.getvalue())
