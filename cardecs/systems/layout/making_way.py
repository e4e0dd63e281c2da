"""The table slides from under a panel that has no place clear of the player's cards."""

from cardecs.geometry.shapes import Rect
from cardecs.stage.hud.dialog_layout import dialog_widgets
from cardecs.stage.hud.plan import EDGE, Plan
from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import ROOT
from cardecs.stage.viewing import Framed, Slid
from cardecs.stage.widgets.model import Dialog
from cardecs.stage.widgets.placement import on_screen

_MOST_HIDDEN = 1 / 3
_WORTH_SLIDING = 0.25
"""A table that could go less than this share of the way would only seem to twitch."""


@frame_system(Phase.LAYOUT, watches=(Dialog, Plan, Framed))
def make_way_for_panel(stage: Stage, changed: list[int]) -> None:
    dialog = stage.get(ROOT, Dialog)
    own = _kept_in_view(stage, dialog) if dialog and dialog.spares and not dialog.grids else []
    if dialog and own and (slid := _way_out(stage, dialog, Rect.around(own))) != Slid():
        stage.set(ROOT, slid)
    else:
        stage.remove(ROOT, Slid)


def _kept_in_view(stage: Stage, dialog: Dialog) -> list[Rect]:
    """The player's own cards. Where nobody owns any, all the faces, if many would be hidden."""
    sights = dialog.spares or ()
    if own := [sight.felt for sight in sights if sight.is_own]:
        return own
    faces = [sight.felt for sight in sights if sight.has_faces]
    camera, scale = stage.need(ROOT, Framed).camera, stage.need(ROOT, Plan).chrome.scale
    panel, piles = _panel(stage, dialog), [on_screen(camera, felt, scale) for felt in faces]
    hidden, whole = sum(map(panel.overlap, piles)), sum(p.width * p.height for p in piles)
    return faces if hidden > whole * _MOST_HIDDEN else []


def _panel(stage: Stage, dialog: Dialog) -> Rect:
    x, y, width, height = next(dialog_widgets(stage, "dialog", dialog, stage.need(ROOT, Plan))).box
    return Rect(x, y, x + width, y + height)


def _way_out(stage: Stage, dialog: Dialog, own: Rect) -> Slid:
    """Up in a tall window. In any other, sideways, as far as the window's edge allows."""
    plan, camera = stage.need(ROOT, Plan), stage.need(ROOT, Framed).camera
    chrome, panel = plan.chrome, _panel(stage, dialog)
    left, top, right, _ = panel
    if chrome.is_tall:
        _, edge = camera.place_at(camera.width / 2, (top - EDGE) * chrome.scale)
        return Slid(y=max(0.0, edge - own.bottom))
    cards = on_screen(camera, own, chrome.scale)
    if not cards.overlap(panel):
        return Slid()
    if panel.centre[0] > cards.centre[0]:
        way, needed, room = -1, cards.right - left + EDGE, cards.left - EDGE
    else:
        way, needed, room = 1, right + EDGE - cards.left, plan.right - EDGE - cards.right
    if room < needed * _WORTH_SLIDING:
        return Slid()
    return Slid(x=way * min(needed, room) * chrome.scale / camera.pixels_a_unit(own.centre[1]))
