"""Running an action with all the rule systems that it sets off, or else none of it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import fields
from typing import TYPE_CHECKING, Any

from cardecs.components.roles import Private
from cardecs.components.seating import Intermission
from cardecs.components.structure import Contents
from cardecs.errors import RefusedError, SetupError
from cardecs.protocol.update import Motion
from cardecs.rules.actions import Action
from cardecs.rules.bookkeeping import TABLE
from cardecs.rules.callbacks import refuse_unrun
from cardecs.rules.entities import Pile, TableCard
from cardecs.rules.events import Acted, Event
from cardecs.rules.hiding import enter_hand, known_to, note_who_sees
from cardecs.rules.journal import Beat
from cardecs.rules.luck import Luck
from cardecs.rules.mixing import Mix, end_mix
from cardecs.rules.pieces import Pieces
from cardecs.rules.systems import System, Systems, endless_loop

if TYPE_CHECKING:
    from cardecs.rules.flow.runner import FlowRunner

_DEEPEST_CHAIN = 200
_MOST_SYSTEM_RUNS = 100_000
_new_tuple = tuple.__new__


class Transaction:
    """The change that is being made to a table, which verbs cut into beats. A table reuses one."""

    def __init__(self, pieces: Pieces, luck: Luck, systems: Systems) -> None:
        self.journal, self.pieces, self.luck = pieces.journal, pieces, luck
        self.heard = systems.heard
        """The kinds of event that are made even when nobody watches."""
        self.seen_by_all = known_to((1 << len(pieces.seats)) - 1)
        self.actor = 0
        self.allowed: Action | None = None
        """The action being applied, which is known to be legal."""
        self.mix: Mix | None = None
        self.flow: FlowRunner | None = None
        self.events: list[Event] = []
        """Those that the systems have yet to run on."""
        self.exposed: list[TableCard] = []
        """The cards that this beat may have put in someone's sight."""
        self._systems = systems
        self._system_runs = 0

    def run(self, change: Action | Callable[[], None], seat: int | None = None) -> list[Beat]:
        """Apply a seat's legal action, or with no seat call a function, and run the systems."""
        journal, flow = self.journal, self.flow
        if journal.beats is not None:
            raise SetupError(
                "An action was started inside another. "
                "Within a rule, use the table's verbs, or action.apply(table, seat)."
            )
        beats: list[Beat] = []
        journal.beats, journal.listed, self._system_runs = beats, None, 0
        self.luck.was_taken = False
        try:
            action: Any = change
            if seat is None:
                action()
            else:
                self.actor, self.allowed = seat, action
                if flow is not None:
                    flow.begin(action, seat)
                if Intermission in self.pieces.table._store:
                    journal.write(TABLE, Intermission, None)
                if (result := action.apply(self.pieces.table, seat)) is not None:
                    refuse_unrun(result, action)
                self.allowed = None
            self.run_systems()
            if flow is not None and seat is not None:
                flow.go_on()
                self.actor = seat
            if seat is not None and self.is_news(Acted):
                self.end_beat("none", Acted(action, seat))
                self._run_systems(())
            if flow is not None:
                flow.go_on_if_told()
            if self.exposed:
                self.end_beat("none")
            if journal.pending:
                beats.append(_new_tuple(Beat, ("none", journal.pending, None)))
                journal.pending = []
        except BaseException as error:
            self.events.clear()
            self.exposed.clear()
            journal.revert([*beats, Beat("none", journal.pending)])
            journal.pending, self.allowed, self.mix = [], None, None
            if isinstance(error, RefusedError):
                late = f"A rule refused an action that was already allowed ({error}) "
                mend = "Give the reason in the action's refusal method instead."
                raise SetupError(late + mend).with_traceback(error.__traceback__) from None
            raise
        finally:
            journal.beats = None
            if flow is not None:
                flow.reset()
        return beats

    def run_systems(self) -> None:
        """On every event so far."""
        self.end_mix()
        if self.events:
            self._run_systems(())

    def end_beat(self, motion: Motion, event: Event | None = None) -> None:
        journal = self.journal
        beats = journal.require_open()
        if self.exposed:
            note_who_sees(self.exposed, self.pieces.piles, self.seen_by_all)
            self.exposed.clear()
        if event is not None:
            self.events.append(event)
        elif not journal.pending or not journal.is_watched:
            # With nobody to see them apart, these changes may as well join the next.
            return
        if journal.remembers:
            # Beat(...) would cost a third as much again as the rest of this.
            beats.append(_new_tuple(Beat, (motion, journal.pending, event)))
            journal.pending = []

    def end_mix(self) -> None:
        if self.mix is not None:
            end_mix(self)

    def is_news(self, kind: type[Event]) -> bool:
        """Whether a player or a system would notice such an event."""
        return self.journal.is_watched or kind in self.heard

    def is_pointed_at(self, cards: tuple[TableCard, ...], hand: Pile) -> bool:
        """Whether another seat chose this card of a hand by its place, which all can then see."""
        action: Any = self.allowed
        if action is None or len(cards) != 1 or hand.owner == self.actor:
            return False
        return cards[0].ref in [getattr(action, field.name) for field in fields(action)]

    def note_new_holder(self, pile: Pile) -> None:
        """For a pile whose `Owner` or `Private` has just changed."""
        self.exposed += pile._store[Contents]
        if pile and Private in pile._store:
            enter_hand(pile, (), pile.cards)

    def _run_systems(self, chain: tuple[System, ...]) -> None:
        """Depth first: all that one system sets off is done before the next system runs."""
        events, self.events = self.events, []
        for event in events:
            for system in self._systems[type(event)]:
                if (result := system(self.pieces.table, event)) is not None:
                    refuse_unrun(result, system)
                self.end_mix()
                if self.events:
                    self._system_runs += 1
                    if len(chain) > _DEEPEST_CHAIN or self._system_runs > _MOST_SYSTEM_RUNS:
                        raise endless_loop((*chain, system))
                    self._run_systems((*chain, system))
