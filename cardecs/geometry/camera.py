"""A perspective camera over the table: fitting it to a window, and mapping pixels to places."""

import math
from typing import NamedTuple

from cardecs.geometry.motion import clamp, mix
from cardecs.geometry.shapes import Rect
from cardecs.geometry.sight import Sight

FIELD_OF_VIEW = 26.0
"""Degrees, from the top of the picture to the bottom."""
STEEPEST_TILT = 66.0

_TILT_WHEN_TALL = 7.0
_TILT_WHEN_WIDE = 15.0

Vector = tuple[float, float, float]


class Margins(NamedTuple):
    """Pixels kept clear of cards."""

    top: float = 0.0
    bottom: float = 0.0
    left: float = 0.0
    right: float = 0.0


class Camera(NamedTuple):
    """An eye at (x, y, z), tipped `tilt` degrees from straight down, turned `yaw` anticlockwise.

    Pixels count from the top left corner of a picture of `width` by `height`. With a `sight`,
    the lens and the way that it faces are that one's.
    """

    x: float
    y: float
    z: float
    tilt: float
    yaw: float
    width: int
    height: int
    sight: Sight | None = None

    @classmethod
    def framing(
        cls,
        content: Rect,
        size: tuple[int, int],
        margins: Margins,
        *,
        tilt: float,
        hang: float = 0.5,
    ) -> "Camera":
        """The nearest camera that shows all of `content` within the margins.

        `hang` says where it sits in any spare height: 0 at the top, 1 at the bottom.
        """
        unit = cls(0, 0, 1, tilt, 0, *size).reach(margins)
        z = max(content.width / unit.width, content.height / unit.height)
        top = content.top + (unit.height * z - content.height) * hang
        return cls(content.centre[0] - unit.centre[0] * z, top - unit.top * z, z, tilt, 0, *size)

    @property
    def focal_length(self) -> float:
        return self.height / 2 / math.tan(math.radians(FIELD_OF_VIEW / 2))

    def reach(self, margins: Margins) -> Rect:
        """The largest rectangle of felt that an unturned camera sees within the margins."""
        across = min(1.0, 0.7 * self.width / max(margins.left + margins.right, 1))
        down = min(1.0, 0.7 * self.height / max(margins.top + margins.bottom, 1))
        columns = margins.left * across, self.width - margins.right * across
        rows = margins.top * down, self.height - margins.bottom * down
        (far_left, far_right), (near_left, near_right) = (
            [self.place_at(column, row) for column in columns] for row in rows
        )
        left, right = max(far_left[0], near_left[0]), min(far_right[0], near_right[0])
        return Rect(left, near_left[1], right, far_left[1])

    def ray(self, column: float, row: float) -> Vector:
        """The direction from the eye through a pixel."""
        if self.sight is not None:
            return self.sight.ray(column, row)
        across = (column - self.width / 2) / self.focal_length
        up = (self.height / 2 - row) / self.focal_length
        sin, cos = _sin_cos(self.tilt)
        return (*_turned(across, sin + up * cos, self.yaw), up * sin - cos)

    def place_at(self, column: float, row: float, z: float = 0.0) -> tuple[float, float]:
        """The point at height `z` that this pixel shows."""
        dx, dy, dz = self.ray(column, row)
        # A pointer far above the window would otherwise aim over the horizon.
        depth = (self.z - z) / max(-dz, 0.02)
        return self.x + dx * depth, self.y + dy * depth

    def pixel_of(self, x: float, y: float, z: float = 0.0) -> tuple[float, float]:
        if self.sight is not None:
            return self.sight.pixel_of((x - self.x, y - self.y, z - self.z))
        sin, cos = _sin_cos(self.tilt)
        across, ahead = _turned(x - self.x, y - self.y, -self.yaw)
        scale = self.focal_length / (ahead * sin + (self.z - z) * cos)
        up = ahead * cos - (self.z - z) * sin
        return self.width / 2 + across * scale, self.height / 2 - up * scale

    def pixels_a_unit(self, y: float) -> float:
        """For an unturned camera, along the row of felt at `y`."""
        return self.pixel_of(self.x + 1, y)[0] - self.width / 2

    def towards(self, other: "Camera", amount: float) -> "Camera":
        x, y, z, tilt, yaw = (mix(a, b, amount) for a, b in zip(self[:5], other[:5], strict=True))
        return Camera(x, y, z, tilt, yaw, other.width, other.height)

    def orbited(self, yaw: float, tilt: float, zoom: float) -> "Camera":
        """Swung round the felt in the middle of the picture, and `zoom` times nearer to it."""
        x, y = self.place_at(self.width / 2, self.height / 2)
        distance = math.dist((x, y, 0), self[:3]) / zoom
        tilt = clamp(self.tilt + tilt, 0, STEEPEST_TILT)
        sin, cos = _sin_cos(tilt)
        dx, dy = _turned(0, -sin * distance, yaw)
        return Camera(x + dx, y + dy, cos * distance, tilt, yaw, self.width, self.height)


def usual_tilt(width: int, height: int) -> float:
    """A tall picture has no width to spare for the narrowing that a tilt brings."""
    return mix(_TILT_WHEN_TALL, _TILT_WHEN_WIDE, clamp(width / height - 0.6))


def _sin_cos(degrees: float) -> tuple[float, float]:
    return math.sin(math.radians(degrees)), math.cos(math.radians(degrees))


def _turned(x: float, y: float, anticlockwise: float) -> tuple[float, float]:
    sin, cos = _sin_cos(anticlockwise)
    return x * cos - y * sin, x * sin + y * cos
