"""Making room in the window for the bars, the buttons and the log."""

from cardecs.components.layout import Label
from cardecs.components.readouts import Log
from cardecs.components.seating import Zone
from cardecs.protocol.views import Status
from cardecs.stage.announcements import Hold
from cardecs.stage.handling.aiming import playable_cards
from cardecs.stage.hud.buttons import BoxedButtons, ShownButtons, boxed, game_buttons
from cardecs.stage.hud.panels import PanelRoom
from cardecs.stage.hud.plan import plan_for
from cardecs.stage.inspecting import Inspecting
from cardecs.stage.selection import LogView, Playable
from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import (
    ROOT,
    Settings,
    Summary,
)
from cardecs.stage.viewing import Orbit, Viewport


@frame_system(Phase.LAYOUT)
def hold_buttons(stage: Stage) -> None:
    if not stage.backlog and stage.offers_shown is not stage.offers:
        stage.offers_shown = stage.offers
        stage.set(ROOT, ShownButtons(buttons := game_buttons(stage)))
        is_shown = stage.is_set_out and not stage.is_replay
        stage.set(ROOT, playable_cards(stage) if is_shown else Playable(()))
        stage.set(ROOT, boxed(buttons) if is_shown else BoxedButtons())


@frame_system(
    Phase.LAYOUT,
    watches=(
        Zone,
        Orbit,
        Status,
        Settings,
        Viewport,
        Label,
        ShownButtons,
        Log,
        LogView,
        Inspecting,
        PanelRoom,
        Hold,
        Summary,
    ),
)
def plan_window(stage: Stage, changed: list[int]) -> None:
    plan = plan_for(stage)
    stage.set(ROOT, plan)
    stage.set(ROOT, plan.margins)
