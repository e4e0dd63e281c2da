"""The internal API of a table: all that the rest of cardecs may do to one, and a game may not."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from cardecs._util.text import quote
from cardecs.cards.chance import Chance
from cardecs.components.layout import Label
from cardecs.components.seating import Intermission
from cardecs.errors import RefusedError, SetupError
from cardecs.protocol.update import Motion
from cardecs.rules import moving
from cardecs.rules.actions import Action, record_name
from cardecs.rules.bookkeeping import Outcome, Turn
from cardecs.rules.entities import Entity, Pile, TableCard
from cardecs.rules.events import Finished, Moved, Started
from cardecs.rules.history import Entry, History
from cardecs.rules.journal import Beat
from cardecs.rules.listing import Listing
from cardecs.rules.transaction import Transaction

if TYPE_CHECKING:
    from cardecs.rules.table import Table

_NO_NAME = Label("")
_new_tuple = tuple.__new__


def engine_of(table: Table) -> Engine:
    return table._engine


def history_of(table: Table) -> History:
    return table._history


class Engine:
    """Decides what is legal on one table, and does it: for good, or as a trial to take back."""

    def __init__(self, transaction: Transaction, history: History) -> None:
        self.pieces = transaction.pieces
        self._transaction, self._history = transaction, history
        self._table, self._journal = self.pieces.table, transaction.journal
        self._declaration = self._table.game._declaration
        self.cache = self._journal.derived
        """For what is worked out from the piles and their rules. A change to those empties it."""

    # What is legal.

    def seat_or_turn(self, seat: int | None) -> int:
        if seat is None:
            return self._table._store[Turn].seat or 0
        return self.pieces.require_seat(seat)

    def why_not_now(self, seat: int) -> str | None:
        """Why the seat can do nothing at all, or None if it may act."""
        if Outcome in self._table._store:
            return "The game is over."
        turn = self._table._store[Turn].seat
        if turn is None and (flow := self._transaction.flow) is not None:
            return None if flow.wait_for(seat) else "The other players are still choosing."
        is_open = turn == seat or turn is None or Intermission in self._table._store
        return None if is_open else "It is not your turn."

    def refusal(self, action: Action, seat: int) -> str | None:
        action = self._as_own(action)
        reason = self.why_not_now(seat)
        if reason is None and self._transaction.flow is not None:
            reason = self._transaction.flow.refusal(action, seat)
        reason = reason or action.refusal(self._table, seat)
        if reason is not None and not (reason and isinstance(reason, str)):
            raise SetupError(
                f"{type(action).__name__}.refusal returned {quote(reason)}. "
                "Return a sentence to refuse, or None to allow."
            )._suspecting(action)
        return reason

    def offered(self, seat: int) -> Iterator[tuple[Action, str | None]]:
        """Each action on offer, with its refusal."""
        flow = self._transaction.flow
        kinds = self._declaration.actions.values() if flow is None else flow.kinds_for(seat)
        for kind in () if self.why_not_now(seat) else kinds:
            # The default refusal only looks the action up in this same offer.
            is_its_own_proof = kind.refusal is Action.refusal
            for action in kind.offer(self._table, seat):
                yield action, None if is_its_own_proof else self.refusal(action, seat)

    def legal_actions(self, seat: int) -> list[Action]:
        legal: list[Action] = []
        if self.why_not_now(seat) is None:
            self._listing_for(seat).add_to(legal)
            if self._journal.beats is None:
                self._journal.listed = seat, tuple(legal)
        return legal

    def random_action(self, seat: int, chance: Chance) -> Action | None:
        """One of the legal actions, at less cost than listing them all."""
        return self._listing_for(seat).any_one(chance) if self.why_not_now(seat) is None else None

    # Changes that stand.

    def do(self, action: Action, seat: int, *, automatic: bool = False) -> None:
        """As `Table.do`. An `automatic` action is undone with the one before it."""
        listed, history = self._journal.listed, self._history
        if listed is None or listed[0] != seat or id(action) not in map(id, listed[1]):
            if reason := self.refusal(action, self.pieces.require_seat(seat)):
                raise RefusedError(reason)
            action = self._as_own(action)
        beats = self._transaction.run(action, seat)
        history.undone.clear()
        history.done.append(_new_tuple(Entry, (action, seat, automatic, beats)))
        if history.listeners:
            history.announce(beats)

    def commit(self, action: Action, seat: int) -> list[Beat]:
        """Do a legal action that will never be undone. It is recorded even if it raises."""
        try:
            return self.attempt(action, seat)
        finally:
            self._history.done.append(_new_tuple(Entry, (action, seat, False, ())))

    def improvise(self, change: Callable[[], None]) -> None:
        """Change the table outside its history, as only a scene may: it has no undo or record."""
        self._history.announce(self._transaction.run(change))

    def prepare(self, change: Callable[[], None]) -> None:
        """Add a step to the setup of a table that was just dealt. Only the displays run on it."""

        def step() -> None:
            change()
            self._transaction.events.clear()
            self.refresh_displays()

        origin = self._history.origin
        origin.beats = [*origin.beats, *self._transaction.run(step)]

    # Trials, which the history and its listeners never hear of. The caller takes them back.

    def attempt(self, action: Action, seat: int) -> list[Beat]:
        """Apply an action that is known to be legal, with its systems."""
        return self._transaction.run(self._as_own(action), seat)

    def attempt_change(self, change: Callable[[], None]) -> list[Beat]:
        return self._transaction.run(change)

    def revert(self, beats: Sequence[Beat]) -> None:
        self._journal.revert(beats)

    def reapply(self, beats: Iterable[Beat]) -> None:
        self._journal.apply(beats)

    # Within a change.

    def carry(
        self,
        cards: tuple[TableCard, ...],
        source: Pile,
        target: Pile,
        face_up: bool | None,
        motion: Motion,
    ) -> None:
        """Move cards of one pile with no checks, to be shown with this motion."""
        moving.carry(self._transaction, cards, source, target, face_up, motion)

    def write(self, entity: Entity, kind: type, value: object | None) -> None:
        """Set a component with no checks, or with None remove it."""
        entity._write(kind, value)

    def end_beat(self, motion: Motion) -> None:
        """Make one beat of the writes since the last."""
        self._transaction.end_beat(motion)

    def refresh_displays(self) -> None:
        for system in self._declaration.systems_for(is_watched=True)[Started]:
            if system in self._declaration.displays:
                system(self._table, Started())

    # The table as a whole.

    def finished(self, winners: Iterable[int]) -> Finished:
        """The event that tells of an end with these winners."""
        seats = tuple(winners)
        names = [self.pieces.seats[seat].get(Label, _NO_NAME).text.strip() for seat in seats]
        return Finished(seats, names)

    def keep_moves(self) -> None:
        """Have a simulation's table keep its beats after all, each with its `Moved`."""
        self._journal.remembers = True
        self._transaction.heard |= {Moved}

    def copy(self, *, is_watched: bool | None = None) -> Table:
        """An independent table in the same position. It can undo only what it does itself."""
        table, undo = self._table, self._history.undo_policy
        seed = self._transaction.luck.chance.seed
        is_watched = self._journal.is_watched if is_watched is None else is_watched
        copy = type(table)(table.game, table.options, table.seats, seed, undo, is_watched)
        copy._pieces.copy_from(self.pieces)
        copy._history.inherit(self._history)
        return copy

    def dispose(self) -> None:
        """Free a table that will not be used again, which spares the cycle collector."""
        table: Any = self._table
        self._journal.forget_derived()
        for store in self._journal.stores:
            store.clear()
        table.table = table._pieces = table._transaction = table._history = table._engine = None

    def _listing_for(self, seat: int) -> Listing:
        listing: Listing | None = self.cache.get(~seat)
        if listing is None:
            listing = Listing(self._table, seat)
            self.cache[~seat] = listing
        return listing

    def _as_own(self, action: Action) -> Action:
        """Check that the game has this action, and swap in its own class for a built-in one."""
        if type(action) in self._declaration.kinds:
            return action
        if not isinstance(action, Action):
            raise SetupError(f"{quote(action)} is not an action. Pass one, such as Draw().")
        own = self._declaration.actions.get(record_name(type(action)))
        if own is None or not issubclass(own, type(action)):
            name = type(action).__name__
            raise SetupError(
                f"{name} is not an action of {self._table.game.name!r}. Add it with @game.action."
            )._suspecting(action)
        return own(**vars(action))
