"""Pictures as planes of ink coverage, so that a palette is only a lookup.

A pixel is a mix of the six inks. On disk it is one of 251 mixes, which makes a small PNG. In
memory, at the size it is shown, it is one of all 53,130 mixes in twentieths.

Planes are resampled as running totals (ink 0, inks 0 and 1, and so on). An edge between two inks
then holds only those two, whatever the filter does, so nothing gains a fringe.
"""

import functools
import itertools
import math
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

from cardecs.components.looks import Palette

Mixes = NDArray[np.uint16]
"""For each pixel, the number of its mix in twentieths."""
Box = tuple[float, float, float, float]

_STEPS = 20


class Ink(IntEnum):
    PAPER = 0
    HIGHLIGHT = 1
    GOLD = 2
    RED = 3
    INK = 4
    BLACK = 5


_TOTALS = len(Ink) - 1
# Five rising totals have one number each in the combinatorial number system.
_TERMS = np.array(
    [
        [math.comb(round(total * _STEPS / 255) + k, k + 1) for total in range(256)]
        for k in range(_TOTALS)
    ],
    np.uint16,
)


def resample_stored(stored: Image.Image, box: Box, size: tuple[int, int]) -> Mixes:
    """The mixes of that part of a stored picture, at that size."""
    totals = [
        part.resize(size, Image.Resampling.LANCZOS, box)
        for part in _running_totals(stored, _stored_mixes())
    ]
    return _numbered(totals)


def stored_pictures(
    inks: Image.Image, sizes: list[tuple[int, int]], oversampling: int
) -> list[Image.Image]:
    """Average a large picture with one `Ink` a pixel down to a stored picture of each size."""
    width, height = max(sizes)
    fine = inks.resize((width * oversampling, height * oversampling), Image.Resampling.NEAREST)
    parts = [
        part.reduce(oversampling)
        for part in _running_totals(fine, np.eye(len(Ink), dtype=np.float32))
    ]
    numbered = (
        _numbered([part.resize(size, Image.Resampling.BOX) for part in parts]) for size in sizes
    )
    return [Image.fromarray(_nearest_stored()[mixes]) for mixes in numbered]


def printed(mixes: Mixes, palette: Palette) -> Image.Image:
    """The picture in a palette's colours."""
    height, width = mixes.shape
    pixels = _colors(palette).take(mixes, mode="clip")
    return Image.frombytes("RGB", (width, height), pixels.data, "raw", "RGBX")


@functools.lru_cache(maxsize=16)
def _colors(palette: Palette) -> NDArray[np.uint32]:
    """Every mix's colour, as four bytes in one number: 208 KB a palette."""
    inks = np.zeros((len(Ink), 4), np.float32)
    colors = {
        Ink.PAPER: palette.paper,
        Ink.HIGHLIGHT: palette.highlight,
        Ink.GOLD: palette.court_gold,
        Ink.RED: palette.court_red,
        Ink.INK: palette.court_ink,
    }
    for ink, color in colors.items():
        inks[ink, :3] = ImageColor.getrgb(color)
    # As one large product this wakes BLAS's threads, which costs 15 ms on a busy machine.
    channels = _all_mixes().reshape(_STEPS + 1, -1, len(Ink)) @ inks
    channels += 0.5
    return channels.astype(np.uint8).view(np.uint32).ravel()


def _running_totals(picture: Image.Image, mixes: NDArray[np.float32]) -> list[Image.Image]:
    """Two RGB images whose channels are the running totals of each pixel's entry in `mixes`."""
    totals = np.rint(mixes.cumsum(axis=1) * 255).astype(np.uint8)
    parts = []
    for channels in (totals[:, :3], totals[:, 3:]):
        indexed = picture.copy()
        indexed.putpalette(channels.tobytes())
        parts.append(indexed.convert("RGB"))
    return parts


def _numbered(parts: list[Image.Image]) -> Mixes:
    planes = [np.asarray(plane) for part in parts for plane in part.split()][:_TOTALS]
    numbers = np.zeros(planes[0].shape, np.uint16)
    # A sharp filter can push a total below the one before it.
    for terms, total in zip(_TERMS, itertools.accumulate(planes, np.maximum), strict=True):
        numbers += terms.take(total)
    return numbers


@functools.cache
def _all_mixes() -> NDArray[np.float32]:
    """Each ink's share of every mix in twentieths, in the order of their numbers."""
    totals = np.arange(_STEPS + 1, dtype=np.uint8)[:, None]
    for k in range(1, _TOTALS):
        counts = [math.comb(last + k, k) for last in range(_STEPS + 1)]
        lasts = np.repeat(np.arange(_STEPS + 1, dtype=np.uint8), counts)
        totals = np.column_stack([np.concatenate([totals[:count] for count in counts]), lasts])
    shares = np.diff(totals, axis=1, prepend=np.uint8(0), append=np.uint8(_STEPS))
    return shares.astype(np.float32) / np.float32(_STEPS)


@functools.cache
def _stored_mixes() -> NDArray[np.float32]:
    """Pure inks, pairs in twelfths, and four blends of any three. Part of the stored format."""
    pure = np.eye(len(Ink))
    mixes = list(pure)
    for a, b in itertools.combinations(pure, 2):
        mixes += [a + (b - a) * step / 12 for step in range(1, 12)]
    for a, b, c in itertools.combinations(pure, 3):
        mixes += [(a + b + c) / 3, *((a + b + c + 2 * most) / 5 for most in (a, b, c))]
    return np.array(mixes, np.float32)


@functools.cache
def _nearest_stored() -> NDArray[np.uint8]:
    stored = _stored_mixes()
    distances = (stored**2).sum(axis=1) - 2 * _all_mixes() @ stored.T
    nearest: NDArray[np.uint8] = distances.argmin(axis=1).astype(np.uint8)
    return nearest
