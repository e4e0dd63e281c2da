"""The player's own camera: orbit, zoom and reset. None of it disturbs the cards."""

from msgspec.structs import replace

from cardecs.geometry.camera import STEEPEST_TILT
from cardecs.geometry.motion import clamp
from cardecs.stage.inputs import Key, Orbited, Scrolled
from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import ROOT
from cardecs.stage.viewing import Framed, Orbit, Vantage

_DEGREES_ACROSS_THE_HEIGHT = 140
_ZOOM_STEP = 1.12
_ZOOMS = (0.6, 2.5)
_KEYS = {
    "shift+left": (-7.5, 0, 0),
    "shift+right": (7.5, 0, 0),
    "shift+up": (0, -5, 0),
    "shift+down": (0, 5, 0),
    "+": (0, 0, 1),
    "=": (0, 0, 1),
    "-": (0, 0, -1),
}


@frame_system(Phase.INPUT)
def steer_camera(stage: Stage) -> None:
    match stage.input:
        case Key(name) if stage.offers.on_key(name) is not None:
            return
        case Orbited(dx, dy):
            rate = _DEGREES_ACROSS_THE_HEIGHT / stage.need(ROOT, Vantage).camera.height
            _swing(stage, -dx * rate, -dy * rate, 0)
        case Scrolled(x, y, steps):
            _swing(stage, 0, 0, steps, (x, y))
        case Key(name) if name in _KEYS:
            _swing(stage, *_KEYS[name])
        case Key("0"):
            stage.remove(ROOT, Orbit)
        case _:
            return
    stage.input = None


def _swing(
    stage: Stage,
    yaw: float,
    tilt: float,
    zoom_steps: int,
    pointer: tuple[float, float] | None = None,
) -> None:
    before, camera = stage.get(ROOT, Orbit, Orbit()), stage.need(ROOT, Vantage).camera
    tilt = clamp(before.tilt + tilt, -camera.tilt, STEEPEST_TILT - camera.tilt)
    zoom = clamp(before.zoom * _ZOOM_STEP**zoom_steps, *_ZOOMS)
    orbit = Orbit((before.yaw + yaw) % 360, tilt, zoom, before.pan)
    x, y = orbit.pan
    if pointer is not None:
        # The felt under the pointer stays there.
        (x0, y0), (x1, y1) = (o.applied_to(camera).place_at(*pointer) for o in (before, orbit))
        x, y = x + x0 - x1, y + y0 - y1
    # Zooming out again comes back to the middle.
    reach, slack = stage.need(ROOT, Framed).reach, max(0.0, 1 - 1 / zoom) * 0.65
    across, along = reach.width * slack, reach.height * slack
    stage.set(ROOT, replace(orbit, pan=(clamp(x, -across, across), clamp(y, -along, along))))
