"""From a saved game to its table, or to the reason that there is none."""

import contextlib
import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from cardecs._util.text import quote
from cardecs.authoring.faults import authors_fault
from cardecs.authoring.loading import modules_of
from cardecs.errors import InputError
from cardecs.rules.digest import is_digest_of
from cardecs.rules.game import Game
from cardecs.rules.record import Record, play_out, read_record, record_of_start, start_of
from cardecs.rules.save_format import JoinedSave
from cardecs.rules.table import Table

_PACKAGE = Path(__file__).resolve().parents[1]


class Source(NamedTuple):
    """An author's file, and a hash of the `code` that plays it: its modules and our rules."""

    path: Path
    code: str

    @classmethod
    def of(cls, path: Path) -> "Source":
        ours = (file for name in ("cards", "rules") for file in (_PACKAGE / name).glob("*.py"))
        code = hashlib.sha256()
        for file in (path, *sorted(modules_of(path).values()), *sorted(ours)):
            with contextlib.suppress(OSError):
                code.update(file.read_bytes())
        return cls(path, code.hexdigest()[:16])


class Resumed(NamedTuple):
    """`replaces` is None for a save of format 1."""

    table: Table
    is_sandbox: bool
    replaces: dict[str, str] | None


def resume(documents: Iterable[tuple[int, object]], game: Game, source: Source | None) -> Resumed:
    """Raises InputError if the save is damaged, or the rules no longer lead to its table."""
    (_, document), *others = documents
    record = read_record(document)
    if others or record.game.strip().casefold() != game.name.strip().casefold():
        found = "more than one" if others else f"a game of {quote(record.game)}"
        raise InputError(f"It is not one game of {game.name}, but {found}.")
    save = document if isinstance(document, JoinedSave) else None
    if isinstance(table := _replayed(record, game), str):
        raise InputError(f"{table} {_cause(source, save.header.code if save else None)}")
    return Resumed(table, bool(save and save.header.sandbox), save.last.replaces if save else None)


def _replayed(record: Record, game: Game) -> Table | str:
    try:
        table = start_of(record, game)
        refused = play_out(record, table)
        # A table that opens and then fails at its first use would lock the player out too.
        for seat in range(table.seats):
            table.legal_actions(seat)
        record_of_start(table).to_json()
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        # The rules may have been edited since, and must not lock the player out.
        return f"The rules fail on it: {authors_fault(error) or error}\n"
    if refused:
        return f"The rules refuse its action {refused.at}: {refused.reason}"
    if record.digest is not None and not is_digest_of(table, record.digest):
        return "Its actions now lead to another table."
    return table


def _cause(source: Source | None, saved_code: str | None) -> str:
    if source is None:
        return "The rules have changed since it was saved, or the save has."
    check = f"`cardecs check {source.path}`"
    if saved_code is None:
        return f"If you have not edited the rules, they do not repeat, and {check} shows where."
    if saved_code == source.code:
        return (
            f"{source.path.name} has not been edited, so unless a file that it reads has, its "
            "rules do not repeat: the same seed and actions give another game. Python's `random`, "
            f"a global variable or the order of a set can do that. Run {check} to see where."
        )
    return "The rules have changed since it was saved."
