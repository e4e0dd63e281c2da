"""The actions that have been done, and taking them back."""

import enum
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from cardecs.errors import RefusedError
from cardecs.rules.actions import Action
from cardecs.rules.bookkeeping import Drawn, Known
from cardecs.rules.journal import Beat
from cardecs.rules.systems import Systems
from cardecs.rules.transactions import Transactions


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


class History(Transactions):
    """The part of `Table` that remembers, and tells its watchers of each step either way."""

    __slots__ = ("_done", "_forgotten", "_inherited", "_undo", "_undone", "_watchers")

    def __init__(
        self, seats: int, seed: int | None, systems: Systems, undo: Undo, is_watched: bool
    ) -> None:
        super().__init__(seats, seed, systems, is_watched)
        self._undo = undo
        self._done: list[Entry] = []
        self._undone: list[Entry] = []
        self._forgotten = 0
        self._inherited = 0
        """How many actions were done before this table was copied."""
        self._watchers: list[Callable[[Beat, bool], None]] = []

    def undo(self, seat: int | None = None) -> None:
        """Take back the last action, or raise RefusedError if the game does not allow it."""
        if reason := self._undo_refusal(seat):
            raise RefusedError(reason)
        while self._step_back().automatic:
            pass

    def redo(self) -> None:
        """Do again what `undo` took back. Any new action ends that chance."""
        if not self._undone:
            raise RefusedError("There is nothing to redo.")
        self._step_forward(self._undone.pop())
        while self._undone and self._undone[-1].automatic:
            self._step_forward(self._undone.pop())

    def _forget_history(self) -> None:
        self._forgotten += len(self._done)
        self._done.clear()

    def _announce(self, beats: Sequence[Beat]) -> None:
        """Watchers see each beat as the table stood then, but only once all are sure to stand."""
        if self._watchers:
            self._journal.revert(beats)
            self._play(beats)

    def _undo_refusal(self, seat: int | None) -> str | None:
        if self._undo is Undo.NEVER:
            return "This game does not allow undo."
        start = len(self._done) - 1
        while start >= 0 and self._done[start].automatic:
            start -= 1
        if start < 0 or self._forgotten + start < self._inherited:
            return "There is nothing to undo."
        if self._undo is Undo.UNTIL_REVEAL:
            entries = self._done[start:]
            mine = entries[0].seat if seat is None else seat
            if any(entry.seat != mine for entry in entries):
                return "Another player has moved since."
            if any(revealed_to(entry.beats) or took_luck(entry.beats) for entry in entries):
                return "That showed a card or took luck, so it cannot be undone."
        return None

    def _step_forward(self, entry: Entry) -> None:
        self._done.append(entry)
        self._play(entry.beats)

    def _play(self, beats: Sequence[Beat]) -> None:
        for beat in beats:
            self._journal.apply([beat])
            for watcher in self._watchers:
                watcher(beat, False)

    def _step_back(self) -> Entry:
        entry = self._done.pop()
        self._undone.append(entry)
        for beat in reversed(entry.beats):
            self._journal.revert([beat])
            for watcher in self._watchers:
                watcher(beat, True)
        return entry
