"""Asking for one card, which is played by a tap or a drag."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import TYPE_CHECKING, Self, cast

from cardecs._util.text import listed
from cardecs.rules import moves
from cardecs.rules.entities import Pile, TableCard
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
    Varying,
    value_of,
)
from cardecs.rules.gestures import Drag

if TYPE_CHECKING:
    from cardecs.rules.table import Table


class PlayQuestion(Question):
    _source: Source
    _to: Varying[str | Pile]
    _face_up: bool | None
    _if_able: Varying[Iterable[Refusal]]
    _before: Callable[..., object] | None

    def _can_answer(self, table: Table, seat: int) -> bool:
        cards = cards_in(self._source, table, seat)
        if self._rule is None:
            return bool(cards)
        return any(judged(self._rule, table, seat, card) is None for card in cards)

    def _refusal(self, table: Table, seat: int, answer: object) -> str | None:
        if (reason := judged(self._rule, table, seat, answer)) or not self._if_able:
            return reason
        for rule, allowed in self._narrowing(table, seat):
            if answer not in allowed:
                return judged(rule, table, seat, answer)
        return None

    def _playable(self, table: Table, seat: int) -> list[TableCard]:
        return self._narrowing(table, seat)[-1][1]

    def _narrowing(self, table: Table, seat: int) -> list[tuple[Refusal | None, list[TableCard]]]:
        """Each rule that is in force, with the cards that it leaves."""
        cards, player = cards_in(self._source, table, seat), table.seat(seat)
        if self._rule is not None:
            cards = [card for card in cards if judged(self._rule, table, seat, card) is None]
        stages = [(self._rule, cards)]
        for rule in value_of(self._if_able, table, seat) if len(cards) > 1 else ():
            if allowed := [card for card in cards if rule(table, player, card) is None]:
                stages.append((rule, cards := allowed))
        return stages


@functools.lru_cache(maxsize=4096)
def _by_code(kind: type[Play], code: str) -> Play:
    return kind(code)


_fields = attrgetter("card", "to", "source", "depth")


@dataclass(frozen=True, eq=False)
class Play(moves.Play):
    """The built-in `Play`, which in a game with a flow also answers `Ask.play`."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, moves.Play) and _fields(self) == _fields(other)

    def __hash__(self) -> int:
        return moves.Play.__hash__(self)

    @classmethod
    def offer(cls, table: Table, seat: int) -> list[Self]:
        if not (questions := asked(table, seat, PlayQuestion)):
            return super().offer(table, seat)
        return [
            cls._to(question, card, seat, is_alone=len(questions) == 1)
            for question in questions
            for card in cards_in(question._source, table, seat)
        ]

    @classmethod
    def _legal(cls, table: Table, seat: int) -> list[Self]:
        """Those on offer that are not refused, for the price of one refusal."""
        if len(questions := asked(table, seat, PlayQuestion)) != 1:
            return [play for play in cls.offer(table, seat) if play.refusal(table, seat) is None]
        cards = questions[0]._playable(table, seat)
        return [cls._to(questions[0], card, seat, is_alone=True) for card in cards]

    @classmethod
    def _to(cls, question: PlayQuestion, card: TableCard, seat: int, *, is_alone: bool) -> Self:
        table, code = card.table, card.code
        if is_alone and len(table._pieces.by_code[code]) == 1 and card.is_seen_by(seat):
            return cast("Self", _by_code(cls, code))  # type: ignore[arg-type]
        play = cls._naming(card, pile_called(question._to, table, seat), seat)
        return replace(play, to=None) if is_alone else play

    def apply(self, table: Table, seat: int) -> None:
        if not (questions := asked(table, seat, PlayQuestion)):
            return super().apply(table, seat)
        if len(questions) == 1 and len(meant := table._pieces.with_code(self.card or "")) == 1:
            question, card = questions[0], meant[0]
            target = pile_called(question._to, table, seat)
        else:
            question, drag = self._answering(table, seat)[0][:2]
            card, target = drag.cards[0], drag.to
        if question._before is not None:
            question._before(table, table.seat(seat), card)
        table.move(card, target, face_up=question._face_up)
        return question._answered(table, seat, card)

    def gesture(self, table: Table, seat: int) -> Drag:
        return self._drag(table, seat) or super().gesture(table, seat)

    def wording(self, table: Table, seat: int) -> str:
        if (drag := self._drag(table, seat)) is None:
            return super().wording(table, seat)
        card, to = drag.cards[0], drag.to
        what = f"the {card.spoken}" if card.is_seen_by(seat) else f"a card of the {card.pile.group}"
        if to.owner == seat and card.pile.owner is None and not card.is_seen_by(seat):
            return f"Draw from the {card.pile.group}"
        if to.owner == seat and card.pile.owner != seat:
            return f"Take {what}"
        if to.group == "discard":
            return f"Discard {what}"
        return f"Play {what}" + f" to the {to.group}" * bool(self.to)

    def _plan(self, table: Table, seat: int) -> Drag | str:
        if not asked(table, seat, PlayQuestion):
            return super()._plan(table, seat)
        if not (found := self._answering(table, seat)):
            return "That is not a card that you can play now."
        legal = {drag.to for _, drag, refusal in found if refusal is None}
        if len(legal) > 1:
            return f"Say where it goes: {listed(sorted(pile.name for pile in legal), 'or')}."
        return found[0][2] or found[0][1]

    def _answering(self, table: Table, seat: int) -> list[tuple[PlayQuestion, Drag, str | None]]:
        """Each way that it could be meant, with its refusal, the legal ones first."""
        found = [
            (question, drag, question._refusal(table, seat, drag.cards[0]))
            for question, drag in self._ways(table, seat)
        ]
        return sorted(found, key=lambda way: way[2] is not None)

    def _drag(self, table: Table, seat: int) -> Drag | None:
        """The likeliest way. With only one, the rules need not be asked."""
        ways = self._ways(table, seat)
        if len(ways) > 1:
            return self._answering(table, seat)[0][1]
        return ways[0][1] if ways else None

    def _ways(self, table: Table, seat: int) -> list[tuple[PlayQuestion, Drag]]:
        found = []
        for question in asked(table, seat, PlayQuestion):
            target, cards = pile_called(question._to, table, seat), None
            if self.to in (None, target.name, target.group):
                cards = cards_in(question._source, table, seat)
            for card in moves.cards_meant(self, table, seat) if cards else ():
                if cards and card in cards:
                    found.append((question, Drag((card,), target)))
        return found


PlayQuestion._awaits = (Play,)
