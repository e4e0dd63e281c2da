"""The way that a block of cards takes between a box and the felt: up, over and down."""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from cardecs.geometry.motion import mix, shortest_turn
from cardecs.geometry.shapes import Rect
from cardecs.geometry.tuck_box import BoxShape, Point, Vector, ramp, turned

UPRIGHT = 90.0

_LEAVING_A_BOX = 0.27
"""The share of the time for which a block goes straight up, before it may cross or tip."""
_CLIMB_FROM_A_BOX = 0.36
_CLIMBS_FROM_THE_FELT = (0.64, 0.56, 0.48, 0.4, 0.32, 0.24, 0.16)
_CROSSES_AFTER, _TIPS_AFTER = 0.08, 0.18
_MARGIN = 0.02
_SAMPLES = 40


class Placing(NamedTuple):
    """A card's centre. It is rolled, then pitched, then turned clockwise by `angle`."""

    x: float
    y: float
    z: float
    angle: float
    pitch: float
    roll: float

    def point(self, across: float, along: float, out: float = 0.0) -> Vector:
        """Where a point that is fixed to the card lies on the table."""
        across, out = turned(across, out, self.roll)
        along, out = turned(along, out, -self.pitch)
        across, along = turned(across, along, self.angle)
        return self.x + across, self.y + along, self.z + out

    def corners(self, width: float, height: float) -> list[Vector]:
        return [self.point(x, y) for x, y in Rect.at(0, 0, width, height).corners]


class Stance(NamedTuple):
    """A box as it stands on the table."""

    shape: BoxShape
    x: float
    y: float
    turn: float
    opening: float

    def seat(self, slot: float, roll: float) -> Placing:
        back, z = self.shape.seat(slot, self.opening)
        dx, dy = turned(0, back, self.turn)
        return Placing(self.x + dx, self.y + dy, z, self.turn, UPRIGHT, roll)

    def is_under(self, points: Sequence[Vector]) -> bool:
        """Whether any of it may be beneath the patch that these points span."""
        xs, ys = zip(
            *(turned(x - self.x, y - self.y, -self.turn) for x, y, _ in points), strict=True
        )
        patch = Rect(min(xs), min(ys), max(xs), max(ys)).grown(_MARGIN)
        return patch.overlap(self.shape.footprint) > 0


class _End(NamedTuple):
    """A block at one end of its way: its middle, and each card's place there."""

    middle: Placing
    cards: tuple[Placing, ...]

    @classmethod
    def of(cls, cards: Sequence[Placing]) -> "_End":
        x, y, z = (fmean(card[axis] for card in cards) for axis in range(3))
        pitch = UPRIGHT if cards[0].pitch == UPRIGHT else 0.0
        return cls(Placing(x, y, z, cards[len(cards) // 2].angle, pitch, 0.0), tuple(cards))

    @property
    def is_boxed(self) -> bool:
        return self.middle.pitch == UPRIGHT

    def lead(self, on_the_felt: float) -> float:
        return _LEAVING_A_BOX if self.is_boxed else on_the_felt

    def layer(self, index: int) -> float:
        """How far a card is from the middle, on the side of its own face."""
        card, middle = self.cards[index], self.middle
        _, back = turned(card.x - middle.x, card.y - middle.y, -middle.angle)
        out = -back if self.is_boxed else card.z - middle.z
        return out if math.cos(math.radians(card.roll)) >= 0 else -out

    def spread(self, index: int, time: float) -> Vector:
        """What is left of a card's shift and turn in a fan, `time` from this end."""
        card, middle = self.cards[index], self.middle
        left = 0.0 if self.is_boxed else 1 - ramp(time, 0, _TIPS_AFTER)
        skew = shortest_turn(middle.angle, card.angle) - middle.angle
        return (card.x - middle.x) * left, (card.y - middle.y) * left, skew * left


def carrying_height(shape: BoxShape) -> float:
    """How high the underside of a block goes, to be clear of the box by when it starts across."""
    low = shape.seat(0, 1)[1] - shape.card_height / 2
    return low + (shape.top + _MARGIN - low) / ramp(_LEAVING_A_BOX, 0, _CLIMB_FROM_A_BOX)


class Route(NamedTuple):
    """`climbs` are the shares of the time that go on the way up and on the way down."""

    start: _End
    end: _End
    size: Point
    thickness: float
    summit: float
    climbs: tuple[float, float]

    @classmethod
    def plan(
        cls,
        starts: Sequence[Placing],
        ends: Sequence[Placing],
        size: Point,
        boxes: Sequence[Stance],
        ceiling: float,
    ) -> "Route":
        """The roundest arc that clears `boxes`. Cards that are upright are in one of them."""
        start, end = _End.of(starts), _End.of(ends)
        thickness = 2 * max(abs(e.layer(i)) for e in (start, end) for i in range(len(starts)))
        summit = max([ceiling + _MARGIN, *(carrying_height(box.shape) for box in boxes)])
        for climb in _CLIMBS_FROM_THE_FELT:
            up, down = (_CLIMB_FROM_A_BOX if e.is_boxed else climb for e in (start, end))
            route = cls(start, end, size, thickness, summit, (up, down))
            if route._clears(boxes):
                break
        return route

    def place(self, index: int, time: float) -> Placing:
        """Where one card is, as `time` runs from 0 to 1."""
        start, end = self.start, self.end
        first, last = start.middle, end.middle
        crossed = ramp(time, start.lead(_CROSSES_AFTER), 1 - end.lead(_CROSSES_AFTER))
        tipped = ramp(time, start.lead(_TIPS_AFTER), 1 - end.lead(_TIPS_AFTER))
        pitch = mix(first.pitch, last.pitch, tipped)
        roll = mix(start.cards[index].roll, end.cards[index].roll, tipped)
        angle = mix(first.angle, shortest_turn(first.angle, last.angle), tipped)

        up, down = self.climbs
        near, height = (first, ramp(time, 0, up)) if time < up else (last, ramp(1 - time, 0, down))
        underside = mix(near.z - self._reach(near.pitch, 0), self.summit, height)
        x, y = mix(first.x, last.x, crossed), mix(first.y, last.y, crossed)
        middle = Placing(x, y, underside + self._reach(pitch, roll), angle, pitch, roll)

        x, y, z = middle.point(0, 0, mix(start.layer(index), end.layer(index), tipped))
        dx, dy, skew = (start if time < 0.5 else end).spread(index, min(time, 1 - time))
        return Placing(x + dx, y + dy, z, angle + skew, pitch, roll)

    def outline(self, time: float) -> list[Vector]:
        """The corners of the first and last cards, which span the block."""
        return [point for i in (0, -1) for point in self.place(i, time).corners(*self.size)]

    def _reach(self, pitch: float, roll: float) -> float:
        """From the block's middle down to its lowest edge."""
        sin, cos = math.sin(math.radians(pitch)), math.cos(math.radians(pitch))
        flat = self.thickness + self.size[0] * abs(math.sin(math.radians(roll)))
        return (self.size[1] * sin + flat * cos) / 2

    def _clears(self, boxes: Sequence[Stance]) -> bool:
        first, last = self.start.lead(0), 1 - self.end.lead(0)
        for step in range(_SAMPLES + 1):
            points = self.outline(mix(first, last, step / _SAMPLES))
            lowest = min(z for _, _, z in points)
            if any(lowest < box.shape.top and box.is_under(points) for box in boxes):
                return False
        return True
