"""The dialogs that every game has: new deal, deck, help and the end of the game."""

import dataclasses
import re
from collections.abc import Callable, Iterable
from pathlib import Path

import msgspec

from cardecs.art.backs import BACK_COLORS, DESIGNS
from cardecs.art.courts import court_sets
from cardecs.art.themes import theme_names
from cardecs.geometry.faces import FACES
from cardecs.rules.events import Finished
from cardecs.stage import commands
from cardecs.stage.commands import Command
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT
from cardecs.stage.widgets import Choice, Dialog
from cardecs.text import counted

_MOST_CHOICES = 100
_KEYS = (
    ("Drag or tap", "Move a card, or send it to its best place"),
    ("Arrows, Tab", "Choose a card"),
    ("Enter", "Send it to its best place"),
    ("Space", "Pick it up, and put it down"),
    ("Esc", "Put it back"),
    ("D", "Draw"),
    ("U, Y", "Undo, redo (or Ctrl+Z, Ctrl+Y)"),
    ("H, F", "Hint, finish a decided game"),
    ("N, R", "New deal, restart this one"),
    ("T, ?", "Choose a deck, show this help"),
)


def titled(name: str) -> str:
    words = re.sub(r"[-_]+", " ", name)
    return words[:1].upper() + words[1:]


def close(stage: Stage, then: Command | None = None) -> None:
    stage.remove(ROOT, Dialog)
    if then is not None:
        then.run(stage)


def ask_new_deal(stage: Stage, changed: tuple[tuple[str, object], ...] = ()) -> None:
    table = stage.sitting.table
    values = {**dataclasses.asdict(table.options), **dict(changed)}

    def row(name: str, options: Iterable[object]) -> Choice:
        def choose(value: object) -> Command:
            return Command(ask_new_deal, (tuple({**values, name: value}.items()),))

        return _choice(titled(name), options, values[name], choose)

    choices = tuple(
        row(name, option.choices)
        for name, option in table.game._described_options.items()
        if option.choices is not None and len(option.choices[: _MOST_CHOICES + 1]) <= _MOST_CHOICES
    )
    deal = Command(commands.new_deal, (tuple(values.items()),))
    is_under_way = bool(table.actions) and not table.over
    if stage.sitting.is_watching or not (choices or is_under_way):
        close(stage, deal)
        return
    text = "This ends the game in progress." if is_under_way else ""
    buttons = ("Deal", Command(close, (deal,))), ("Cancel", Command(close))
    _open(stage, Dialog("New deal", text, choices=choices, buttons=buttons, width=380))


def ask_deck(stage: Stage) -> None:
    deck, theme = stage.preferences.deck, stage.preferences.theme

    def row(label: str, field: str, options: Iterable[str], current: str) -> Choice:
        return _choice(label, options, current, lambda value: Command(_choose_deck, (field, value)))

    choices = [
        row("Theme", "theme", theme_names(), deck.theme),
        row("Face", "face", FACES, theme.printing.face),
        row("Back", "back", DESIGNS, theme.back.design),
        row("Back colour", "back_color", BACK_COLORS.values(), theme.back.color),
    ]
    if len(sets := court_sets()) > 1:
        choices.append(row("Courts", "courts", sets, theme.printing.courts))
    done = (("Done", Command(close)),)
    _open(stage, Dialog("", choices=tuple(choices), buttons=done, dims=False, sits_low=True))


def show_help(stage: Stage) -> None:
    game = stage.sitting.table.game
    rules = re.sub(r"(?<=\S)\n(?=[^\s*-])", " ", game._rules).replace("\n\n", "\n")
    own = [(titled(b.key), b.label) for b, _ in stage.sitting.offers.buttons() if b.key]
    buttons = (("Close", Command(close)),)
    _open(stage, Dialog(titled(game.name), rules, (*own, *_KEYS), buttons=buttons, width=500))


def show_ending(stage: Stage) -> None:
    sitting = stage.sitting
    table = sitting.table
    title = Finished(tuple(table.winners)).wording(sitting.seat).removesuffix(".")
    text = f"Score {table.scores[sitting.seat]}, in {counted(len(table.actions), 'move')}"
    again = (
        ()
        if sitting.is_watching
        else (("New deal", Command(close, (Command(commands.new_deal),))),)
    )
    buttons = (*again, ("Close", Command(close)))
    stage.set(ROOT, Dialog(title, text, buttons=buttons, dims=False, width=264))


def _choose_deck(stage: Stage, field: str, value: str) -> None:
    # A new theme brings its own back.
    fresh = {"back": None, "back_color": None} if field == "theme" else {}
    stage.preferences.choose(
        msgspec.structs.replace(stage.preferences.deck, **fresh, **{field: value})
    )
    stage.set(ROOT, stage.preferences.theme)
    ask_deck(stage)


def _choice(
    label: str, options: Iterable[object], current: object, choose: Callable[[object], Command]
) -> Choice:
    values = list(dict.fromkeys([*options, current]))
    return Choice(
        label, tuple((_words(value), choose(value)) for value in values), values.index(current)
    )


def _words(value: object) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if not isinstance(value, str):
        return str(value)
    names = {color: name for name, color in BACK_COLORS.items()}
    return titled(Path(value).stem if Path(value).is_absolute() else names.get(value, value))


def _open(stage: Stage, dialog: Dialog) -> None:
    showing = stage.get(ROOT, Dialog)
    is_refresh = showing is not None and showing.title == dialog.title
    stage.set(
        ROOT, dataclasses.replace(dialog, focus=showing.focus if showing and is_refresh else None)
    )
