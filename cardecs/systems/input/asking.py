"""The dialogs that gestures open: an action's warning, and a pile that is being browsed."""

from msgspec import Struct
from msgspec.structs import replace

from cardecs.cards.card import Card
from cardecs.components.layout import Browsable
from cardecs.components.structure import Contents
from cardecs.protocol.views import Components
from cardecs.stage.dialogs.browser import browser_of
from cardecs.stage.dialogs.opening import close, open_dialog
from cardecs.stage.handling.aiming import choices, next_steps
from cardecs.stage.handling.commands import Command, act, say
from cardecs.stage.handling.grip import let_go
from cardecs.stage.selection import Aiming, Asked, Browsing
from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import ROOT, Look
from cardecs.stage.widgets.forms import turn_to
from cardecs.stage.widgets.model import Cursor, Dialog


class _Opened(Struct, frozen=True):
    """The browser has been shown, so if it is gone the player has closed it."""

    browsing: Browsing


@frame_system(Phase.PRESENT, watches=(Asked,))
def ask_before_acting(stage: Stage, changed: list[int]) -> None:
    if (asked := stage.get(ROOT, Asked)) is not None:
        stage.remove(ROOT, Asked)
        yes = Command(close, (Command(_go_ahead, (asked,)),))
        buttons = ("Yes", yes), ("Cancel", Command(close))
        dialog = Dialog("Are you sure?", asked.question, buttons=buttons, width=400, default=1)
        open_dialog(stage, dialog)


@frame_system(Phase.PRESENT, watches=(Browsing, Dialog, Aiming, Contents, Components, Card, Look))
def keep_browser(stage: Stage, changed: list[int]) -> None:
    browsing, opened = stage.get(ROOT, Browsing), stage.get(ROOT, _Opened)
    dialog = stage.get(ROOT, Dialog)
    is_shown = dialog is not None and dialog.cards is not None
    is_there = (
        browsing and browsing.pile in stage.piles.values() and stage.has(browsing.pile, Browsable)
    )
    if browsing is None or not is_there:
        stage.remove(ROOT, Browsing, _Opened)
        if is_shown:
            close(stage)
    elif opened is not None and opened.browsing is browsing and not is_shown:
        stage.remove(ROOT, Browsing, _Opened)
        is_all_in_it = all(stage.piles[step.pile] == browsing.pile for step in next_steps(stage))
        if is_all_in_it and not choices(stage):
            let_go(stage)
    elif is_shown:
        stage.set(ROOT, browser_of(stage, browsing.pile))
    else:
        _open(stage, browsing)


def _open(stage: Stage, browsing: Browsing) -> None:
    open_dialog(stage, dialog := browser_of(stage, browsing.pile))
    stage.remove(ROOT, _Opened)
    stage.set(ROOT, _Opened(browsing))
    aiming = stage.get(ROOT, Aiming)
    lit = [number for number, card in enumerate(dialog.cards or ()) if card.is_lit]
    if aiming is not None and lit:
        turn_to(stage, f"dialog:card {lit[0]}")
        if aiming.by_keys:
            stage.set(ROOT, Cursor(f"dialog:card {lit[0]}"))


def _go_ahead(stage: Stage, asked: Asked) -> None:
    if stage.prompt.revision == asked.revision:
        act(stage, replace(asked.ask, is_sure=True), as_shown=False)
    else:
        say(stage, "The table has changed. Choose again.", "refusal")
