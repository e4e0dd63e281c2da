"""`cardecs play`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cardecs.cli import flags
from cardecs.cli.console import tell
from cardecs.errors import DisplayError, InputError, NoScreenError
from cardecs.play.advice.solver import winnable
from cardecs.play.authoring.catalogue import find_game, game_file
from cardecs.play.sitting import resumed
from cardecs.play.storage.saves import Save
from cardecs.rules.table import Table

if TYPE_CHECKING:
    from cardecs.cli.presenting import Presentation


@click.command()
@flags.game
@flags.seed
@flags.settings
@flags.new
@click.option(
    "--winnable",
    "only_winnable",
    is_flag=True,
    help="Deal only games for which a win has been found.",
)
@flags.bots
@click.option("--text", is_flag=True, help="Play in the terminal, with no window.")
@flags.presentation
def play(
    game: str,
    seed: int | None,
    settings: Sequence[str],
    new: bool,
    only_winnable: bool,
    bots: Sequence[str],
    text: bool,
    theme: str | None,
    face: str | None,
    size: str | None,
    screenshot: Path | None,
    record: Path | None,
) -> None:
    """Play a game, from where you left it."""
    table = find_game(game).start(seed=seed, options=flags.read_settings(settings))
    resumes = not (new or settings or seed is not None)
    if only_winnable:
        table = deal_winnable(table, seed)
    if text:
        if screenshot or record:
            raise InputError("--text draws no picture. Leave it out for --screenshot or --record.")
        from cardecs.cli.text import play_text

        play_text(
            table,
            game_file(game),
            flags.read_bots(bots, table),
            resumes=resumes,
            deals_winnable=only_winnable,
        )
        return
    from cardecs.cli.presenting import Presentation

    presentation = Presentation(
        theme, face, flags.read_size(size), screenshot, record, bots=flags.read_bots(bots, table)
    )
    try:
        play_table(
            table, presentation, game_file(game), resumes=resumes, deals_winnable=only_winnable
        )
    except NoScreenError as error:
        raise DisplayError(f"{error} Add --screenshot table.png for a picture instead.") from None


def deal_winnable(first: Table, seed: int | None) -> Table:
    table = winnable(first, is_seeded=seed is not None, tell=tell)
    if seed is not None and table is not first:
        tell(f"No win was found for deal {seed}, so this is deal {table.seed}.")
    return table


def play_table(
    fresh: Table,
    presentation: Presentation,
    source: Path | None,
    *,
    resumes: bool,
    deals_winnable: bool,
) -> None:
    if presentation.is_offscreen:
        presentation.write(fresh)
    else:
        presentation.open_window(
            fresh,
            lambda report: resumed(
                fresh,
                Save(fresh.game, source, report),
                resumes=resumes,
                bots=presentation.bots,
                deals_winnable=deals_winnable,
            ),
            source=source,
        )
