"""The stage's components about its window and its camera."""

from dataclasses import dataclass

from cardecs.geometry.camera import Camera
from cardecs.geometry.shapes import Rect


@dataclass(frozen=True, slots=True)
class Viewport:
    width: int
    height: int


@dataclass(frozen=True, slots=True)
class Claim:
    """Felt, and height above it, that must be in view. Make an entity for each."""

    rect: Rect
    height: float = 0.0


@dataclass(frozen=True, slots=True)
class Framed:
    """What the camera must show, the camera that does, and how much felt that leaves for fans."""

    content: Rect
    camera: Camera
    reach: Rect
    kept: tuple[Rect, ...]


@dataclass(frozen=True, slots=True)
class Vantage:
    """The camera as framing has placed it, before the player's orbit."""

    camera: Camera


@dataclass(frozen=True, slots=True)
class Watcher:
    """A host's camera, in the table's own space. The picture and the pointer go through it."""

    camera: Camera


@dataclass(frozen=True, slots=True)
class Zoom:
    start: Camera
    began: float


@dataclass(frozen=True, slots=True)
class Orbit:
    """How far the player has swung and zoomed the camera."""

    yaw: float = 0.0
    tilt: float = 0.0
    zoom: float = 1.0
    pan: tuple[float, float] = (0.0, 0.0)

    def applied_to(self, camera: Camera) -> Camera:
        swung = camera.orbited(self.yaw, self.tilt, self.zoom)
        return swung._replace(x=swung.x + self.pan[0], y=swung.y + self.pan[1])


@dataclass(frozen=True, slots=True)
class Resolution:
    """Texture pixels to a table unit."""

    pixels: float
