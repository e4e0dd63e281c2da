"""Asking for several cards. A person picks them at once, and a bot one at a time."""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from cardecs._util.text import counted, listed, quote
from cardecs.components.secrecy import secret
from cardecs.errors import InputError, RefusedError, SetupError
from cardecs.rules.actions import Action
from cardecs.rules.entities import Pile, TableCard, components_of
from cardecs.rules.flow.frame import Frame
from cardecs.rules.flow.questions import (
    Question,
    Refusal,
    Source,
    asked,
    cards_in,
    judged,
    pile_called,
)
from cardecs.rules.flow.steps import (
    Parts,
    Varying,
    number_of,
    value_of,
)
from cardecs.rules.gestures import Gesture, Pick, PickAny

if TYPE_CHECKING:
    from cardecs.rules.table import Table

_ENOUGH_SETS = 4_096
"""Once there is a way on, no larger size of set is begun that would take the search past this."""
_MOST_SETS_TRIED = 70_000


@secret
@dataclass(frozen=True, slots=True)
class Selected:
    """On a seat: the cards that it has named so far, in answering a card at a time."""

    cards: tuple[str, ...]


class CardsQuestion(Question):
    _source: Source
    _least: Varying[int]
    _most: Varying[int] | None
    _where: Refusal | None
    _to: Varying[str | Pile] | None
    _button: str
    _answers: Varying[Iterable[Sequence[TableCard]]] | None

    def _next(self, table: Table, frame: Frame) -> Parts:
        parts = super()._next(table, frame)
        if not (parts or frame.count or self._refusal(table, frame.seat or 0, [])):
            self._answered(table, frame.seat or 0, [])
        return parts

    def _can_answer(self, table: Table, seat: int) -> bool:
        return next(self._onward(table, seat, []), None) is not None

    def _is_answered_unseen(self) -> bool:
        return self._to is None

    def _candidates(self, table: Table, seat: int) -> list[TableCard]:
        cards = cards_in(self._source, table, seat)
        return [card for card in cards if judged(self._where, table, seat, card) is None]

    def _bounds(self, table: Table, seat: int, available: int) -> tuple[int, int]:
        bounds = self._least, available if self._most is None else self._most
        least, most = [number_of(each, "A count of cards", table, seat) for each in bounds]
        most = max(0, min(most, available))
        return max(0, min(least, most)), most

    def _names(self, table: Table, seat: int) -> dict[TableCard, str]:
        """A card goes by its code, unless it is hidden or differs from a twin."""
        cards = cards_in(self._source, table, seat)
        seen = [card for card in cards if card.is_seen_by(seat)]
        counts = Counter(card.code for card in seen)
        twins = (card for card in seen if counts[card.code] > 1)
        kinds = Counter(code for code, _ in {(card.code, _likeness(card)) for card in twins})
        plain = {card for card in seen if kinds[card.code] < 2}
        return {card: card.code if card in plain else card.ref for card in cards}

    def _meant(self, table: Table, seat: int, names: Iterable[str]) -> list[TableCard] | str:
        """The cards that these names mean, as they lie, or why they cannot be picked."""
        cards = cards_in(self._source, table, seat)
        left = list(cards)
        # Refs first, or a code might take the twin that one points at.
        for name in sorted(names, key=lambda name: "#" not in name):
            if "#" in name:
                found = [card for card in left if card.ref == name]
            else:
                code = table._pieces.spellings.card(name).code
                found = [card for card in left if card.is_seen_by(seat) and card.code == code]
            if not found:
                return "That is not a card that you can pick."
            if reason := judged(self._where, table, seat, found[0]):
                return reason
            left.remove(found[0])
        return [card for card in cards if card not in left]

    def _why_not(self, table: Table, seat: int, cards: list[TableCard]) -> str | None:
        least, most = self._bounds(table, seat, len(self._candidates(table, seat)))
        if least <= len(cards) <= most:
            return self._refusal(table, seat, cards)
        return f"Pick {f'{least} to ' * (least < most)}{counted(most, 'card')}."

    def _onward(self, table: Table, seat: int, picked: list[TableCard]) -> Iterator[TableCard]:
        """Each card that, added to these, can still be made into an answer."""
        candidates = self._candidates(table, seat)
        least, most = self._bounds(table, seat, len(candidates))
        rest = [card for card in candidates if card not in picked]
        if self._answers is not None:
            yield from self._onward_by_list(table, seat, picked, rest)
            return
        if self._rule is None:
            yield from rest if len(picked) < most else ()
            return
        unproven, tried = set(rest), 0
        for size in range(max(1, least - len(picked)), most - len(picked) + 1):
            # A card that is in no answer would have every subset tried.
            if tried + math.comb(len(rest), size) > _ENOUGH_SETS and (
                len(unproven) < len(rest) or (picked and not self._why_not(table, seat, picked))
            ):
                return
            for more in itertools.combinations(rest, size):
                if not unproven:
                    return
                if (tried := tried + 1) > _MOST_SETS_TRIED:
                    if not self._why_not(table, seat, picked):
                        return
                    raise SetupError(
                        f"The rule of {self!r} was tried on {_MOST_SETS_TRIED:,} sets of cards. "
                        "Narrow the question with most=, where= or answers=."
                    )._suspecting(self._rule)
                if not unproven.isdisjoint(more):
                    whole = [card for card in candidates if card in picked or card in more]
                    if self._refusal(table, seat, whole) is None:
                        yield from (card for card in more if card in unproven)
                        unproven.difference_update(more)

    def _onward_by_list(
        self, table: Table, seat: int, picked: list[TableCard], rest: list[TableCard]
    ) -> Iterator[TableCard]:
        """Twins go by one name, so either may stand for the other in a listed answer."""
        so_far, wanted = Counter(card.code for card in picked), set[str]()
        for answer in value_of(self._answers, table, seat) or ():
            whole = Counter(card.code for card in answer)
            more = (whole - so_far).keys()
            if so_far <= whole and more - wanted and not self._why_not(table, seat, list(answer)):
                wanted |= more
        return (card for card in rest if card.code in wanted)

    def _answered(self, table: Table, seat: int, answer: Any) -> None:
        table.seat(seat).remove(Selected)
        if self._to is not None:
            table.move(answer, pile_called(self._to, table, seat))
        super()._answered(table, seat, answer)

    def _takes_one(self, table: Table, seat: int) -> bool:
        return self._bounds(table, seat, len(self._candidates(table, seat))) == (1, 1)


def _likeness(card: TableCard) -> str:
    own = (c for c in components_of(card) if not type(c).__module__.startswith("cardecs.rules"))
    return repr(sorted(map(repr, own)))


_NOT_PICKING = "No cards are being asked for."


@dataclass(frozen=True)
class PickCards(Action):
    """Answer `Ask.cards` with these cards, in any order. A record calls it "pick"."""

    cards: tuple[str, ...]

    _record_name = "pick"

    def __post_init__(self) -> None:
        if isinstance(self.cards, str) or not all(isinstance(name, str) for name in self.cards):
            raise InputError(f"{quote(self.cards)} cannot be picked. List codes, as in ['QS'].")
        object.__setattr__(self, "cards", tuple(sorted(self.cards)))

    @classmethod
    def offer(cls, table: Table, seat: int) -> list[Self]:
        for question in asked(table, seat, CardsQuestion):
            if question._takes_one(table, seat):
                return [
                    cls((name,)) for name in dict.fromkeys(question._names(table, seat).values())
                ]
            if question._answers is not None and question._why_not(table, seat, []):
                # It is refused, and keeps the question open: a tap must not sometimes play a card.
                return [cls(())]
        return []

    def refusal(self, table: Table, seat: int) -> str | None:
        for question in asked(table, seat, CardsQuestion):
            cards = question._meant(table, seat, self.cards)
            return cards if isinstance(cards, str) else question._why_not(table, seat, cards)
        return _NOT_PICKING

    def apply(self, table: Table, seat: int) -> None:
        (question,) = asked(table, seat, CardsQuestion)
        question._answered(table, seat, question._meant(table, seat, self.cards))

    def gesture(self, table: Table, seat: int) -> Gesture:
        (question,) = asked(table, seat, CardsQuestion)
        if isinstance(cards := question._meant(table, seat, self.cards), str):
            raise RefusedError(cards)
        return Pick(tuple(cards), question._button)

    def wording(self, table: Table, seat: int) -> str:
        (question,) = asked(table, seat, CardsQuestion)
        cards = question._meant(table, seat, self.cards)
        assert not isinstance(cards, str)
        verb = "Pick" if question._button == "Done" else question._button
        if not all(card.is_seen_by(seat) for card in cards):
            return f"{verb} {counted(len(cards), 'card')}"
        return f"{verb} {listed(f'the {card.spoken}' for card in cards) or 'no cards'}"


@dataclass(frozen=True)
class Select(Action):
    """Answer `Ask.cards` a card at a time, as bots do: add this one, or with None stop.

    The answer is also complete once it can hold no more.
    """

    card: str | None = None

    @classmethod
    def offer(cls, table: Table, seat: int) -> list[Self]:
        for question in asked(table, seat, CardsQuestion):
            if not question._takes_one(table, seat):
                picked, names = _so_far(question, table, seat), question._names(table, seat)
                onward = set(question._onward(table, seat, picked))
                more = dict.fromkeys(name for card, name in names.items() if card in onward)
                can_stop = question._why_not(table, seat, picked) is None
                return [*map(cls, more), *[cls()] * can_stop]
        return []

    def apply(self, table: Table, seat: int) -> None:
        (question,) = asked(table, seat, CardsQuestion)
        if (whole := self.completes(table, seat)) is not None:
            whole.apply(table, seat)
        else:
            table.seat(seat).set(Selected(self._with(question, table, seat)))
            table._transaction.flow.keep_waiting()  # type: ignore[union-attr]

    def completes(self, table: Table, seat: int) -> PickCards | None:
        """The whole answer, if this is its last part."""
        (question,) = asked(table, seat, CardsQuestion)
        names = self._with(question, table, seat)
        _, most = question._bounds(table, seat, len(question._candidates(table, seat)))
        return PickCards(names) if self.card is None or len(names) >= most else None

    def gesture(self, table: Table, seat: int) -> tuple[Gesture, ...]:
        return ()

    def wording(self, table: Table, seat: int) -> str:
        return "Pick no more" if self.card is None else super().wording(table, seat)

    def _with(self, question: CardsQuestion, table: Table, seat: int) -> tuple[str, ...]:
        names = question._names(table, seat)
        so_far = [names[card] for card in _so_far(question, table, seat)]
        return tuple(sorted(so_far if self.card is None else [*so_far, self.card]))


def _so_far(question: CardsQuestion, table: Table, seat: int) -> list[TableCard]:
    selected = table.seat(seat).get(Selected)
    cards = [] if selected is None else question._meant(table, seat, selected.cards)
    # Another seat may have taken one of them meanwhile.
    return [] if isinstance(cards, str) else cards


def open_pick(table: Table, seat: int) -> PickAny:
    """How a person answers the question that bots are offered a card at a time."""
    (question,) = asked(table, seat, CardsQuestion)
    cards = tuple(question._candidates(table, seat))
    least, most = question._bounds(table, seat, len(cards))
    return PickAny(cards, question._button, least=least, most=most)


def pick_of(cards: Sequence[TableCard], seat: int) -> PickCards:
    """The action that picks these very cards."""
    twins = {card for card in cards if card.table._pieces.with_code(card.code)[1:]}
    return PickCards(
        tuple(c.code if c.is_seen_by(seat) and c not in twins else c.ref for c in cards)
    )


CardsQuestion._awaits = (PickCards, Select)
