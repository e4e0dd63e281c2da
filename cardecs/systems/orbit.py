"""The player's own camera: orbit, zoom and reset. None of it disturbs the cards."""

from cardecs.geometry.camera import STEEPEST_TILT
from cardecs.geometry.motion import clamp
from cardecs.stage.inputs import Key, Orbited, Scrolled
from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import ROOT, Orbit, Vantage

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
        case Key(name) if stage.sitting.offers.on_key(name) is not None:
            return
        case Orbited(dx, dy):
            rate = _DEGREES_ACROSS_THE_HEIGHT / stage.need(ROOT, Vantage).camera.height
            _swing(stage, -dx * rate, -dy * rate, 0)
        case Scrolled(_, _, steps):
            _swing(stage, 0, 0, steps)
        case Key(name) if name in _KEYS:
            _swing(stage, *_KEYS[name])
        case Key("0"):
            stage.remove(ROOT, Orbit)
        case _:
            return
    stage.input = None


def _swing(stage: Stage, yaw: float, tilt: float, zoom_steps: int) -> None:
    orbit, usual = stage.get(ROOT, Orbit, Orbit()), stage.need(ROOT, Vantage).camera.tilt
    tilt = clamp(orbit.tilt + tilt, -usual, STEEPEST_TILT - usual)
    zoom = clamp(orbit.zoom * _ZOOM_STEP**zoom_steps, *_ZOOMS)
    stage.set(ROOT, Orbit((orbit.yaw + yaw) % 360, tilt, zoom))
