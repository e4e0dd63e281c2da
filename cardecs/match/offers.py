"""What a seat could do now, and what the rules make of a card that is lifted, dropped or tapped."""

import contextlib
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from cardecs.ai.hints.progress import Judge
from cardecs.errors import RefusedError
from cardecs.protocol.offers import Lift
from cardecs.rules.actions import Action, gestures_of, record_name
from cardecs.rules.declaration import declaration_of
from cardecs.rules.engine import engine_of
from cardecs.rules.entities import Pile, TableCard, store_of
from cardecs.rules.flow.picking import PickCards, Select, open_pick
from cardecs.rules.gestures import After, Aim, Drag, Gesture, Pick, Tap
from cardecs.rules.hiding import handle_of
from cardecs.rules.moves import kind_of_move, lifted_with, move_of
from cardecs.rules.pile_rules import Accepts, Gives
from cardecs.rules.table import Table

OPEN_PICK = PickCards(())
"""Stands for every answer to a question for cards."""
_NOT_THERE = "That card cannot go there."


class Offer(NamedTuple):
    action: Action
    gesture: Gesture
    refusal: str | None


class Offers:
    """Good for one position. A method answers with an action, or with the reason there is none."""

    def __init__(
        self,
        table: Table,
        seat: int,
        why_none: str | None = None,
        eyes: Container[int] | None = None,
    ) -> None:
        self.eyes = (seat,) if eyes is None else eyes
        """The seats whose handles the screen shows."""
        self._table = table
        self._seat = seat
        self._why_not_now = why_none or engine_of(table).why_not_now(seat)
        self._offers: list[Offer] = []
        for action, refusal in () if why_none else engine_of(table).offered(seat):
            if isinstance(action, Select | PickCards):
                if not any(offer.action == OPEN_PICK for offer in self._offers):
                    self._offers.append(Offer(OPEN_PICK, open_pick(table, seat), None))
                continue
            with contextlib.suppress(RefusedError):
                gestures = gestures_of(action, table, seat)
                self._offers += [Offer(action, gesture, refusal) for gesture in gestures]
        self.in_order = list(self._offers)
        self._offers.sort(key=lambda offer: offer.refusal is not None)
        self.timed = {
            offer.action: offer.gesture.seconds
            for offer in self._offers
            if isinstance(offer.gesture, After) and offer.refusal is None
        }
        """The legal actions that a wait makes, with its seconds."""

    def __iter__(self) -> Iterator[Offer]:
        return iter(self._offers)

    @property
    def seat(self) -> int:
        return self._seat

    @cached_property
    def _cards(self) -> dict[int, TableCard]:
        return {self.handle_of(card): card for pile in self._table.piles() for card in pile}

    def handle_of(self, card: TableCard) -> int:
        return handle_of(card, self.eyes)

    def card(self, handle: int) -> TableCard:
        return self._cards[handle]

    def has_card(self, handle: int) -> bool:
        return handle in self._cards

    def lift(self, handle: int) -> Lift | str:
        card = self._cards[handle]
        if self._why_not_now:
            return self._why_not_now
        drags = [drag for drag, offer in self._drags(card) if offer.refusal is None]
        cards = drags[0].cards if drags else lifted_with(card, self._seat)
        if isinstance(cards, str):
            return self._games_refusal(card) or cards
        return Lift(tuple(map(self.handle_of, cards)), tuple(drag.to.name for drag in drags))

    def drop(self, handle: int, pile: str) -> Action | str:
        card, target = self._cards[handle], self._table[pile]
        answer = _answer([offer for drag, offer in self._drags(card) if drag.to is target])
        if answer is None and self._has_own_way_out(card.pile):
            lift = self.lift(handle)
            return lift if isinstance(lift, str) else _NOT_THERE
        if answer is None and self._has_own_way_in(target):
            return self._why_not_now or _NOT_THERE
        kind = kind_of_move(card.pile)
        if not issubclass(declaration_of(self._table.game).actions[record_name(kind)], kind):
            return answer or _NOT_THERE
        move = move_of(kind, card, target, self._seat)
        return answer or self._table.refusal(move, self._seat) or move

    def best_move(self, handle: int, favourite: Action | None) -> Action | str:
        """The card's best place. Among equals, the next along, so that taps visit each in turn."""
        card, lift = self._cards[handle], self.lift(handle)
        if isinstance(lift, str):
            return lift
        moves = {offer.action: drag for drag, offer in self._drags(card) if offer.refusal is None}
        if not moves:
            return self.why_stuck(handle)
        if favourite is not None and favourite in moves:
            return favourite
        judge, piles = Judge(self._table, self._seat), self._table.piles()
        here = piles.index(card.pile)
        return max(
            moves,
            key=lambda move: (
                judge.gain_from(move),
                -((piles.index(moves[move].to) - here) % len(piles)),
            ),
        )

    def why_stuck(self, handle: int) -> str:
        """For a card with no legal move: the game's refusal, or else one that every pile gives."""
        card, seat = self._cards[handle], self._seat
        if refusal := self._games_refusal(card):
            return refusal
        answers = {
            self.drop(handle, pile.name)
            for pile in self._table.piles()
            if pile is not card.pile and pile.owner in (None, seat) and Accepts in store_of(pile)
        }
        if len(answers) == 1 and isinstance(reason := answers.pop(), str):
            return reason
        return f"{self._name_of(card)} has nowhere to go."

    def why_not_move(self, handle: int, pile: str | None) -> str | None:
        """Why the card cannot go to the pile, or else anywhere. None if it can."""
        if isinstance(lift := self.lift(handle), str):
            return lift
        if pile is None:
            return None if lift.targets else self.why_stuck(handle)
        return answer if isinstance(answer := self.drop(handle, pile), str) else None

    def _games_refusal(self, card: TableCard) -> str | None:
        """Why the game's own actions do not play this card, if they play from its pile."""
        if refused := [(drag, o.refusal) for drag, o in self._drags(card) if o.refusal]:
            return telling(refused, self._seat)
        if self._has_own_way_out(card.pile):
            return f"{self._name_of(card)} cannot be played now."
        flow = self._table._transaction.flow
        if flow is not None and card.pile.get(Gives) is None:
            question = flow.question_for(self._seat)
            return f"{self._name_of(card)} cannot be played now. {question}".strip()
        return None

    def _has_own_way_out(self, pile: Pile) -> bool:
        """Whether cards leave it with no `Gives`, so that a Move's refusal would mislead."""
        played = (card for offer in self._offers for card in _cards_played_by(offer.gesture))
        return pile.get(Gives) is None and any(card.pile is pile for card in played)

    def _has_own_way_in(self, pile: Pile) -> bool:
        targets = (o.gesture.to for o in self._offers if isinstance(o.gesture, Drag))
        return pile.get(Accepts) is None and pile in targets

    def _name_of(self, card: TableCard) -> str:
        return f"The {card.spoken}" if card.is_seen_by(self._seat) else "That card"

    def _drags(self, card: TableCard) -> list[tuple[Drag, Offer]]:
        return [
            (offer.gesture, offer)
            for offer in self._offers
            if isinstance(offer.gesture, Drag) and offer.gesture.cards[0] is card
        ]


def telling(refused: Sequence[tuple[Drag | None, str]], seat: int) -> str:
    """The commonest reason. That a pile is another seat's is seldom what the player got wrong."""
    likely = [why for drag, why in refused if drag is None or drag.to.owner in (None, seat)]
    return Counter(likely or [why for _, why in refused]).most_common(1)[0][0]


def _cards_played_by(gesture: Gesture) -> Sequence[TableCard]:
    if isinstance(gesture, Drag | Pick):
        return gesture.cards
    if isinstance(gesture, Tap) and isinstance(gesture.target, TableCard):
        return (gesture.target,)
    return (gesture.card,) if isinstance(gesture, Aim) else ()


def _answer(offers: list[Offer]) -> Action | str | None:
    return (offers[0].refusal or offers[0].action) if offers else None
