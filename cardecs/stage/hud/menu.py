"""A menu of games, over the table of one of them."""

import functools

from cardecs.protocol.messages import Answer
from cardecs.protocol.requests import Ask, Do, Go, Read
from cardecs.stage.dialogs.earlier import earlier_button
from cardecs.stage.dialogs.opening import close, open_dialog
from cardecs.stage.handling import commands
from cardecs.stage.handling.commands import Command
from cardecs.stage.hud.help import show_help
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT, FromGallery
from cardecs.stage.widgets.model import Cursor, Dialog


def show_menu(stage: Stage) -> None:
    commands.ask(stage, Read("menu"), functools.partial(_open, stage))


def _open(stage: Stage, answer: Answer) -> None:
    tiles = tuple(
        (tile.title, tile.text, Command(close, (None if tile.is_here else _asking(Go("menu", n)),)))
        for n, tile in enumerate(answer.tiles)
    )
    read = Command(show_help, (Command(show_menu),))
    buttons = [("How to play", read), *earlier_button(stage)]
    if stage.opening.storage.sandbox:
        buttons.append(("End practice", Command(close, (_asking(Do("end-practice")),))))
    shortcuts = [(key, read) for key in ("h", "?", "f1")]
    if stage.has(ROOT, FromGallery):
        buttons.append(("Gallery", Command(commands.back_to_gallery)))
        shortcuts.append(("escape", Command(commands.back_to_gallery)))
    menu = Dialog(
        answer.text, tiles=tiles, buttons=tuple(buttons), shortcuts=tuple(shortcuts), width=500
    )
    open_dialog(stage, menu)
    here = next((n for n, tile in enumerate(answer.tiles) if tile.is_here), 0)
    stage.set(ROOT, Cursor(f"dialog-tile:{here}"))


def _asking(request: Ask) -> Command:
    return Command(commands.ask, (request,))
