"""Every write to a table, kept so that it can be taken back or made again."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from cardecs.errors import SetupError
from cardecs.rules.events import Event
from cardecs.world import World

Motion = Literal["none", "deal", "move", "flip", "shuffle", "pay"]


class Change(NamedTuple):
    """One component replaced. None stands for absent."""

    entity: int
    kind: type
    before: Any
    after: Any


class Beat(NamedTuple):
    """The changes of one verb, which a watcher sees happen together."""

    motion: Motion
    changes: Sequence[Change]
    event: Event | None = None


class Journal:
    def __init__(self, world: World) -> None:
        self._world = world
        self._beats: list[Beat] | None = None
        self.pending: list[Change] = []

    @property
    def is_open(self) -> bool:
        return self._beats is not None

    def open(self) -> None:
        self._beats = []

    def write(self, entity: int, kind: type, value: object | None) -> None:
        self.require_open()
        before: object = self._world.get(entity, kind)
        if before != value:
            self.pending.append(Change(entity, kind, before, value))
            self._put(entity, kind, value)

    def require_open(self) -> list[Beat]:
        if self._beats is None:
            raise SetupError(
                "The table was changed outside an action, where undo and saves would miss it. "
                "Change it only in the setup, an action's apply, or a rule system."
            )
        return self._beats

    def end_beat(self, motion: Motion, event: Event | None = None) -> None:
        if self.pending or event is not None:
            self.require_open().append(Beat(motion, self.pending, event))
            self.pending = []

    def close(self) -> list[Beat]:
        """Stop taking writes, and return all since `open`."""
        self.end_beat("none")
        beats, self._beats = self.require_open(), None
        return beats

    def apply(self, beats: Iterable[Beat]) -> None:
        for beat in beats:
            for entity, kind, _, after in beat.changes:
                self._put(entity, kind, after)

    def revert(self, beats: Sequence[Beat]) -> None:
        for beat in reversed(beats):
            for entity, kind, before, _ in reversed(beat.changes):
                self._put(entity, kind, before)

    def _put(self, entity: int, kind: type, value: object | None) -> None:
        if value is None:
            self._world.remove(entity, kind)
        else:
            self._world.set(entity, value)
