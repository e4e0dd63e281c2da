"""Writing a table out as a still picture or an animation."""

import io
from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from cardecs.app.showing import Showing
from cardecs.errors import InputError
from cardecs.files import write_atomically
from cardecs.stage.state import ROOT, Autoplay

_GIF_SECONDS = 7
_GIF_FRAME_MILLISECONDS = 50
_STILL_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}


def write_screenshot(showing: Showing, path: Path) -> None:
    kind = _STILL_FORMATS.get(path.suffix.lower())
    if kind is None:
        raise InputError(f"Cannot tell what kind of picture {path} is. End its name with .png.")
    showing.stage.fast_forward()
    showing.settle()
    data = io.BytesIO()
    showing.display.picture().save(data, kind)
    _write(path, data)


def write_animation(showing: Showing, path: Path) -> None:
    """Let the table play itself for a few seconds."""
    if path.suffix.lower() != ".gif":
        raise InputError(
            f"An animation is written as a GIF, not as {path}. End its name with .gif."
        )
    showing.stage.set(ROOT, Autoplay())
    frames: list[Image.Image] = []
    for _ in range(_GIF_SECONDS * 1000 // _GIF_FRAME_MILLISECONDS):
        showing.step(seconds=_GIF_FRAME_MILLISECONDS / 1000)
        is_new = showing.display.graph.is_stale or not frames
        frames.append(showing.display.picture() if is_new else frames[-1])
    first, *rest = _in_one_palette(frames)
    data = io.BytesIO()
    first.save(
        data, "GIF", save_all=True, append_images=rest, duration=_GIF_FRAME_MILLISECONDS, loop=0
    )
    _write(path, data)


def _in_one_palette(frames: Sequence[Image.Image]) -> list[Image.Image]:
    """With a palette each, the felt would flicker, and every frame would be stored whole."""
    width, height = frames[0].size
    samples = frames[:: len(frames) // 4]
    strip = Image.new("RGB", (width, height * len(samples)))
    for index, frame in enumerate(samples):
        strip.paste(frame, (0, index * height))
    palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=0)
    return [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]


def _write(path: Path, data: io.BytesIO) -> None:
    try:
        write_atomically(path, data.getvalue())
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another place.") from None
