"""How a table began, the actions that have been done on it, and taking them back."""

from __future__ import annotations

import enum
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from cardecs.errors import RefusedError
from cardecs.rules.actions import Action
from cardecs.rules.bookkeeping import Drawn, Known
from cardecs.rules.journal import Beat, Journal

if TYPE_CHECKING:
    from cardecs.rules.checkpoints import Checkpoint

Listener = Callable[[Beat, bool], None]
"""Called with a beat and whether it is being undone, while the table stands as that leaves it."""


class Undo(enum.Enum):
    """How far a player may undo. The default is FREELY with one seat, else UNTIL_REVEAL."""

    FREELY = "freely"
    UNTIL_REVEAL = "until-reveal"
    """Only their own actions, and none that showed anyone a card or took luck."""
    NEVER = "never"


class Entry(NamedTuple):
    """An action that was done, with all that it changed.

    An `automatic` one was made for the player, and is undone with the action that led to it.
    """

    action: Action
    seat: int
    automatic: bool
    beats: Sequence[Beat]


@dataclass(slots=True)
class Origin:
    """Where a table's record begins: with the seed, all that it takes to start there again."""

    options: Mapping[str, object]
    """Only those that were given."""
    kept: Sequence[object] = ()
    checkpoint: Checkpoint | None = None
    position: dict[str, list[str]] | None = None
    left_out: Sequence[str] = ()
    """The codes of the cards that the position does not name."""
    beats: Sequence[Beat] = ()
    """Those of the setup."""


def revealed_to(beats: Iterable[Beat]) -> int:
    """The seats, one bit each, that these beats showed a card they had not seen."""
    seats = 0
    for beat in beats:
        for _, kind, before, after in beat.changes:
            if kind is Known and after is not None:
                seats |= after.seats & ~(before.seats if before else 0)
    return seats


def took_luck(beats: Iterable[Beat]) -> bool:
    return any(kind is Drawn for beat in beats for _, kind, _, _ in beat.changes)


class History:
    """The entries that are done and undone. Its listeners hear of every beat, either way."""

    def __init__(self, journal: Journal, undo_policy: Undo) -> None:
        self._journal = journal
        self.undo_policy = undo_policy
        self.origin = Origin({})
        self.done: list[Entry] = []
        self.undone: list[Entry] = []
        """The next to be redone is last."""
        self.forgotten = 0
        """How many entries have been dropped from the start of `done`."""
        self.reads = 0
        """How often `table.actions` has been read: if ever, a rule may depend on the past."""
        self.listeners: list[Listener] = []
        self.sealed = 0
        """How many actions, from the first, have lost their beats and cannot be undone."""

    @property
    def steps(self) -> int:
        """How many actions stand, the forgotten ones included."""
        return self.forgotten + len(self.done)

    def subscribe(self, listener: Listener) -> None:
        self.listeners.append(listener)

    def unsubscribe(self, listener: Listener) -> None:
        if listener in self.listeners:
            self.listeners.remove(listener)

    def undo(self, seat: int | None = None) -> None:
        if reason := self.undo_refusal(seat):
            raise RefusedError(reason)
        while self.step_back().automatic:
            pass

    def redo(self) -> None:
        if not self.undone:
            raise RefusedError("There is nothing to redo.")
        self.step_forward()
        while self.undone and self.undone[-1].automatic:
            self.step_forward()

    def undo_refusal(self, seat: int | None) -> str | None:
        if self.undo_policy is Undo.NEVER:
            return "This game does not allow undo."
        start = len(self.done) - 1
        while start >= 0 and self.done[start].automatic:
            start -= 1
        if start < 0 or self.forgotten + start < self.sealed:
            return "There is nothing to undo."
        if self.undo_policy is Undo.UNTIL_REVEAL:
            entries = self.done[start:]
            mine = entries[0].seat if seat is None else seat
            if any(entry.seat != mine for entry in entries):
                return "Another player has moved since."
            if any(revealed_to(entry.beats) or took_luck(entry.beats) for entry in entries):
                return "That showed a card or took luck, so it cannot be undone."
        return None

    def step_back(self) -> Entry:
        """Take back one entry, whatever the game allows."""
        entry = self.done.pop()
        self.undone.append(entry)
        self.withdraw(entry.beats)
        return entry

    def step_forward(self) -> Entry:
        entry = self.undone.pop()
        self.done.append(entry)
        self._play(entry.beats)
        return entry

    def forget(self) -> None:
        self.forgotten += len(self.done)
        self.done.clear()

    def seal(self, kept: int) -> None:
        """Free the beats of all but the last entries. A `Recall` stays, for the record."""
        while max(self.sealed, self.forgotten) < self.steps - kept:
            self.sealed, self.origin.beats = max(self.sealed, self.forgotten) + 1, ()
            # In place, because a recorder knows an entry by its identity.
            beats: Any = self.done[self.sealed - self.forgotten - 1].beats
            if beats:
                beats[:] = [beat for beat in beats[:1] if type(beat) is not Beat]

    def inherit(self, other: History) -> None:
        """Take the entries of the table that this one was copied from. They cannot be undone."""
        self.forgotten, self.reads, self.sealed = other.forgotten, other.reads, other.steps
        self.done = [entry._replace(beats=()) for entry in other.done]

    def announce(self, beats: Sequence[Beat]) -> None:
        """Tell the listeners of beats that have been made, now that all are sure to stand."""
        if self.listeners:
            self._journal.revert(beats)
            self._play(beats)

    def withdraw(self, beats: Sequence[Beat]) -> None:
        """Take back beats that the listeners have heard of."""
        for beat in reversed(beats):
            self._journal.revert([beat])
            for listener in self.listeners:
                listener(beat, True)

    def _play(self, beats: Sequence[Beat]) -> None:
        for beat in beats:
            self._journal.apply([beat])
            for listener in self.listeners:
                listener(beat, False)
