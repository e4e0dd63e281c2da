"""A game's save: its record, with the actions that were undone."""

import hashlib
import re
from collections.abc import Callable
from pathlib import Path

from cardecs.errors import InputError
from cardecs.files import home
from cardecs.play.catalogue import authors_fault
from cardecs.play.shelf import Shelf
from cardecs.play.stored import StoredFile, warning_once
from cardecs.rules.game import Game
from cardecs.rules.record import play_out, read_documents, read_record, record_of, start_of
from cardecs.rules.table import Table


class Save:
    """`source` is the file that a game came from, which keeps namesakes from sharing a save."""

    def __init__(self, game: Game, source: Path | None, report: Callable[[str], None]) -> None:
        name = re.sub(r"[^a-z0-9]+", "-", game.name.lower())[:40]
        if source is not None or name != game.name:
            origin = f"{game.name}\n{source and source.resolve()}".encode(errors="replace")
            name += f"-{hashlib.sha256(origin).hexdigest()[:8]}"
        self._game, self._source = game, source
        self._report = report = warning_once(report)
        self.shelf = Shelf(report)
        self._file = StoredFile(home() / "saves" / f"{name}.json", "saved game", report)

    def beside(self, game: Game) -> "Save":
        """The save of another game of the same menu."""
        return Save(game, self._source, self._report)

    def load(self) -> Table | None:
        return self._file.load(self._read) if self._game._resumes else None

    def store(self, table: Table) -> None:
        if self._game._resumes:
            self._file.store(record_of(table).to_json())

    def _read(self, path: Path) -> Table:
        record, *others = (read_record(document) for _, document in read_documents(path))
        if others or record.game != self._game.name:
            raise InputError(f"It is not one game of {self._game.name}.")
        try:
            table = start_of(record, self._game)
            refused = play_out(record, table)
        except InputError:
            raise
        except Exception as error:
            # The rules may have been edited since, and must not lock the player out.
            raise InputError(f"The rules fail on it: {authors_fault(error) or error}") from error
        if refused:
            raise InputError(f"The rules refuse its action {refused.at}: {refused.reason}")
        return table
