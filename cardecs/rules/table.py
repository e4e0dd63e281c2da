"""The Table: one game in progress."""

from __future__ import annotations

import enum
import functools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from cardecs.components.roles import Draws
from cardecs.errors import RefusedError, SetupError
from cardecs.rules.actions import Action, record_name
from cardecs.rules.bookkeeping import Drawn, Known, Outcome, Score, Turn
from cardecs.rules.events import Acted, Finished, Started
from cardecs.rules.journal import Beat
from cardecs.rules.keeping import Checkpoint, restore
from cardecs.rules.listing import listers_of
from cardecs.rules.move_index import MoveIndex
from cardecs.rules.position import arrange
from cardecs.rules.surface import Surface
from cardecs.rules.systems import System, endless_loop
from cardecs.rules.views import View, view_of
from cardecs.text import quote

if TYPE_CHECKING:
    from cardecs.rules.game import Game

_DEEPEST_CHAIN = 200
_MOST_SYSTEM_RUNS = 100_000
_new_tuple = tuple.__new__
_score_of = functools.lru_cache(maxsize=4096, typed=True)(Score)
_turn_of = functools.lru_cache(maxsize=64)(Turn)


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


class Table(Surface):
    """Made by `Game.start`. Where `seat` is left out, it is the seat whose turn it is."""

    def __init__(
        self, game: Game, options: Any, seats: int, seed: int | None, undo: Undo, is_watched: bool
    ) -> None:
        self._systems = game._systems_for(is_watched)
        super().__init__(seats, seed, self._systems.heard)
        self.game = game
        self.options = options
        self._undo = undo
        self._opening: Sequence[Beat] = ()
        self._written_position: dict[str, list[str]] | None = None
        self._left_out: list[str] = []
        self._given_options: dict[str, object] = {}
        self._kept_at_start: list[object] = []
        self._checkpoint: Checkpoint | None = None
        self._done: list[Entry] = []
        self._undone: list[Entry] = []
        self._watchers: list[Callable[[Beat, bool], None]] = []
        self._history_reads = 0
        self._actor = 0
        self._system_runs = 0
        self._is_watched = is_watched
        self._allowed: Action | None = None
        """The action being applied, which is known to be legal."""
        self._forgotten = 0

    @property
    def watched(self) -> bool:
        """False in a simulation or a bot's imagination, where nobody will see a label."""
        return self._is_watched

    @property
    def turn(self) -> int | None:
        """The seat to act, or None if any may. A rule may set it."""
        return self._store[Turn].seat

    @turn.setter
    def turn(self, seat: int | None) -> None:
        if seat != self._store[Turn].seat or type(seat) is not int:
            turn = _turn_of(None if seat is None else self._require_seat(seat))
            self._journal.write(self._number, Turn, turn)

    @property
    def scores(self) -> list[int]:
        return [seat._store[Score].points for seat in self._seats]

    @property
    def over(self) -> bool:
        return Outcome in self._store

    @property
    def winners(self) -> list[int]:
        return list(self.get(Outcome, Outcome(())).winners)

    @property
    def actions(self) -> list[Action]:
        """Every action done so far and not undone."""
        self._history_reads += 1
        return [entry.action for entry in self._done]

    def score(self, points: int, *, seat: int | None = None, floor: int | None = None) -> None:
        """Add points, by default for the seat that is acting, never ending below `floor`."""
        scorer = self._seats[self._actor] if seat is None else self.seat(seat)
        before = scorer._store[Score].points
        total = floor if floor is not None and before + points < floor else before + points
        if total != before:
            self._journal.write(scorer._number, Score, _score_of(total))

    def pass_turn(self) -> None:
        """Give the turn to the next seat."""
        self.turn = (self._seat_or_turn(None) + 1) % self.seats

    def finish(self, winners: Iterable[int] = ()) -> None:
        """End the game. Only the first call counts."""
        if not self.over:
            seats = tuple(self._require_seat(seat) for seat in winners)
            self.set(Outcome(seats))
            self.emit(Finished(seats))

    def refusal(self, action: Action, seat: int | None = None) -> str | None:
        """Why this action is not allowed now, or None if it is. Everything else asks this."""
        seat = self._seat_or_turn(seat)
        action = self._as_own(action)
        reason = self._why_not_now(seat) or action.refusal(self, seat)
        if reason is not None and not (reason and isinstance(reason, str)):
            raise SetupError(
                f"{type(action).__name__}.refusal returned {quote(reason)}. "
                "Return a sentence to refuse, or None to allow."
            )
        return reason

    def legal_actions(self, seat: int | None = None) -> list[Action]:
        """Every action on offer that `refusal` allows."""
        store, journal = self._store, self._journal
        turn = store[Turn].seat
        if seat is not turn or seat is None:
            seat = self._seat_or_turn(seat)
        legal: list[Action] = []
        if Outcome in store or (turn != seat and turn is not None):
            return legal
        listers = self._derived.get(~seat)
        if listers is None:
            listers = self._derived[~seat] = listers_of(self, seat)
        for lister in listers:
            legal += lister()
        if journal.beats is None:
            journal.listed = seat, tuple(legal)
        return legal

    def do(self, action: Action, seat: int | None = None) -> None:
        """Apply an action and run the rule systems, or raise RefusedError and change nothing."""
        if seat is None or seat is not self._store[Turn].seat:
            seat = self._seat_or_turn(seat)
        self._do(action, seat, automatic=False)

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

    def view(self, seat: int | None = None) -> View:
        """All that a seat may know of the table now, and nothing else."""
        return view_of(self, self._seat_or_turn(seat))

    def _copy(self, *, is_watched: bool | None = None) -> Table:
        """An independent table in the same position. It can play on, but not undo."""
        is_watched = self._is_watched if is_watched is None else is_watched
        copy = Table(self.game, self.options, self.seats, self.seed, self._undo, is_watched)
        copy._take_pieces_from(self)
        copy._forgotten = self._forgotten
        copy._history_reads = self._history_reads
        copy._done = [entry._replace(beats=()) for entry in self._done]
        return copy

    def _dismantle(self) -> None:
        """Free a table that will not be used again now, which spares the cycle collector."""
        for derived in self._derived.values():
            if isinstance(derived, MoveIndex):
                derived.forget()
        self._derived.clear()
        self._world.dismantle()
        vars(self).clear()

    def _forget_history(self) -> None:
        self._forgotten += len(self._done)
        self._done.clear()

    def _seat_or_turn(self, seat: int | None) -> int:
        return (self.turn or 0) if seat is None else self._require_seat(seat)

    def _why_not_now(self, seat: int) -> str | None:
        if self.over:
            return "The game is over."
        return None if self.turn in (None, seat) else "It is not your turn."

    def _offered(self, seat: int) -> Iterator[tuple[Action, str | None]]:
        """Each action on offer, with its refusal."""
        for kind in () if self._why_not_now(seat) else self.game._actions.values():
            # The default refusal only looks the action up in this same offer.
            is_its_own_proof = kind.refusal is Action.refusal
            for action in kind.offer(self, seat):
                yield action, None if is_its_own_proof else self.refusal(action, seat)

    def _as_own(self, action: Action) -> Action:
        """Check that the game has this action, and swap in its own class for a built-in one."""
        if type(action) in self.game._kinds:
            return action
        if not isinstance(action, Action):
            raise SetupError(f"{quote(action)} is not an action. Pass one, such as Draw().")
        own = self.game._actions.get(record_name(type(action)))
        if own is None or not issubclass(own, type(action)):
            name = type(action).__name__
            raise SetupError(
                f"{name} is not an action of {self.game.name!r}. Add it with @game.action."
            )
        return own(**vars(action))

    def _begin(
        self, setup: Callable[[], None], position: Mapping[str, Sequence[str]] | None
    ) -> None:
        def lay_out() -> None:
            for component in self._kept_at_start:
                self.set(component)
            setup()
            for _, draws in self.query(Draws):
                self._targets(draws.onto)
            if position is not None:
                self._left_out = arrange(self, position)
                self._written_position = {k: v for k, v in self.position().items() if v}
            if self._checkpoint is not None:
                restore(self, self._checkpoint)
            self._events.clear()
            self.emit(Started())

        self._opening = self._transact(lay_out)

    def _do(self, action: Action, seat: int, *, automatic: bool) -> None:
        listed = self._journal.listed
        if listed is None or listed[0] != seat or id(action) not in map(id, listed[1]):
            if reason := self.refusal(action, seat):
                raise RefusedError(reason)
            action = self._as_own(action)
        beats = self._transact(action, seat)
        if self._undone:
            self._undone.clear()
        self._done.append(_new_tuple(Entry, (action, seat, automatic, beats)))
        if self._watchers:
            self._announce(beats)

    def _improvise(self, change: Callable[[], None]) -> None:
        """Change the table outside its history, as only a scene may: it has no undo or record."""
        self._announce(self._transact(change))

    def _announce(self, beats: Sequence[Beat]) -> None:
        """Watchers see each beat as the table stood then, but only once all are sure to stand."""
        if self._watchers:
            self._journal.revert(beats)
            self._play(beats)

    def _try(self, action: Action, seat: int) -> list[Beat]:
        """Apply an action without adding it to the history. The caller keeps or reverts it."""
        return self._transact(
            action if type(action) in self.game._kinds else self._as_own(action), seat
        )

    def _transact(self, change: Action | Callable[[], None], seat: int | None = None) -> list[Beat]:
        """Apply a seat's legal action, or with no seat call a function, and run the systems."""
        journal = self._journal
        if journal.beats is not None:
            raise SetupError(
                "An action was started inside another. "
                "Within a rule, use the table's verbs, or action.apply(table, seat)."
            )
        beats: list[Beat] = []
        journal.beats, journal.listed, self._system_runs = beats, None, 0
        try:
            action: Any = change
            if seat is None:
                action()
            else:
                self._actor, self._allowed = seat, action
                action.apply(self, seat)
                self._allowed = None
            if self._events:
                self._run_systems(())
            if seat is not None and (self._is_watched or Acted in self._heard):
                self._end_beat("none", Acted(action, seat))
                self._run_systems(())
            if self._exposed:
                self._end_beat("none")
            if journal.pending:
                beats.append(_new_tuple(Beat, ("none", journal.pending, None)))
                journal.pending = []
        except BaseException as error:
            self._events.clear()
            self._exposed.clear()
            journal.revert([*beats, Beat("none", journal.pending)])
            journal.pending, self._allowed = [], None
            if isinstance(error, RefusedError):
                late = f"A rule refused an action that was already allowed ({error}) "
                mend = "Give the reason in the action's refusal method instead."
                raise SetupError(late + mend).with_traceback(error.__traceback__) from None
            raise
        finally:
            journal.beats = None
        return beats

    def _run_systems(self, chain: tuple[System, ...]) -> None:
        """Depth first: all that one system sets off is done before the next system runs."""
        events, self._events = self._events, []
        for event in events:
            for system in self._systems[type(event)]:
                system(self, event)
                if self._events:
                    self._system_runs += 1
                    if len(chain) > _DEEPEST_CHAIN or self._system_runs > _MOST_SYSTEM_RUNS:
                        raise endless_loop((*chain, system))
                    self._run_systems((*chain, system))

    def _undo_refusal(self, seat: int | None) -> str | None:
        if self._undo is Undo.NEVER:
            return "This game does not allow undo."
        start = len(self._done) - 1
        while start >= 0 and self._done[start].automatic:
            start -= 1
        if start < 0:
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
