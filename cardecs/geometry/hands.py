"""Cards held in a fist: each pivots about the same grip."""

import math
from typing import NamedTuple

from cardecs.geometry.shapes import CARD_HEIGHT, CARD_WIDTH, Place, Rect


class Fist(NamedTuple):
    """A hand's geometry. (x, y) is where a lone card lies, `radius` from the grip."""

    x: float
    y: float
    step: float
    spread: float
    radius: float
    facing: float
    width: float = CARD_WIDTH
    height: float = CARD_HEIGHT

    def places(self, count: int) -> list[Place]:
        """The fan opens about its middle, and past `spread` packs tighter."""
        opening = min(self.step * (count - 1), self.spread)
        return [
            self._place(opening * (i / (count - 1) - 0.5) if count > 1 else 0) for i in range(count)
        ]

    def bounds(self, count: int) -> Rect:
        """The box round the turned cards. An empty hand covers one card's room."""
        return Rect.around(
            place.bounds(self.width, self.height) for place in self.places(max(count, 1))
        )

    def widest_bounds(self, count: int) -> Rect:
        """As `bounds`, with the fan open as far as it will ever go, if there is a limit."""
        if self.spread == math.inf or not self.step:
            return self.bounds(count)
        return self._replace(step=self.spread).bounds(9)

    def _place(self, turn: float) -> Place:
        grip = Place(self.x, self.y, self.facing).ahead(-self.radius)
        return grip._replace(angle=self.facing + turn).ahead(self.radius)
