"""What a match needs of wherever it is saved. This one keeps all in memory."""

import contextlib
from collections.abc import Sequence
from typing import Any, TypeVar

from cardecs.errors import RefusedError
from cardecs.protocol.messages import Storage, Tile
from cardecs.rules.declaration import declaration_of
from cardecs.rules.keeping import held_on, kept_on
from cardecs.rules.table import Table

C = TypeVar("C")


class Store:
    """A host that saves to files or a database overrides it."""

    def __init__(self) -> None:
        self._kept: dict[type, Any] = {}

    def changing(self, *, is_retracing: bool = False) -> contextlib.AbstractContextManager[None]:
        """The table changes within this, and is then stored. An undo or a redo `is_retracing`."""
        return contextlib.nullcontext()

    def store(self, table: Table, *, can_wait: bool = False) -> None:
        """Note what has changed. A move that `can_wait` need not be written until the next."""
        self._kept.update(
            (type(held), held) for held in held_on(table, declaration_of(table.game).saving.keeps)
        )

    def recall(self, kind: type[C], /) -> C:
        """A kept component as it stands now, whichever game keeps it."""
        component: C = self._kept.get(kind) or kind()
        return component

    def kept_after(self, table: Table) -> list[object]:
        """The kept components that the next table begins from."""
        return kept_on(table)

    def describe(self, table: Table) -> Storage:
        """Asked once for each table, after it is first stored."""
        return Storage()

    def earlier_games(self) -> Sequence[Tile]:
        """Unfinished games that a new one has replaced, the latest first."""
        return ()

    def load_earlier(self, number: int) -> Table:
        raise RefusedError("No earlier game is kept here.")

    def load_latest_that_counts(self) -> Table | None:
        """The last earlier game that was no sandbox."""
        return None
