"""A game's save: its record, with the actions that were undone."""

import json
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from cardecs.errors import InputError
from cardecs.play.authoring.faults import authors_fault
from cardecs.play.scene import Scene
from cardecs.play.storage.digest import digest_of
from cardecs.play.storage.save_path import save_path
from cardecs.play.storage.shelf import Shelf
from cardecs.play.storage.stored import StoredFile, warning_once
from cardecs.rules.game import Game
from cardecs.rules.record import (
    Record,
    play_out,
    read_documents,
    read_record,
    record_of,
    start_of,
)
from cardecs.rules.table import Table


class Save:
    """`source` is the file that the game came from, if it is not an installed one."""

    def __init__(
        self,
        game: Game,
        source: Path | None,
        report: Callable[[str], None],
        shelf: Shelf | None = None,
    ) -> None:
        path = save_path(game, source)
        self._game, self._source = game, source
        self._report = report = warning_once(report)
        self.shelf = shelf or Shelf(report)
        self.writes = isinstance(game, Scene) or self.shelf.claim(path.stem, game.name.capitalize())
        self._file = StoredFile(path, "saved game", report)

    def beside(self, game: Game) -> "Save":
        """The save of another game of the same menu."""
        return Save(game, self._source, self._report, self.shelf)

    def load(self) -> Table | None:
        if (record := self.shelf.records.get(self._file.path)) is not None:
            return self._replayed(record)
        return self._file.load(self._read) if self._game._saving.resumes else None

    def store(self, table: Table) -> None:
        if self._game._saving.resumes:
            record = replace(record_of(table), digest=digest_of(table))
            if self.writes and self._file.store(record.to_json()):
                self.shelf.records.pop(self._file.path, None)
            else:
                self.shelf.records[self._file.path] = read_record(json.loads(record.to_json()))

    def _read(self, path: Path) -> Table:
        record, *others = (read_record(document) for _, document in read_documents(path))
        if others or record.game != self._game.name:
            raise InputError(f"It is not one game of {self._game.name}.")
        return self._replayed(record)

    def _replayed(self, record: Record) -> Table:
        try:
            table = start_of(record, self._game)
            refused = play_out(record, table)
            # A table that opens and then fails at its first use would lock the player out too.
            for seat in range(table.seats):
                table.legal_actions(seat)
            record_of(table).to_json()
        except InputError:
            raise
        except (Exception, SystemExit) as error:
            # The rules may have been edited since, and must not lock the player out.
            raise InputError(f"The rules fail on it: {authors_fault(error) or error}") from error
        if refused:
            raise InputError(f"The rules refuse its action {refused.at}: {refused.reason}")
        if record.digest not in (None, digest_of(table)):
            raise InputError("The rules have changed, and its actions now lead to another table.")
        return table
