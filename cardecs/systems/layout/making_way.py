"""In a narrow window, the table slides up from under a panel that would hide the player's cards."""

from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import ROOT
from cardecs.stage.viewing import Framed, Slid
from cardecs.stage.widgets.dialog_layout import dialog_widgets
from cardecs.stage.widgets.model import Dialog
from cardecs.stage.widgets.plan import EDGE, Plan


@frame_system(Phase.LAYOUT, watches=(Dialog, Plan, Framed))
def make_way_for_panel(stage: Stage, changed: list[int]) -> None:
    if (distance := _hidden_depth(stage)) > 0:
        stage.set(ROOT, Slid(distance))
    else:
        stage.remove(ROOT, Slid)


def _hidden_depth(stage: Stage) -> float:
    """How far the player's own cards reach under the panel's top edge."""
    dialog, plan = stage.get(ROOT, Dialog), stage.need(ROOT, Plan)
    own = [sight.felt for sight in dialog.spares or () if sight.is_own] if dialog else []
    if dialog is None or not own or plan.chrome.is_wide:
        return 0.0
    camera = stage.need(ROOT, Framed).camera
    _, top, _, _ = next(dialog_widgets(stage, "dialog", dialog, plan)).box
    _, edge = camera.place_at(camera.width / 2, (top - EDGE) * plan.chrome.scale)
    return edge - min(felt.bottom for felt in own)
