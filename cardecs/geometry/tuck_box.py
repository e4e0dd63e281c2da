"""The shape of a tuck box at any opening.

In a box's own frame the origin is the middle of its base, z is up, and the front faces -y.
"""

import math
from typing import Literal, NamedTuple

from cardecs.geometry.motion import clamp, mix
from cardecs.geometry.shapes import CARD_THICKNESS, CARD_WIDTH, Rect

Vector = tuple[float, float, float]
Point = tuple[float, float]
Part = Literal["front", "rear", "side", "base", "lid", "tab", "flap"]

_SLACK = 0.035
_TAB = 0.24
_LID_DEGREES = 154.8
_LATEST_RELEASE = 0.485
_TAB_IS_STRAIGHT = 0.625
_RISE_BEGINS = 0.55
_RISE = 0.68
_FLAP_LIFT, _FLAP_SPLAY = 20.0, 100.0
_FLAPS_SPRING = (0.52, 0.64)
_CURVE_STEPS = 8


class Panel(NamedTuple):
    """A flat piece of board, as rungs: pairs of points that a strip of quads joins.

    Seen from outside, each rung runs left to right and the next lies above it. `uvs` places each
    point on its part's print, from (0, 0) at the bottom left to (1, 1).
    """

    part: Part
    rungs: list[tuple[Vector, Vector]]
    uvs: list[tuple[Point, Point]]


class Profile(NamedTuple):
    """The lid and tab from the side, as (y, z). The tab flexes at `bend` while it is tucked in."""

    hinge: Point
    crease: Point
    bend: Point
    tip: Point


def ramp(value: float, start: float = 0.0, end: float = 1.0) -> float:
    """From 0 at `start` to 1 at `end`, setting off and arriving gently."""
    u = clamp((value - start) / (end - start))
    return u * u * (3 - 2 * u)


def turned(x: float, y: float, clockwise: float) -> Point:
    sin, cos = math.sin(math.radians(clockwise)), math.cos(math.radians(clockwise))
    return x * cos + y * sin, y * cos - x * sin


def deck_rise(opening: float) -> float:
    """How much of their travel the cards have made."""
    return ramp(opening, _RISE_BEGINS)


class BoxShape(NamedTuple):
    """A box for cards of one size. `holds` has a fraction only while a box is growing."""

    card_width: float
    card_height: float
    holds: float

    @property
    def width(self) -> float:
        return self.card_width * (1 + _SLACK)

    @property
    def height(self) -> float:
        return self.card_height * (1 + _SLACK)

    @property
    def depth(self) -> float:
        return self.holds * self._spacing + _SLACK * self.card_width

    @property
    def tab(self) -> float:
        """A shallow box has a short tab, since its lid could never pull a long one out."""
        return min(_TAB * self.card_height, math.dist(self._crease(_LATEST_RELEASE), self._lip))

    @property
    def notch(self) -> Point:
        """Half the width of the thumb notch, and its depth. The tab always covers it."""
        drop = min(0.066 * self.card_width, 0.6 * self.tab)
        return 0.08 * self.card_width + 0.7 * drop, drop

    @property
    def top(self) -> float:
        """The highest that any part is, when fully open."""
        return max(self.profile(1).tip[1], self.height + self._flap)

    @property
    def footprint(self) -> Rect:
        """The felt beneath it, when fully open."""
        side = self.width / 2 - self._flap * math.cos(math.radians(_FLAP_SPLAY))
        return Rect(-side, -self.depth / 2, side, self.profile(1).tip[0])

    def seat(self, slot: float, opening: float) -> Point:
        """The (y, z) of the centre of a card that is `slot` cards from the rear."""
        y = self.depth / 2 - self._slit - (slot + 0.5) * self._spacing
        return y, self.card_height * (0.504 + _RISE * deck_rise(opening))

    def profile(self, opening: float) -> Profile:
        """A stiff tab would sweep out through the front. This one is drawn up over the lip."""
        opening = clamp(opening)
        hinge, crease, release = (self.depth / 2, self.height), self._crease(opening), self._release
        if opening < release:
            bend = self._lip[0], self.height - self._slit * (1 - opening / release) ** 2
            tucked = max(0.0, self.tab - math.dist(crease, bend))
            return Profile(hinge, crease, bend, (bend[0], bend[1] - tucked))
        (y, z), (lip_y, lip_z) = self._crease(release), self._lip
        fold = _LID_DEGREES * release - math.degrees(math.atan2(lip_z - z, y - lip_y))
        fold *= 1 - ramp(opening, release, _TAB_IS_STRAIGHT)
        tip = _towards_front(crease, _LID_DEGREES * opening - fold, self.tab)
        return Profile(hinge, crease, tip, tip)

    def panels(self, opening: float) -> list[Panel]:
        x, y, top, seam = self.width / 2, self.depth / 2, self.height, self._seam
        profile = self.profile(opening)
        return [
            self._front(),
            _quad("rear", (x, y, 0), (-x, y, 0), (x, y, top), (-x, y, top)),
            _quad("side", (x, -y, 0), (x, y, 0), (x, -y, seam), (x, y, seam)),
            _quad("side", (-x, y, 0), (-x, -y, 0), (-x, y, seam), (-x, -y, seam)),
            _quad("base", (-x, y, 0), (x, y, 0), (-x, -y, 0), (x, -y, 0)),
            _quad("lid", (-x, *profile.crease), (x, *profile.crease), (-x, y, top), (x, y, top)),
            *self._tab_panels(profile),
            *(self._dust_flap(side, opening) for side in (-1, 1)),
        ]

    @property
    def _spacing(self) -> float:
        # A small card is as thick as any other.
        return CARD_THICKNESS * max(1.0, self.card_width / CARD_WIDTH)

    @property
    def _slit(self) -> float:
        return 0.3 * _SLACK * self.card_width

    @property
    def _lip(self) -> Point:
        """Where the tab enters, between the front and the cards."""
        return self._slit - self.depth / 2, self.height

    @property
    def _seam(self) -> float:
        """The height of the dust flaps' folds, just beneath the lid."""
        return self.height - 0.1 * _SLACK * self.card_height

    @property
    def _flap(self) -> float:
        return min(0.2 * self.card_width, 0.7 * self.depth)

    @property
    def _release(self) -> float:
        """The opening at which the tab's tip comes to the lip, by the law of cosines."""
        lid, mouth = self.depth, self.depth - self._slit
        cosine = (lid**2 + mouth**2 - self.tab**2) / (2 * lid * mouth)
        return math.degrees(math.acos(cosine)) / _LID_DEGREES

    def _crease(self, opening: float) -> Point:
        return _towards_front((self.depth / 2, self.height), _LID_DEGREES * opening, self.depth)

    def _front(self) -> Panel:
        (half, drop), y = self.notch, -self.depth / 2
        arc = (math.pi * step / (2 * _CURVE_STEPS) for step in range(2 * _CURVE_STEPS + 1))
        edge = [(-half * math.cos(angle), self.height - drop * math.sin(angle)) for angle in arc]
        edge = [(-self.width / 2, self.height), *edge, (self.width / 2, self.height)]
        return Panel(
            "front",
            [((x, y, z), (x, y, 0.0)) for x, z in edge],
            [((x / self.width + 0.5, z / self.height), (x / self.width + 0.5, 0)) for x, z in edge],
        )

    def _tab_panels(self, profile: Profile) -> list[Panel]:
        """The tab, with its corners rounded, on each side of its bend."""
        length, half = self.tab, self.card_width / 2
        radius, tucked = min(0.8 * length, 0.5 * half), math.dist(profile.bend, profile.tip)
        arc = (math.pi / 2 * step / _CURVE_STEPS for step in range(_CURVE_STEPS + 1))
        marks = [radius * (1 - math.cos(angle)) for angle in arc]
        panels = []
        for low, high, start, end in (
            (0.0, tucked, profile.tip, profile.bend),
            (tucked, length, profile.bend, profile.crease),
        ):
            if high - low < 1e-9:
                continue
            panel = Panel("tab", [], [])
            for along in (low, *(mark for mark in marks if low < mark < high), high):
                x = half - radius + math.sqrt(radius**2 - max(radius - along, 0) ** 2)
                share, u, v = (along - low) / (high - low), x / self.width, along / length
                y, z = mix(start[0], end[0], share), mix(start[1], end[1], share)
                panel.rungs.append(((-x, y, z), (x, y, z)))
                panel.uvs.append(((0.5 - u, v), (0.5 + u, v)))
            panels.append(panel)
        return panels

    def _dust_flap(self, side: int, opening: float) -> Panel:
        """It lifts a little under the lid, and springs up once the tab is out of its way."""
        lifted = _FLAP_LIFT * ramp(opening, 0, _LATEST_RELEASE)
        angle = math.radians(mix(lifted, _FLAP_SPLAY, ramp(opening, *_FLAPS_SPRING)))
        span = self.depth - 1.5 * self._slit
        middle = (self.depth - span) / 2
        panel = Panel("flap", [], [])
        for out, half in ((0.0, 0.49), (0.8, 0.31), (0.95, 0.25), (1.0, 0.16)):
            x = side * (self.width / 2 - out * self._flap * math.cos(angle))
            z, reach = self._seam + out * self._flap * math.sin(angle), side * half * span
            panel.rungs.append(((x, middle - reach, z), (x, middle + reach, z)))
            panel.uvs.append(((0.5 - half, out), (0.5 + half, out)))
        return panel


def _towards_front(start: Point, elevation: float, distance: float) -> Point:
    angle = math.radians(elevation)
    return start[0] - distance * math.cos(angle), start[1] + distance * math.sin(angle)


def _quad(part: Part, left: Vector, right: Vector, top_left: Vector, top_right: Vector) -> Panel:
    return Panel(part, [(left, right), (top_left, top_right)], [((0, 0), (1, 0)), ((0, 1), (1, 1))])
