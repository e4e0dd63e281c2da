"""The inspector: a panel on whatever the pointer or the keyboard's cursor is over."""

from msgspec.structs import replace

from cardecs.components.structure import Handle, Named
from cardecs.geometry.camera import Camera
from cardecs.protocol.messages import Answer, Row
from cardecs.protocol.requests import Inspect
from cardecs.stage.handling.commands import ask
from cardecs.stage.handling.focus import ARROWS, focused_spot
from cardecs.stage.handling.picking import spot_at
from cardecs.stage.hud.help import is_claimed
from cardecs.stage.hud.keys import is_in_entry
from cardecs.stage.inputs import Key, PointerMoved
from cardecs.stage.inspecting import (
    Inspected,
    Inspecting,
    Pointing,
)
from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import ROOT, Focus, Grip, Spot, Spread
from cardecs.stage.widgets.model import Dialog

_TURNS = {"page_down": 1, "page_up": -1}


@frame_system(Phase.INPUT)
def work_inspector(stage: Stage) -> None:
    if isinstance(stage.input, PointerMoved):
        stage.set(ROOT, Pointing(stage.input.x, stage.input.y))
    if not isinstance(stage.input, Key) or stage.has(ROOT, Dialog):
        return
    key, inspecting = stage.input.name, stage.get(ROOT, Inspecting)
    if key in ARROWS:
        stage.remove(ROOT, Pointing)
    if key in ("f12", "shift+f12") or (key in ("i", "shift+i") and not _is_taken(stage, key)):
        if key.startswith("shift+"):
            _toggle_secrets(stage, inspecting or Inspecting())
        elif inspecting is None:
            stage.set(ROOT, Inspecting())
        else:
            stage.remove(ROOT, Inspecting)
    elif inspecting is not None and key in _TURNS:
        stage.set(ROOT, replace(inspecting, page=inspecting.page + _TURNS[key]))
    elif inspecting is not None and key == "escape" and not stage.has(ROOT, Grip, Focus):
        stage.remove(ROOT, Inspecting)
    else:
        return
    stage.input = None


@frame_system(Phase.LOOK, during=(Inspecting,))
def inspect(stage: Stage) -> None:
    inspecting = stage.get(ROOT, Inspecting)
    is_hidden = stage.has(ROOT, Dialog) or stage.opening.is_curtained or not stage.has(ROOT, Camera)
    if inspecting is None or is_hidden:
        stage.remove(ROOT, Inspected)
        return
    # The rules run ahead of the picture, and would give away how a deal ends.
    if stage.backlog:
        return
    spot, pixel = _pointed_at(stage)
    causes, before = (spot, inspecting.reveals, stage.offers), stage.get(ROOT, Inspected)

    def show(answer: Answer) -> None:
        if answer.refusal is not None and inspecting.reveals:
            # A new deal is secret.
            stage.set(ROOT, Inspecting())
            inspect.run(stage)
        elif stage.has(ROOT, Inspecting):
            stage.set(ROOT, Inspected(answer.rows or (Row(answer.refusal or ""),), causes, pixel))
            stage.set(ROOT, Inspecting(inspecting.reveals))

    if before is None or before.causes != causes:
        pile = None if spot is None else stage.need(spot.pile, Named).name
        card = None if spot is None or spot.card is None else stage.need(spot.card, Handle).number
        stage.ask(Inspect(pile, card, inspecting.reveals), show)
    elif spot is None:
        stage.set(ROOT, replace(before, pixel=pixel))


def _is_taken(stage: Stage, key: str) -> bool:
    return is_claimed(stage, key) or is_in_entry(stage)


def _toggle_secrets(stage: Stage, inspecting: Inspecting) -> None:
    stage.set(ROOT, Inspecting())
    if not inspecting.reveals:
        ask(stage, Inspect(reveal=True), lambda _: stage.set(ROOT, Inspecting(reveals=True)))


def _pointed_at(stage: Stage) -> tuple[Spot | None, tuple[float, float]]:
    pointing, focus = stage.get(ROOT, Pointing), stage.get(ROOT, Focus)
    if pointing is not None:
        spot, pixel = spot_at(stage, pointing.x, pointing.y), (pointing.x, pointing.y)
    elif focus is not None:
        centre = stage.need(focus.pile, Spread).bounds.centre
        spot, pixel = focused_spot(stage, focus), stage.need(ROOT, Camera).pixel_of(*centre)
    else:
        spot, pixel = None, (0, 0)
    grip = stage.get(ROOT, Grip)
    return spot if grip is None else Spot(grip.source, grip.cards[0]), pixel
