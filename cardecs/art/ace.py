"""The ace of spades, which a maker of cards has always dressed up."""

import math

import numpy as np
from PIL import Image

from cardecs.art.cache import MASKS, kept_in
from cardecs.art.outlines import Plate, both_sides, ellipse, outline, placed, star, symmetric
from cardecs.art.suit_shapes import SUIT_OUTLINES

_INLAY = symmetric(
    "M 0,-40.5 C 6,-31.5 14.5,-24 22.8,-16.5 C 31.3,-8.9 38.2,-1.2 38.2,8.5"
    "C 38.2,18.7 31.2,25.2 22.5,25.2 C 12.5,25.2 5.5,19 0,7.5"
)
_LEAF = symmetric("M 0,0 C 3.2,-3 3.4,-7.5 0,-12")
_PETAL = symmetric("M 0,0 C 1,-4 3.6,-7.5 3.6,-10 C 3.6,-12 1.5,-12.8 0,-14")
_HEART_Y = 1
# Each petal's turn from upright, and a length that stops just short of the inlay.
_PETALS = ((0, 36), (26, 26), (52, 25.5), (78, 29.5), (103, 35), (128, 29))
_CROWN = symmetric("M 0,-15 L 4.2,-6 L 8,-12 L 9.5,-4.5 L 15.5,-9 L 11,2 Q 5,0.6 0,0.6")


@kept_in(MASKS)
def engraved_spade(size: tuple[int, int], spade: float, *, wreathed: bool) -> Image.Image:
    """Coverage of a spade `spade` pixels tall. The wreath needs 1.5 times that across."""
    plate = Plate(size, spade / 100)
    plate.fill(SUIT_OUTLINES["spades"])
    _engrave_palmette(plate)
    if wreathed:
        _add_wreath(plate)
        _add_crown(plate)
    return plate.picture()


def _engrave_palmette(plate: Plate) -> None:
    plate.stroke(_INLAY, 1.1, 0)
    for turn, length in _PETALS:
        for petal in both_sides(placed(_PETAL * (length / 38, length / 14), 0, 0, turn=turn)):
            plate.fill(placed(petal, 0, _HEART_Y), 0)
        vein = placed(outline(f"M 0,{-length * 0.74} L 0,{-length * 0.4}"), 0, 0, turn=turn)
        for line in both_sides(vein):
            plate.stroke(placed(line, 0, _HEART_Y), 1.3, taper=0.3)
    plate.fill(ellipse(0, _HEART_Y, 7.6))
    plate.fill(ellipse(0, _HEART_Y, 5.6), 0)
    plate.fill(placed(star(4, 0.42), 0, _HEART_Y, 4.6))


def _add_wreath(plate: Plate) -> None:
    branch = outline("M -9,66 C 36,57 64,30 60,-8 Q 58.5,-22 51,-34")
    lengths = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(branch, axis=0).T))])
    for line in both_sides(branch):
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
    leaves.append(placed(_LEAF, branch[-1, 0], branch[-1, 1], 0.9, -33))
    for leaf in leaves:
        for side in both_sides(leaf):
            plate.fill(side)


def _add_crown(plate: Plate) -> None:
    plate.fill(placed(_CROWN, 0, -60))
    plate.stroke(placed(outline("M -10.3,5 Q 0,2.2 10.3,5"), 0, -60), 2)
    for x, y in ((0, -16.5), (8.1, -13.5), (16.3, -10.2)):
        for pearl in both_sides(ellipse(x, y - 60, 1.7)):
            plate.fill(pearl)
