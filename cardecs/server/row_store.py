"""A match's store on a server. It gathers what has changed, for the room to write as one row."""

import contextlib
import itertools
from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from cardecs.match.recorder import Recorder
from cardecs.match.store import Store
from cardecs.protocol.messages import Storage
from cardecs.rules.declaration import declaration_of
from cardecs.rules.digest import digest_of
from cardecs.rules.engine import history_of
from cardecs.rules.game import Game
from cardecs.rules.keeping import kept_name, salvage
from cardecs.rules.save_format import Step
from cardecs.rules.table import Table
from cardecs.server.database import Database, Kept
from cardecs.server.rows import Row
from cardecs.storage.kept_sync import KeptSync, restarted_from_files
from cardecs.storage.profile import FORMAT, ProfileStore

_deals = itertools.count()


class RowStore(Store):
    """`guest` is the key of one who plays alone. What the game keeps is then kept for them."""

    def __init__(self, game: Game, database: Database, guest: str | None) -> None:
        super().__init__()
        self.changes = Row()
        self.deal = -1
        """Names the `start` and the `steps`, among all of this process."""
        self.start: dict[str, object] = {}
        self.steps: list[bytes] = []
        self._game, self._database, self._guest = game, database, guest
        self._saving = declaration_of(game).saving
        self._profile = ProfileStore()
        self._stored: dict[str, str] = {}
        self._held: dict[type, object] = {}
        """These two are the guest's components as the database has them: as text, and read."""
        self._is_current = False
        self._table: Table | None = None
        self._sync: KeptSync | None = None

    def kept(self) -> list[object]:
        self._refresh()
        return self._profile.recall_for(self._game)

    def resumed(self, table: Table) -> Table:
        """The table to go on with, from one that has been rebuilt from its rows."""
        self._refresh()
        if self._keeps(table) and self._saving.checkpoint is not None and not table.over:
            origin = history_of(table).origin.checkpoint
            table = restarted_from_files(table, self._profile)
            if history_of(table).origin.checkpoint is not origin:
                return table
        self._follow(table, is_new=False)
        self.store(table)
        self.changes = Row()
        return table

    @contextlib.contextmanager
    def changing(self, *, is_retracing: bool = False) -> Iterator[None]:
        if self._sync is not None:
            self._refresh()
            (self._sync.withdraw if is_retracing else self._sync.catch_up)()
        try:
            yield
        finally:
            if self._sync is not None:
                self._sync.catch_up()

    def store(self, table: Table, *, can_wait: bool = False) -> None:
        with self.changing(is_retracing=True):
            if table is not self._table:
                self._follow(table, is_new=True)
            elif self._recorder.is_outdated:
                self._begin(table)
            if steps := self._recorder.take() or [Step(0)] * (not self.steps):
                steps[-1] = replace(steps[-1], digest=digest_of(table))
        written = [msgspec.json.encode(step) for step in steps]
        self.steps += written
        self.changes.steps += map(msgspec.Raw, written)
        self.changes.is_over = table.over

    def kept_after(self, table: Table) -> list[object]:
        return self.kept() if self._guest else super().kept_after(table)

    def describe(self, table: Table) -> Storage:
        return Storage(sandbox="by-option" if self._is_a_sandbox(table) else "")

    def take_kept(self) -> list[Kept]:
        """The guest's components that have changed, which the caller must now write."""
        self._is_current, changed = False, []
        for kind in self._saving.keeps if self._guest else ():
            name, held = kept_name(kind), self._profile.file(kind).get()
            if held != self._held.get(kind, held):
                body = msgspec.json.encode({"format": FORMAT, "fields": held}).decode()
                changed.append(Kept(self._guest or "", name, body, self._stored.get(name, "")))
                self._stored[name], self._held[kind] = body, held
        return changed

    def _refresh(self) -> None:
        """Read what the guest's other tables have written. Once is enough for one row."""
        kinds = declaration_of(self._game).kept_kinds
        if self._is_current or self._guest is None or not kinds:
            return
        before, self._stored = self._stored, self._database.kept(self._guest)
        self._is_current = True
        for kind in kinds:
            body, file = self._stored.get(kept_name(kind)), self._profile.file(kind)
            if body is not None and body != before.get(kept_name(kind)):
                file.set(salvage(kind, msgspec.json.decode(body)["fields"])[0])
            self._held[kind], file.mark = file.get(), "stored"

    def _is_a_sandbox(self, table: Table) -> bool:
        is_one = self._saving.sandbox
        return bool(self._saving.keeps and is_one and is_one(table.options))

    def _keeps(self, table: Table) -> bool:
        return bool(self._guest and self._saving.keeps) and not self._is_a_sandbox(table)

    def _follow(self, table: Table, *, is_new: bool) -> None:
        if self._sync is not None:
            self._sync.close()
        self._table = table
        self._sync = KeptSync(table, self._profile, is_new=is_new) if self._keeps(table) else None
        self._begin(table)

    def _begin(self, table: Table) -> None:
        self._recorder = Recorder(table)
        self.deal, self.start, self.steps = next(_deals), self._recorder.start.to_document(), []
        self.changes.start, self.changes.steps = self.start, []
