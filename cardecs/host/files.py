"""A match's store in the player's own folder."""

import contextlib
from collections.abc import Sequence
from typing import TypeVar

from cardecs.errors import InputError
from cardecs.match.store import Store
from cardecs.protocol.messages import Storage, Tile
from cardecs.rules.declaration import declaration_of
from cardecs.rules.table import Table
from cardecs.storage.earlier import numbered
from cardecs.storage.saves import Save

C = TypeVar("C")

_RACING_MOVES_TO_A_SAVE = 16


class FileStore(Store):
    def __init__(self, save: Save) -> None:
        self.save = save
        self._unwritten = 0

    def changing(self, *, is_retracing: bool = False) -> contextlib.AbstractContextManager[None]:
        return self.save.changing(is_retracing=is_retracing)

    def store(self, table: Table, *, can_wait: bool = False) -> None:
        self._unwritten += 1
        is_due = not can_wait or self._unwritten >= _RACING_MOVES_TO_A_SAVE
        if is_due or self.save.is_behind_on_kept:
            self._unwritten = 0
            self.save.store(table)

    def recall(self, kind: type[C], /) -> C:
        return self.save.profile.recall(kind)

    def kept_after(self, table: Table) -> list[object]:
        return self.save.profile.recall_for(table.game)

    def describe(self, table: Table) -> Storage:
        save = self.save
        is_seeded = table.seed == save.known_seed
        return Storage(
            keeps_unfinished=save.writes and declaration_of(table.game).saving.resumes,
            has_earlier=save.has_earlier_games,
            has_put_by=save.take_put_by(),
            sandbox="" if not save.is_sandbox(table) else "seeded" if is_seeded else "by-option",
        )

    def earlier_games(self) -> Sequence[Tile]:
        return [Tile(game.when, game.what) for game in self.save.earlier_games()]

    def load_earlier(self, number: int) -> Table:
        return self.save.load_earlier(numbered(self.save.earlier_games(), number + 1))

    def load_latest_that_counts(self) -> Table | None:
        for earlier in self.save.earlier_games():
            if not earlier.is_sandbox:
                with contextlib.suppress(InputError):
                    return self.save.load_earlier(earlier)
        return None
