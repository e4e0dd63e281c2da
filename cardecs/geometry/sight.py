"""Lines of sight through any lens at all, for a camera that is somebody else's."""

from typing import NamedTuple

Vector = tuple[float, float, float]


class Sight(NamedTuple):
    """The ray through a pixel is `corner + column * across + row * down`."""

    corner: Vector
    across: Vector
    down: Vector

    def ray(self, column: float, row: float) -> Vector:
        x, y, z = (c + column * a + row * d for c, a, d in zip(*self, strict=True))
        return x, y, z

    def pixel_of(self, offset: Vector) -> tuple[float, float]:
        """The pixel that shows a point this far from the eye. Behind the eye, it is far outside."""
        corner, across, down = self
        depth = _volume(offset, across, down)
        if depth * _volume(corner, across, down) <= 0:
            return -1e6, -1e6
        return _volume(corner, offset, down) / depth, _volume(corner, across, offset) / depth


def _volume(a: Vector, b: Vector, c: Vector) -> float:
    return (
        a[0] * (b[1] * c[2] - b[2] * c[1])
        - a[1] * (b[0] * c[2] - b[2] * c[0])
        + a[2] * (b[0] * c[1] - b[1] * c[0])
    )
