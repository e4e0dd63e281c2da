"""The table slides from under a panel that has no place clear of the player's cards."""

from cardecs.geometry.shapes import Rect
from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import ROOT
from cardecs.stage.viewing import Framed, Slid
from cardecs.stage.widgets.clearing import on_screen
from cardecs.stage.widgets.dialog_layout import dialog_widgets
from cardecs.stage.widgets.model import Dialog
from cardecs.stage.widgets.plan import EDGE, Plan

_WORTH_SLIDING = 0.25
"""A table that could go less than this share of the way would only seem to twitch."""


@frame_system(Phase.LAYOUT, watches=(Dialog, Plan, Framed))
def make_way_for_panel(stage: Stage, changed: list[int]) -> None:
    dialog = stage.get(ROOT, Dialog)
    own = [sight.felt for sight in dialog.spares or () if sight.is_own] if dialog else []
    if dialog and own and (slid := _way_out(stage, dialog, Rect.around(own))) != Slid():
        stage.set(ROOT, slid)
    else:
        stage.remove(ROOT, Slid)


def _way_out(stage: Stage, dialog: Dialog, own: Rect) -> Slid:
    """Up in a tall window. In any other, sideways, as far as the window's edge allows."""
    plan, camera = stage.need(ROOT, Plan), stage.need(ROOT, Framed).camera
    chrome = plan.chrome
    left, top, width, height = next(dialog_widgets(stage, "dialog", dialog, plan)).box
    if chrome.is_tall:
        _, edge = camera.place_at(camera.width / 2, (top - EDGE) * chrome.scale)
        return Slid(y=max(0.0, edge - own.bottom))
    cards = on_screen(camera, own, chrome.scale)
    if not cards.overlap(Rect(left, top, left + width, top + height)):
        return Slid()
    if left + width / 2 > cards.centre[0]:
        way, needed, room = -1, cards.right - left + EDGE, cards.left - EDGE
    else:
        way, needed, room = 1, left + width + EDGE - cards.left, plan.right - EDGE - cards.right
    if room < needed * _WORTH_SLIDING:
        return Slid()
    return Slid(x=way * min(needed, room) * chrome.scale / camera.pixels_a_unit(own.centre[1]))
