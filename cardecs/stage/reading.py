"""The dialogs that a game fills: its pages, its menu, and a form for an action's fields."""

import dataclasses
from collections.abc import Callable
from typing import Any

from cardecs.rules.actions import Action
from cardecs.rules.game import Game
from cardecs.rules.options import describe_options
from cardecs.rules.pages import Page
from cardecs.rules.table import Table
from cardecs.stage import commands
from cardecs.stage.commands import Command
from cardecs.stage.dialogs import close, open_dialog, show_help
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT, FromGallery
from cardecs.stage.widgets.control import Control, titled
from cardecs.stage.widgets.model import Cursor, Dialog


def show_page(stage: Stage, write: Callable[[Table], Page]) -> None:
    buttons = (("Close", Command(close)),)
    open_dialog(stage, Dialog("", pages=(write(stage.sitting.table),), buttons=buttons, width=900))


def show_menu(stage: Stage) -> None:
    sitting = stage.sitting
    game = sitting.table.game
    assert game._menu is not None
    title, write = game._menu
    items = list(write(sitting.shelf.recall))
    tiles = tuple((item.title, item.text, Command(_go_to, (item.game,))) for item in items)
    buttons = [("How to play", Command(show_help))]
    shortcuts = [(key, Command(show_help)) for key in ("h", "?", "f1")]
    if stage.has(ROOT, FromGallery):
        buttons.append(("Gallery", Command(commands.back_to_gallery)))
        shortcuts.append(("escape", Command(commands.back_to_gallery)))
    menu = Dialog(title, tiles=tiles, buttons=tuple(buttons), shortcuts=tuple(shortcuts), width=500)
    open_dialog(stage, menu)
    here = next((n for n, item in enumerate(items) if item.game.name == game.name), 0)
    stage.set(ROOT, Cursor(f"dialog-tile:{here}"))


def ask_form(stage: Stage, title: str, draft: Action) -> None:
    """Nothing reaches the rules until Save."""
    controls = tuple(
        Control(option, getattr(draft, name), Command(_redraft, (title, draft, name)))
        for name, option in describe_options(type(draft)).items()
    )
    text = draft.wording(stage.sitting.table, stage.sitting.seat)
    is_worded = type(draft).wording is not Action.wording
    buttons = ("Save", Command(_save, (draft,))), ("Cancel", Command(close))
    dialog = Dialog(titled(title), text * is_worded, controls=controls, buttons=buttons, width=440)
    open_dialog(stage, dialog)


def _redraft(stage: Stage, title: str, draft: Any, name: str, value: object) -> None:
    ask_form(stage, title, dataclasses.replace(draft, **{name: value}))


def _save(stage: Stage, draft: Action) -> None:
    stage.sitting.do(draft)
    close(stage)


def _go_to(stage: Stage, game: Game) -> None:
    close(stage)
    if game.name != stage.sitting.table.game.name:
        stage.sitting.going_to = game
