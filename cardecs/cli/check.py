"""`cardecs check`."""

import contextlib
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from cardecs.cli import flags
from cardecs.cli.console import REFUSED, show


def check(
    game: Annotated[str, Argument(metavar="GAME", help="A game's name, or a Python file.")],
    games: Annotated[
        int | None, Option("--games", metavar="N", help="How many to play. 6 by default.")
    ] = None,
    actions: Annotated[
        int | None, Option("--actions", metavar="N", help="The most in a game. 500 by default.")
    ] = None,
    seed: Annotated[int, Option("--seed", metavar="N", help="The first game's seed.")] = 0,
    settings: flags.Settings = None,
    out: Annotated[
        Path | None, Option("--out", metavar="DIR", help="Where to write a failure's record.")
    ] = None,
) -> None:
    """Play random games, and check what must hold of any game."""
    from cardecs.checking.report import report_on

    budget = {k: n for k, n in {"games": games, "actions": actions}.items() if n is not None}
    # What the game itself prints is no result.
    with contextlib.redirect_stdout(sys.stderr):
        report = report_on(
            game, seed=seed, options=flags.read_settings(settings), out=out, **budget
        )
    show(report.text)
    raise Exit(REFUSED if report.failed else 0)
