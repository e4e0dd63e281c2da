"""The jokers' two figures: a fool who laughs, and a harlequin behind a mask.

The face is at the origin, and the head with its cap and collar is about 100 units square.
"""

from typing import NamedTuple

import numpy as np

from cardecs.art.colors import Rgb, luminance
from cardecs.art.outlines import (
    Outline,
    Plate,
    both_sides,
    ellipse,
    outline,
    placed,
    star,
    symmetric,
)

_LINE = 1.1
_FACE = symmetric("M 0,-13 L 15.5,-13 C 17.5,-1 16,9 10.5,16 C 7,20.5 3.5,24 0,24")
_COLLAR_POINT = outline("M 0,0 L 7,4 C 12.5,14 6,23 0,32 L 0,0")


class Inks(NamedTuple):
    cloth: Rgb
    gold: Rgb
    skin: Rgb
    line: Rgb
    lips: Rgb


class Jester:
    def __init__(self, plate: Plate, inks: Inks) -> None:
        self._plate = plate
        self._inks = inks

    def draw_fool(self) -> None:
        self._draw_collar((-74, 74, -38, 38, 0))
        self._draw_horn(
            "M -10,-13 C -13,-30 -8,-45 3,-50 C 9,-52.5 15,-52 19,-48.5",
            "M 0,-13 C -2,-28 -1,-41 7,-47 C 11,-49.5 15,-50 19,-48.5",
            "M 10,-13 C 9,-22 7.5,-30 9,-38 C 10,-44 13.5,-48 19,-48.5",
        )
        for side in (1, -1):
            self._draw_horn(
                "M 1,-14 C 6,-29 16,-38 28,-37.5 C 38,-37 44.5,-28 43.5,-14",
                "M 9,-12 C 13,-24 20,-32 29,-31.5 C 37,-31 42,-24 43.5,-14",
                "M 16.5,-8 C 18,-16 22,-24 29.5,-25 C 35,-25.5 40.5,-22 43.5,-14",
                side,
            )
        self._draw_head()
        self._draw_laugh()

    def draw_harlequin(self) -> None:
        self._draw_collar((-80, 80, -53, 53, -18, 18))
        for side in (1, -1):
            self._draw_horn(
                "M 0,-14 C -1,-34 9,-50 25,-50.5 C 35,-50.8 42,-43 42,-32",
                "M 8,-13 C 8,-30 14,-44 26,-45 C 34,-45.5 40,-40 42,-32",
                "M 16.5,-8 C 16,-20 18,-36 27.5,-39 C 33,-40.5 39,-38 42,-32",
                side,
            )
        self._draw_head()
        self._draw_mask()

    def draw_staff(self) -> None:
        """The stick of a fool's bauble, with its streamers. It reaches down to y = 108."""
        inks = self._inks
        streamer = outline(
            "M 2,44 C 16,46 27,54 25,66 C 23.5,76 26,83 35,87 L 28.5,88 L 29,94.5"
            "C 19,88 16.5,78 18.5,67 C 20,58 12,52 2,50 L 2,44"
        )
        for side in both_sides(streamer):
            self._shape(side, inks.cloth)
        staff = symmetric("M 0,30 L 3.4,30 L 3.4,98 L 0,98")
        self._plate.fill(staff, inks.skin)
        for y in range(36, 92, 9):
            self._plate.fill(placed(outline("M -3.4,5 L 3.4,0 3.4,4.5 -3.4,9.5"), 0, y), inks.cloth)
        self._plate.stroke(staff, _LINE, inks.line)
        self._shape(symmetric("M 0,96 L 5,96 L 5,99 L 2.5,100 Q 7,103.5 0,109"), inks.gold)

    def _shape(self, points: Outline, ink: Rgb) -> None:
        self._plate.fill(points, ink)
        self._plate.stroke(points, _LINE, self._line_over(ink))

    def _line_over(self, ink: Rgb) -> Rgb:
        """A deck that glows has pale lines, which show on skin and are lost on pale cloth."""
        inks = self._inks
        return inks.line if ink == inks.skin else min(inks.line, inks.skin, key=luminance)

    def _paired_line(self, path: str, width: float = _LINE, taper: float = 1.0) -> None:
        for line in both_sides(outline(path)):
            self._plate.stroke(line, width, self._inks.line, taper=taper)

    def _draw_bell(self, x: float, y: float, radius: float) -> None:
        self._shape(ellipse(x, y, radius), self._inks.gold)
        for slit in ("M -1,-0.1 Q 0,0.2 1,-0.1", "M 0,0.5 L 0,1"):
            self._plate.stroke(
                placed(outline(slit), x, y, radius), 0.8, self._line_over(self._inks.gold)
            )

    def _draw_horn(self, upper: str, seam: str, lower: str, side: int = 1) -> None:
        """Two strips of cloth that run from the brow to one tip, and the bell on it."""
        first, middle, last = (outline(path) * (side, 1) for path in (upper, seam, lower))
        inks = (self._inks.cloth, self._inks.gold)[::side]
        for edge, ink in zip((first, last), inks, strict=True):
            self._shape(np.concatenate([edge, middle[::-1]]), ink)
        heading = middle[-1] - middle[-3]
        x, y = middle[-1] + heading / np.hypot(*heading) * 3.6
        self._draw_bell(x, y, 4.1)

    def _draw_collar(self, turns: tuple[int, ...]) -> None:
        for turn in turns:
            halves = both_sides(_COLLAR_POINT)
            for half, ink in zip(halves, (self._inks.cloth, self._inks.gold), strict=True):
                self._shape(placed(half, 0, 12, turn=turn), ink)
            x, y = placed(np.array([[0, 34.5]]), 0, 12, turn=turn)[0]
            self._draw_bell(x, y, 3.2)

    def _draw_head(self) -> None:
        inks = self._inks
        for ear in both_sides(outline("M 15,-3 C 18,-7 21.5,-6 21,-1.5 C 20.5,3 18,7 14,7")):
            self._shape(ear, inks.skin)
        self._shape(_FACE, inks.skin)
        band = symmetric("M 0,-19 Q 10,-18.5 18,-13 L 17,-7 Q 9,-13 0,-13")
        self._shape(band, inks.gold)
        for x, y in ((0, -16), (6.6, -15.3), (12.8, -13)):
            for stud in both_sides(placed(star(2, 0.8), x, y, 2.0)):
                self._plate.fill(stud, self._line_over(inks.gold))

    def _draw_laugh(self) -> None:
        plate, inks = self._plate, self._inks
        self._paired_line("M 3.2,-6.5 Q 7.5,-10.8 12.2,-6.2", 1.4, 0.5)
        self._paired_line("M 3.8,-0.6 Q 7.4,-5.6 11.2,-0.6", 1.6)
        for cheek in both_sides(ellipse(11.2, 4.4, 2.5)):
            plate.fill(cheek, inks.lips)
        self._paired_line("M 0,6.8 C 2,6.8 3.8,5.6 2.6,3.6")
        mouth = symmetric("M 0,10.6 Q 5,10.6 9,8.4 C 8,15 4.5,18.8 0,18.8")
        plate.fill(mouth, inks.lips)
        plate.fill(symmetric("M 0,10.6 Q 5,10.6 9,8.4 L 7.9,12 Q 4,13.8 0,13.8"), inks.skin)
        plate.stroke(mouth, _LINE, inks.line)

    def _draw_mask(self) -> None:
        plate, inks = self._plate, self._inks
        mask = symmetric("M 0,-5 C 5,-10 13,-7 19.5,-9 C 18.5,-1 15,4.6 9,4.6 C 5,4.6 3,1.5 0,1.2")
        self._shape(mask, inks.cloth)
        for eye in both_sides(outline("M 3.8,-1 Q 7.5,-6 13,-3.2 Q 9.5,2.4 3.8,-1")):
            plate.fill(eye, inks.skin)
        # Both eyes glance the same way.
        for x in (-6.9, 9.8):
            plate.fill(ellipse(x, -2.2, 1.75), inks.line)
        self._paired_line("M 0,8 Q 1.8,8 2.6,6.6")
        self._paired_line("M 0.8,10.6 C 4,9.6 6,12.6 9,11 Q 11,9.8 10.2,8", 1.9, 0.35)
        lip = symmetric("M 0,14.2 Q 3,14.2 5.6,13.2 Q 3.5,17.2 0,17.2")
        plate.fill(lip, inks.lips)
        plate.fill(symmetric("M 0,19.4 L 2.4,19.4 Q 2.2,24 0,28"), inks.line)
