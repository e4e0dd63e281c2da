"""The ace of spades, which a maker of cards has always dressed up."""

import math

import numpy as np
from PIL import Image

from cardecs.art.cache import MASKS, kept_in
from cardecs.art.outlines import Outline, Plate, ellipse, mirrored, outline, placed, spiral, symmetric
from cardecs.art.suit_shapes import SUIT_OUTLINES

_INLAY = symmetric(
    "M 0,-40.5 C 6,-31.5 14.5,-24 22.8,-16.5 C 31.3,-8.9 38.2,-1.2 38.2,8.5"
    "C 38.2,18.7 31.2,25.2 22.5,25.2 C 12.5,25.2 5.5,19 0,7.5"
)
_LEAF = symmetric("M 0,0 C 3.2,-3 3.4,-7.5 0,-12")
_DROP = symmetric("M 0,0 C 1,-4 3.4,-6.5 3.2,-9 C 3,-11 1.2,-12 0,-14")
_CROWN = symmetric("M 0,-15 L 4.2,-6 L 8,-12 L 9.5,-4.5 L 15.5,-9 L 11,2 Q 5,0.6 0,0.6")


@kept_in(MASKS)
def engraved_spade(size: tuple[int, int], spade: float, *, wreathed: bool) -> Image.Image:
    """Coverage of a spade `spade` pixels tall. The wreath needs 1.5 times that across."""
    plate = Plate(size, spade / 100)
    plate.fill(SUIT_OUTLINES["spades"])
    _engrave_scrolls(plate)
    if wreathed:
        _add_wreath(plate)
        _add_crown(plate)
    return plate.picture()


def _both(points: Outline) -> tuple[Outline, Outline]:
    return points, mirrored(points)


def _engrave_scrolls(plate: Plate) -> None:
    plate.stroke(_INLAY, 1.1, 0)
    stem = outline("M 0,3 C 3,-3 9,-4 14,-4.2 C 17,-4.4 19.5,-4.4 22.5,-3.6")
    scroll = np.concatenate([stem[:-14], spiral(21.5, 8.2, 12.6, -96, 1.9)])
    for line in _both(scroll):
        plate.stroke(line, 1.2, 0, taper=1.7)
    for eye in _both(ellipse(20.6, 7.6, 2.7)):
        plate.fill(eye, 0)
    plate.fill(placed(_DROP, 0, -3, 1.9), 0)
    plate.fill(placed(_DROP, 0, -11.5, 0.9))
    for x, y, scale, turn in ((2.2, -3.6, 1.3, 33), (6, -5.6, 1.0, 64)):
        for petal in _both(placed(_DROP, x, y, scale, turn)):
            plate.fill(petal, 0)
    plate.fill(ellipse(0, -33, 1.3), 0)


def _add_wreath(plate: Plate) -> None:
    branch = outline("M -9,66 C 36,57 64,30 60,-8 Q 58.5,-22 51,-34")
    lengths = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(branch, axis=0).T))])
    for line in _both(branch):
        plate.stroke(line, 1.5, taper=0.5)
    leaves = []
    for distance in np.linspace(24, lengths[-1] - 3, 11):
        x, y, ahead_x, ahead_y = (
            float(np.interp(distance + step, lengths, branch[:, axis]))
            for step in (0, 1)
            for axis in (0, 1)
        )
        heading = math.degrees(math.atan2(ahead_x - x, y - ahead_y))
        scale = 1.15 - 0.3 * distance / lengths[-1]
        leaves += [placed(_LEAF, x, y, scale, heading + splay) for splay in (-36, 36)]
    leaves.append(placed(_LEAF, *branch[-1], 0.9, -33))
    for leaf in leaves:
        for side in _both(leaf):
            plate.fill(side)


def _add_crown(plate: Plate) -> None:
    plate.fill(placed(_CROWN, 0, -60))
    plate.stroke(placed(outline("M -10.3,5 Q 0,2.2 10.3,5"), 0, -60), 2)
    for x, y in ((0, -16.5), (8.1, -13.5), (16.3, -10.2)):
        for pearl in _both(ellipse(x, y - 60, 1.7)):
            plate.fill(pearl)
