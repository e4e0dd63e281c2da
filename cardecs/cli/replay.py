"""`cardecs replay`."""

import json
from pathlib import Path
from typing import Annotated

import msgspec
from typer import Argument, Exit, Option

from cardecs.cli import flags
from cardecs.cli.console import BAD_INPUT, REFUSED, explained, show, tell
from cardecs.errors import InputError
from cardecs.play.catalogue import built_in_game, find_game
from cardecs.play.sitting import Sitting
from cardecs.rules.game import Game
from cardecs.rules.record import Record, Refused, play_out, read_documents, read_record, start_of
from cardecs.rules.table import Table
from cardecs.text import counted, listed


def replay(
    file: Annotated[Path, Argument(metavar="FILE", help="One record, or one a line.")],
    as_json: Annotated[bool, Option("--json", help="Print each result as a line of JSON.")] = False,
    watch: Annotated[bool, Option("--watch", help="Show the first game on the table.")] = False,
    game: Annotated[
        str | None,
        Option("--game", metavar="FILE.py", help="The file of a game that is not built in."),
    ] = None,
    seed: flags.Seed = None,
    settings: flags.Settings = None,
    theme: flags.Theme = None,
    face: flags.Face = None,
    size: flags.Size = None,
    screenshot: flags.Screenshot = None,
    record: flags.Record = None,
) -> None:
    """Check every action of every game in a file."""
    own_game = None if game is None else find_game(game)
    options, pixels = flags.read_settings(settings), flags.read_size(size)
    status, first = 0, None
    for line, document in read_documents(file):
        try:
            table, refused = _replayed(document, own_game, seed, options)
        except Exception as error:
            tell(f"{file}, line {line}: {explained(error)}")
            status = BAD_INPUT
            continue
        show(_as_json(table, refused) if as_json else _as_sentence(table, refused))
        if refused is not None:
            status = max(status, REFUSED)
        first = first or table

    if first is not None and (watch or screenshot or record):
        from cardecs.cli.presenting import Presentation

        rewound, presentation = (
            _rewound(first),
            Presentation(theme, face, pixels, screenshot, record),
        )
        if presentation.is_offscreen:
            presentation.write(rewound, is_watching=True)
        else:
            presentation.open_window(rewound, lambda _: Sitting(rewound, is_watching=True))
    raise Exit(status)


def _replayed(
    document: object, own_game: Game | None, seed: int | None, options: dict[str, str]
) -> tuple[Table, Refused | None]:
    record = read_record(document)
    record = msgspec.structs.replace(
        record,
        seed=record.seed if seed is None else seed,
        options={**record.options, **options},
        undone=[],
        automatic=[],
    )
    # A record is data. Only the person at the keyboard may name a file to run.
    try:
        is_own = own_game is not None and record.game == own_game.name
        game = own_game if own_game and is_own else built_in_game(record.game)
    except InputError as error:
        mend = "For a game of your own, add --game FILE.py."
        raise InputError(
            f"{error} {f'--game gave {own_game.name!r}.' if own_game else mend}"
        ) from None
    if isinstance(document, dict) and (
        astray := document.keys() & game._described_options.keys() - Record.__struct_fields__
    ):
        raise InputError(f'The option {min(astray)!r} is astray. Put it inside "options".')
    table = start_of(record, game)
    return table, play_out(record, table)


def _rewound(table: Table) -> Table:
    while table._done:
        table._step_back()
    return table


def _as_json(table: Table, refused: Refused | None) -> str:
    result: dict[str, object] = {
        "game": table.game.name,
        "actions": len(table.actions),
        "over": table.over,
        "winners": table.winners,
        "scores": table.scores,
    }
    if refused is not None:
        result["refused"] = {"index": refused.at, "reason": refused.reason}
    return json.dumps(result)


def _as_sentence(table: Table, refused: Refused | None) -> str:
    if refused is not None:
        return f"{table.game.name}: action {refused.at} is refused. {refused.reason}"
    outcome = "lost" if table.over else "not over"
    if table.winners:
        outcome = "won" if table.seats == 1 else f"won by seat {listed(table.winners)}"
    actions = counted(len(table.actions), "action")
    return f"{table.game.name}: {actions}, {outcome}, score {listed(table.scores)}"
