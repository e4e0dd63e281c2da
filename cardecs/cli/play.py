"""`cardecs play`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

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


def play(
    game: Annotated[str, Argument(metavar="GAME", help="A game's name, or a Python file.")],
    seed: flags.Seed = None,
    settings: flags.Settings = None,
    new: flags.New = False,
    only_winnable: flags.Winnable = False,
    bots: flags.Bots = None,
    text: Annotated[bool, Option("--text", help="Play in the terminal, with no window.")] = False,
    theme: flags.Theme = None,
    face: flags.Face = None,
    size: flags.Size = None,
    screenshot: flags.Screenshot = None,
    record: flags.Record = None,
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
