"""One viewer's side of a match: what they are sent, and the seats that they may act for."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from cardecs.authoring.faults import authors_fault
from cardecs.components.seating import Intermission
from cardecs.errors import InputError, RefusedError
from cardecs.match.answering import answer
from cardecs.match.feeds import feed_for
from cardecs.match.hints import Hints
from cardecs.match.narration import Narrator
from cardecs.match.offers import Offers
from cardecs.match.opening import opening_for
from cardecs.match.prompting import Prompter
from cardecs.protocol.messages import Activity, Answer, Message, Notice, Prompt, Reach
from cardecs.protocol.names import NO_SEAT
from cardecs.protocol.requests import Presence, Request
from cardecs.rules.engine import engine_of
from cardecs.rules.journal import Beat
from cardecs.rules.viewer import names_at

if TYPE_CHECKING:
    from cardecs.match.match import Match

_NEVER_SAID = Presence()
_CURTAINED = "The cards are hidden until the next player is ready."


class Channel:
    """A `Connection` to a match. People may share one, behind a curtain or with open hands."""

    def __init__(self, match: Match, seats: Sequence[int] | None, after: int) -> None:
        self.match = match
        self.presence = _NEVER_SAID
        self.prompter = Prompter(self, after)
        self._wanted = seats
        self._outbox: list[Message] = []
        self._seat: int | None = None
        self._narrators: dict[int, Narrator] = {}
        self._has_curtain, self.is_behind = False, True
        self._activity = Activity()
        self._stood_in_for: set[int] = set()
        self._options: object = None
        self.sit()

    def send(self, request: Request) -> None:
        """An error in the rules is raised to the host, once the request has its answer."""
        try:
            reply = answer(self, request)
        except (RefusedError, InputError) as error:
            reply = Answer(request.id, str(error))
            if isinstance(error, InputError) and authors_fault(error):
                self._outbox.append(reply)
                raise
        except BaseException:
            self._outbox.append(Answer(request.id, "A rule failed. The table is as it was."))
            raise
        if reply is not None:
            self.post(reply)

    def receive(self) -> list[Message]:
        self.catch_up()
        messages, self._outbox = self._outbox, []
        return messages

    def close(self) -> None:
        self.stand_up()
        self.match.channels.remove(self)

    def forget_presence(self) -> None:
        """Wait no longer for this viewer, until they next say how they stand."""
        self.presence = _NEVER_SAID

    def post(self, message: Message) -> None:
        """Send it after all that has happened so far."""
        try:
            self.catch_up()
        finally:
            self._outbox.append(message)

    def catch_up(self) -> Prompt:
        """Put in the outbox all that has changed, and return the prompt that is now in force."""
        match = self.match
        if self.feed.has_news:
            self._outbox += self.feed.take()
        if self.is_behind or match.table.options is not self._options:
            self.is_behind, self._options = False, match.table.options
            try:
                self._outbox.append(self.prompter.next_prompt())
            except BaseException:
                match.is_halted = True
                self._outbox.append(self.prompter.halted_prompt())
                raise
            self._announce_a_stand_in()
        if (now := self._activity_now()) != self._activity:
            self._outbox.append(now)
            self._activity = now
        return self.prompter.prompt

    @property
    def has_news(self) -> bool:
        return bool(self._outbox) or self.is_behind or self._activity_now() != self._activity

    @property
    def has_applied(self) -> bool:
        """Whether the player's screen has caught up with the table, though cards may be moving."""
        is_current = not self.is_behind and self.presence.applied >= self.prompter.prompt.revision
        return is_current or self.presence is _NEVER_SAID

    @property
    def is_still(self) -> bool:
        return (self.presence.is_still or self.presence is _NEVER_SAID) and self.has_applied

    @property
    def seat(self) -> int | None:
        """The seat for which requests act. With open hands, that follows the turn."""
        if len(self.seats) > 1 and not self._has_curtain and self._person_to_move is not None:
            self._seat = self._person_to_move
        return None if self._seat is None else self.match.played_by(self._seat)

    @property
    def playing(self) -> Sequence[int]:
        """The viewer's seats, and then those for which they stand in."""
        return self._with_stand_ins(self.seats)

    @property
    def eyes(self) -> Sequence[int]:
        """The seats whose cards and handles are on show."""
        return self._with_stand_ins(self._own_eyes)

    @property
    def _own_eyes(self) -> Sequence[int]:
        if not self._has_curtain:
            return self.seats
        return () if self.is_curtained or self._seat is None else (self._seat,)

    @property
    def why_not(self) -> str | None:
        """Why the viewer may make no action at all, if that is so."""
        if (seat := self.seat) is None:
            return "You are watching, and have no seat."
        if self.is_curtained and not self.match.table.over:
            return _CURTAINED
        return engine_of(self.match.table).why_not_now(seat)

    @property
    def next_person(self) -> int | None:
        """The person who must be handed the screen before play can go on."""
        if not self._has_curtain:
            return None
        person = self._person_to_move
        return person if self.is_curtained or person != self._seat else None

    @cached_property
    def offers(self) -> Offers:
        is_idle = self.seat is None or self.is_curtained
        return Offers(
            self.match.table, self.seat or 0, self.why_not if is_idle else None, self.eyes
        )

    def require_seat(self) -> int:
        """The seat, unless the viewer has none or the curtain is drawn."""
        if self.seat is None or self.is_curtained:
            raise RefusedError(self.why_not)
        return self.seat

    def draw_curtain(self) -> None:
        """Hide every hand, and turn the table to the next person."""
        if (person := self.next_person) is not None:
            self._close_view()
            self._open(curtain_for=person)

    def hand_over(self) -> None:
        """Show the next person their own view."""
        if (person := self.next_person) is not None:
            self._close_view()
            self._seat = person
            self._open()

    def take_news(self) -> list[str]:
        """Each person's news waits until they have the screen. The first call begins it."""
        match = self.match
        if not self._narrators:
            self._narrators = {
                seat: Narrator(match.table, seat, match.names) for seat in self.seats or [NO_SEAT]
            }
        if not self.seats:
            return self._narrators[NO_SEAT].take()
        news = {seat: self._narrators[seat].take() for seat in self._own_eyes}
        return next((news[seat] for seat in news if match.played_by(seat) == self.seat), [])

    def see_reach(self, cards: Sequence[int], pile: str) -> None:
        """`cards` are entities, which a rival threw in vain."""
        by_entity = engine_of(self.match.table).pieces.cards
        self.post(Reach(tuple(self.offers.handle_of(by_entity[card]) for card in cards), pile))

    def sit(self) -> None:
        """Take up the match's new table."""
        match, wanted = self.match, self._wanted
        self.seats = tuple(seat for seat in match.people if wanted is None or seat in wanted)
        self._seat = self.seats[0] if self.seats else None
        self._has_curtain = len(self.seats) > 1 and not match.open_hands
        self._forget_position()
        if self._has_curtain:
            first = self._person_to_move
            self._open(curtain_for=self._seat if first is None else first, show_deal=True)
        else:
            self._open(show_deal=True)

    def stand_up(self) -> None:
        self._close_view()
        while self._narrators:
            self._narrators.popitem()[1].close()

    def _announce_a_stand_in(self) -> None:
        before, self._stood_in_for = self._stood_in_for, {*self.eyes} - {*self.seats}
        for seat in sorted(self._stood_in_for - before):
            name = names_at(self.match.table, self.match.names)[seat]
            self._outbox.append(Notice(f"You play this hand for {name}."))

    def _with_stand_ins(self, seats: Sequence[int]) -> tuple[int, ...]:
        return tuple(dict.fromkeys([*seats, *map(self.match.played_by, seats)]))

    def _activity_now(self) -> Activity:
        clocks = self.match.clocks
        return Activity(clocks.race, clocks.thinking, *self.hints.findings(), self.match.seeking)

    def _close_view(self) -> None:
        self.hints.close()
        self.prompter.close()
        self.feed.close()
        self.match.history.unsubscribe(self._on_change)

    @cached_property
    def _person_to_move(self) -> int | None:
        """With no turn or in an intermission, whoever has the screen keeps it if they can act."""
        table, played_by = self.match.table, self.match.played_by
        if table.over or (table.turn is not None and not table.get(Intermission)):
            people = () if table.over else self.seats
            return next((p for p in people if table.turn in (p, played_by(p))), None)
        order = sorted(self.seats, key=lambda seat: (seat - (self._seat or 0)) % table.seats)
        return next((person for person in order if table.legal_actions(played_by(person))), None)

    def _open(self, *, curtain_for: int | None = None, show_deal: bool = False) -> None:
        table = self.match.table
        self.is_curtained = curtain_for is not None
        seats = self._own_eyes if curtain_for is None else [curtain_for]
        self.feed = feed_for(
            table,
            seats,
            names=self.match.names,
            curtained=self.is_curtained,
            show_deal=show_deal,
            eyes=lambda: self.eyes,
        )
        self.hints = Hints(self)
        self.prompter.open()
        self._activity, self._options = Activity(), table.options
        self._forget_position()
        self.match.history.subscribe(self._on_change)
        self._outbox.append(opening_for(self))

    def _on_change(self, beat: Beat, undoing: bool) -> None:
        self._forget_position()
        self.hints.note_change()

    def _forget_position(self) -> None:
        self.is_behind = True
        for name in ("offers", "_person_to_move"):
            vars(self).pop(name, None)
