"""The small menu that tells apart the actions which one Aim makes."""

from collections.abc import Iterator

from cardecs.art.metrics import STRONG
from cardecs.geometry.camera import Camera
from cardecs.stage.chrome import Chrome
from cardecs.stage.handling.aiming import choices, pick, place_of
from cardecs.stage.handling.commands import Command
from cardecs.stage.hud.enlargement import beside
from cardecs.stage.selection import Aiming
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT, Press, Shape
from cardecs.stage.widgets.model import Widget
from cardecs.stage.widgets.text import width_of

_PADDING = 8
_PITCH = 46


def choice_widgets(stage: Stage, chrome: Chrome) -> Iterator[Widget]:
    if stage.has(ROOT, Press) or not (actions := choices(stage)):
        return
    aiming = stage.need(ROOT, Aiming)
    labels = [action.offer.wording.removesuffix(".") for action in actions]
    width = min(
        max(96, *(width_of(label, style=STRONG) + 32 for label in labels)), chrome.width - 40
    )
    pitch = min(_PITCH, (chrome.height - 40) / len(actions))
    last, camera = aiming.path[-1], stage.need(ROOT, Camera)
    place, stack = place_of(stage, last), stage.need(stage.piles[last.pile], Shape).stack
    x, y = (pixels / chrome.scale for pixels in camera.pixel_of(place.x, place.y))
    unit = camera.pixels_a_unit(place.y) / chrome.scale
    across, down = stack.width * unit, stack.height * unit
    size = width + 2 * _PADDING, len(actions) * pitch - 6 + 2 * _PADDING
    panel = beside((x - across / 2, y - down / 2, across, down), *size, chrome, sideways=True)
    yield Widget("panel", panel, stop="aim:panel")
    for row, (action, label) in enumerate(zip(actions, labels, strict=True)):
        box = panel[0] + _PADDING, panel[1] + _PADDING + row * pitch, width, pitch - 6
        command, is_over = Command(pick, (action,)), aiming.over == action
        yield Widget("primary", box, label, "", command, is_focused=is_over, stop=f"aim:{row}")
