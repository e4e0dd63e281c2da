"""A perspective camera over the table: fitting it to a window, and mapping pixels to places."""

import math
from typing import NamedTuple

from cardecs.geometry.motion import clamp, mix
from cardecs.geometry.shapes import Rect

FIELD_OF_VIEW = 26.0
"""Degrees, from the top of the picture to the bottom."""

_TILT_WHEN_TALL = 7.0
_TILT_WHEN_WIDE = 15.0


class Margins(NamedTuple):
    """Pixels kept clear of cards."""

    top: float = 0.0
    bottom: float = 0.0
    side: float = 0.0


class Camera(NamedTuple):
    """An eye at (x, y, z), tipped `tilt` degrees from straight down towards the far side.

    Pixels count from the top left corner of a picture of `width` by `height`.
    """

    x: float
    y: float
    z: float
    tilt: float
    width: int
    height: int

    @classmethod
    def framing(
        cls, content: Rect, width: int, height: int, margins: Margins, *, hang: float = 0.5
    ) -> "Camera":
        """The nearest camera that shows all of `content` within the margins.

        `hang` says where it sits in any spare height: 0 at the top, 1 at the bottom.
        """
        # A tall picture has no width to spare for the narrowing that a tilt brings.
        tilt = mix(_TILT_WHEN_TALL, _TILT_WHEN_WIDE, clamp(width / height - 0.6))
        unit = cls(0, 0, 1, tilt, width, height).reach(margins)
        z = max(content.width / unit.width, content.height / unit.height)
        spare = unit.height * z - content.height
        return cls(
            content.centre[0], content.top + spare * hang - unit.top * z, z, tilt, width, height
        )

    @property
    def focal_length(self) -> float:
        return self.height / 2 / math.tan(math.radians(FIELD_OF_VIEW / 2))

    def reach(self, margins: Margins) -> Rect:
        """The largest rectangle of felt that is seen within the margins."""
        side = min(margins.side, self.width * 0.2)
        left, bottom = self.place_at(side, self.height - min(margins.bottom, self.height * 0.3))
        _, top = self.place_at(side, min(margins.top, self.height * 0.3))
        return Rect(left, bottom, 2 * self.x - left, top)

    def place_at(self, column: float, row: float, z: float = 0.0) -> tuple[float, float]:
        """The point at height `z` that this pixel shows."""
        across = (column - self.width / 2) / self.focal_length
        up = (self.height / 2 - row) / self.focal_length
        sin, cos = math.sin(math.radians(self.tilt)), math.cos(math.radians(self.tilt))
        depth = (self.z - z) / (cos - up * sin)
        return self.x + across * depth, self.y + (sin + up * cos) * depth

    def pixel_of(self, x: float, y: float, z: float = 0.0) -> tuple[float, float]:
        sin, cos = math.sin(math.radians(self.tilt)), math.cos(math.radians(self.tilt))
        scale = self.focal_length / ((y - self.y) * sin + (self.z - z) * cos)
        up = (y - self.y) * cos - (self.z - z) * sin
        return self.width / 2 + (x - self.x) * scale, self.height / 2 - up * scale

    def pixels_a_unit(self, y: float) -> float:
        return self.pixel_of(self.x + 1, y)[0] - self.width / 2

    def towards(self, other: "Camera", amount: float) -> "Camera":
        x, y, z, tilt = (mix(a, b, amount) for a, b in zip(self[:4], other[:4], strict=True))
        return Camera(x, y, z, tilt, other.width, other.height)
