"""`cardecs play`."""

from collections.abc import Sequence
from pathlib import Path

import click

from cardecs.cli import flags
from cardecs.cli.console import tell
from cardecs.cli.presenting import Presentation, keep_numpy_to_one_thread
from cardecs.errors import DisplayError, InputError, NoScreenError
from cardecs.play.advice.solver import winnable
from cardecs.play.authoring.catalogue import find_game, game_file
from cardecs.rules.table import Table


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
    keep_numpy_to_one_thread()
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
    presentation = Presentation(
        theme, face, flags.read_size(size), screenshot, record, bots=flags.read_bots(bots, table)
    )
    try:
        presentation.play(table, game_file(game), resumes=resumes, deals_winnable=only_winnable)
    except NoScreenError as error:
        raise DisplayError(f"{error} Add --screenshot table.png for a picture instead.") from None


def deal_winnable(first: Table, seed: int | None) -> Table:
    table = winnable(first, is_seeded=seed is not None, tell=tell)
    if seed is not None and table is not first:
        tell(f"No win was found for deal {seed}, so this is deal {table.seed}.")
    return table
