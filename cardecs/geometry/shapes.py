"""The card's measurements, places on the table, and rectangles."""

import math
from collections.abc import Iterable
from typing import NamedTuple

CARD_WIDTH = 6 / 7
CARD_HEIGHT = 1.2
CARD_THICKNESS = CARD_WIDTH * 0.3 / 63
CORNER_RADIUS = 0.1
"""As a fraction of a card's shorter side."""


class Place(NamedTuple):
    x: float
    y: float
    angle: float = 0.0

    def ahead(self, distance: float) -> "Place":
        """This far along the card's own length, towards its top."""
        turn = math.radians(self.angle)
        return Place(
            self.x + distance * math.sin(turn), self.y + distance * math.cos(turn), self.angle
        )

    def bounds(self, width: float, height: float) -> "Rect":
        """The box round a card of this size that lies here, turned."""
        sin, cos = (abs(part(math.radians(self.angle))) for part in (math.sin, math.cos))
        return Rect.at(self.x, self.y, width * cos + height * sin, width * sin + height * cos)


class Rect(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def at(
        cls, x: float, y: float, width: float = CARD_WIDTH, height: float = CARD_HEIGHT
    ) -> "Rect":
        """The rectangle with this centre; a card's, unless another size is given."""
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @classmethod
    def around(cls, rects: Iterable["Rect"]) -> "Rect":
        lefts, bottoms, rights, tops = zip(*rects, strict=True)
        return cls(min(lefts), min(bottoms), max(rights), max(tops))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def size(self) -> tuple[float, float]:
        return self.width, self.height

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.bottom + self.top) / 2

    @property
    def corners(self) -> list[tuple[float, float]]:
        return [(x, y) for x in (self.left, self.right) for y in (self.bottom, self.top)]

    def grown(self, margin: float) -> "Rect":
        return Rect(
            self.left - margin, self.bottom - margin, self.right + margin, self.top + margin
        )

    def contains(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.bottom <= y <= self.top

    def overlap(self, other: "Rect") -> float:
        """The area that the two share."""
        across = min(self.right, other.right) - max(self.left, other.left)
        along = min(self.top, other.top) - max(self.bottom, other.bottom)
        return across * along if across > 0 and along > 0 else 0.0
