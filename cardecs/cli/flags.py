"""The flags of every command that shows a table."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import click

from cardecs._util.text import quote
from cardecs.ai.bots import seat_bots
from cardecs.cli.encoding import encoding
from cardecs.errors import InputError
from cardecs.rules.decision import Bot
from cardecs.rules.declaration import declaration_of
from cardecs.rules.table import Table

_SIDES = range(120, 8193)

F = TypeVar("F", bound=Callable[..., None])

PATH = click.Path(readable=False, path_type=Path)
"""Whoever opens it says what is wrong with it, and how to mend that."""

game = click.argument("game", help="A game's name, or a Python file.")
seed = click.option("--seed", type=int, metavar="N", help="Deal number N, the same every time.")
settings = click.option(
    "-o",
    "--option",
    "settings",
    multiple=True,
    metavar="KEY=VALUE",
    help="A game option. Repeatable.",
)
new = click.option("--new", is_flag=True, help="Start a new game. An unfinished one is kept.")
bots = click.option(
    "--bot",
    "bots",
    multiple=True,
    metavar="NAME",
    help="The computer's bot, or FILE.py:NAME. One for all its seats, or one for each.",
)
theme = click.option("--theme", metavar="THEME", help="A theme's name, or a .toml file.")
face = click.option("--face", metavar="FACE", help="mobile, standard or jumbo.")
size = click.option("--size", metavar="WxH", help="In pixels, such as 1280x720.")
_screenshot = click.option(
    "--screenshot", type=PATH, metavar="OUT.png", help="Write a picture, and exit."
)
_record = click.option(
    "--record",
    type=PATH,
    metavar="OUT.gif",
    help="Write a few seconds of play as an animation, and exit.",
)


def presentation(command: F) -> F:
    return theme(face(size(_screenshot(_record(encoding(command))))))


def read_settings(settings: Sequence[str] | None) -> dict[str, str]:
    options = {}
    for setting in settings or ():
        key, equals, value = setting.partition("=")
        if not equals:
            raise InputError(
                f"-o {quote(setting)} has no value. Write it as KEY=VALUE, such as draw=3."
            )
        options[key] = value
    return options


def read_names(given: Sequence[str]) -> list[str]:
    """A flag may be repeated, or hold a comma list."""
    return [name.strip() for names in given for name in names.split(",")]


def read_bots(names: Sequence[str] | None, table: Table) -> list[Bot]:
    """A bot for each of the computer's seats, or none if it is to use the game's own."""
    seats = table.seats - declaration_of(table.game).seats_for(table.options).people
    if names and not seats:
        raise InputError(f"The computer has no seat at this {table.game.name}. Leave out --bot.")
    return seat_bots(read_names(names), table.game, seats) if names else []


def read_size(size: str | None) -> tuple[int, int] | None:
    if size is None:
        return None
    found = re.fullmatch(r"\s*([0-9]{1,6})\s*[xX×*,]\s*([0-9]{1,6})\s*", size)
    if found is None or not all(int(side) in _SIDES for side in found.groups()):
        raise InputError(
            f"--size {quote(size)} cannot be used. Give a width and a height, "
            f"each from {_SIDES[0]} to {_SIDES[-1]}, such as 1280x720."
        )
    return int(found[1]), int(found[2])
