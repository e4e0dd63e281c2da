"""The dialog that goes back to an unfinished game, which a new one has replaced."""

from cardecs.protocol.messages import Answer
from cardecs.protocol.requests import Go, Read
from cardecs.stage.dialogs.opening import close, open_dialog
from cardecs.stage.handling.commands import Command, ask, say
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT, Toast
from cardecs.stage.widgets.model import Cursor, Dialog


def earlier_button(stage: Stage) -> tuple[tuple[str, Command], ...]:
    """For another dialog's buttons. There is none if no game is kept."""
    has_any = stage.opening.storage.has_earlier
    return (("Earlier games", Command(ask_earlier)),) if has_any else ()


def ask_earlier(stage: Stage) -> None:
    def show(answer: Answer) -> None:
        tiles = tuple(
            (game.title, _in_two_lines(game.text), Command(_go_back, (number,)))
            for number, game in enumerate(answer.tiles)
        )
        buttons = (("Cancel", Command(close)),)
        open_dialog(stage, Dialog("Earlier games", tiles=tiles, buttons=buttons, width=440))
        stage.set(ROOT, Cursor("dialog-tile:0"))

    ask(stage, Read("earlier"), show)


def tell_news(stage: Stage) -> None:
    """Say that a game has been put by, or that this one is a sandbox, after any other notice."""
    opening = stage.opening
    if stage.told_of == opening.table or stage.has(ROOT, Toast):
        return
    stage.told_of = opening.table
    if not opening.is_endless:
        ways = "Find it under New.", "New deals one that counts."
    elif opening.has_menu:
        ways = "Find it in the Menu.", "End it from the Menu."
    else:
        ways = "Play with --earlier 1 to go back to it.", "Play with --new for one that counts."
    if news := opening.storage.news(*ways):
        say(stage, " ".join(news))


def _in_two_lines(what: str) -> str:
    progress, _, deal = what.partition(", ")
    return f"{progress}\n{deal[:1].upper()}{deal[1:]}".strip()


def _go_back(stage: Stage, number: int) -> None:
    close(stage)
    ask(stage, Go("earlier", number))
