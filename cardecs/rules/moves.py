"""The actions that `Accepts` and `Gives` give every game."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, ClassVar, Self, cast

from cardecs.components.roles import Home
from cardecs.errors import InputError, RefusedError
from cardecs.rules.actions import Action
from cardecs.rules.entities import Pile, TableCard
from cardecs.rules.gestures import Drag
from cardecs.rules.move_index import MoveIndex
from cardecs.rules.moving import carry_named
from cardecs.rules.pile_rules import Accepts, Gives

if TYPE_CHECKING:
    from cardecs.rules.table import Table


@dataclass(frozen=True)
class Move(Action):
    """Move a card, with all on top of it, to a pile or to the first of a group that accepts it.

    `source` and `depth` (1 is the top) tell twins apart, and point out a face-down card.
    """

    card: str | None
    to: str
    _: KW_ONLY
    source: str | None = None
    depth: int | None = None

    _singly: ClassVar[bool] = False

    @classmethod
    def offer(cls, table: Table, seat: int) -> list[Self]:
        return cast("list[Self]", index_of(cls, table, seat).moves())

    def refusal(self, table: Table, seat: int) -> str | None:
        plan = self._plan(table, seat)
        return plan if isinstance(plan, str) else None

    def apply(self, table: Table, seat: int) -> None:
        # Once it has passed `refusal`, plain names can mean only one thing.
        transaction = table._transaction
        is_allowed = transaction.allowed is self
        if not (is_allowed and carry_named(transaction, self.card, self.to, self._singly)):
            drag = Move.gesture(self, table, seat)
            table.move(drag.cards, drag.to)

    def gesture(self, table: Table, seat: int) -> Drag:
        plan = self._plan(table, seat)
        if isinstance(plan, str):
            raise RefusedError(plan)
        return plan

    def wording(self, table: Table, seat: int) -> str:
        drag = self.gesture(table, seat)
        card, target, under = drag.cards[0], drag.to, drag.to.top
        what = (
            f"the {card.spoken}" if card.is_seen_by(seat) else f"a card from the {card.pile.group}"
        )
        if target.get(Home) is not None or (under and not under.is_seen_by(seat)):
            where = f"to the {target.group}"
        else:
            where = f"onto the {under.spoken}" if under else f"to an empty {target.group}"
        return f"{type(self).__name__} {what} {where}"

    @classmethod
    def _naming(cls, card: TableCard, target: Pile, seat: int) -> Self:
        """The shortest action that means this very card, and tells the seat nothing new."""
        is_seen = card.is_seen_by(seat)
        twins = card.table._pieces.with_code(card.code)
        if is_seen and sum(twin.is_seen_by(seat) for twin in twins) == 1:
            return cls(card.code, target.name)
        depth = len(card.pile) - card.pile.cards.index(card)
        return cls(card.code if is_seen else None, target.name, source=card.pile.name, depth=depth)

    def _plan(self, table: Table, seat: int) -> Drag | str:
        """The cards and the pile that are meant, or the reason that nothing fits."""
        is_open: bool = self.to is None
        taking = (pile for pile in table.piles() if pile.get(Accepts) is not None)
        targets = list(taking) if is_open else table._pieces.targets(self.to)
        reasons = []
        for card in cards_meant(self, table, seat):
            cards = lifted_with(card, seat)
            if isinstance(cards, str):
                reasons.append(cards)
            elif kind_of_move(card.pile)._singly != self._singly:
                other = kind_of_move(card.pile).__name__.lower()
                reasons.append(f"Cards leave the {card.pile.group} by the action {other!r}.")
            else:
                faults = [_landing_refusal(cards, target, seat) for target in targets]
                if is_open and faults.count(None) > 1:
                    return "Several piles would take that card. Say which, with 'to'."
                if None in faults:
                    return Drag(cards, targets[faults.index(None)])
                lone_fault = faults[0] if len(faults) == 1 else None
                reasons.append(lone_fault or f"No {self.to or 'pile'} can take that card now.")
        if reasons:
            return reasons[0]
        # The same words wherever a hidden card lies, or they would give it away.
        name = "such card" if self.card is None else table._pieces.spellings.card(self.card).spoken
        return f"There is no {name} in view to move."


@dataclass(frozen=True)
class Play(Move):
    """Move one card out of a pile that `Gives.any_one()`, leaving those on top of it.

    `to` may be left out where only one pile takes the card.
    """

    to: str | None = None  # type: ignore[assignment]

    _singly: ClassVar[bool] = True


def move_of(kind: type[Move], card: TableCard, target: Pile, seat: int) -> Move:
    """The shortest action of this kind that takes this very card to the pile."""
    return kind._naming(card, target, seat)


def cards_meant(move: Move, table: Table, seat: int) -> list[TableCard]:
    """The cards that a move may mean. There are several only if it names twins."""
    source = None if move.source is None else table[move.source]
    if move.card is not None:
        twins = table._pieces.with_code(table._pieces.spellings.card(move.card).code)
        cards = [card for card in twins if card.is_seen_by(seat)]
    elif source is not None:
        cards = source.cards if move.depth else source.cards[-1:]
    else:
        raise InputError("A move needs a 'card', or a 'source' pile to take the top card from.")
    return [
        card
        for card in cards
        if (source is None or card.pile is source)
        and (move.depth is None or move.depth == len(card.pile) - card.pile.cards.index(card))
    ]


def index_of(kind: type[Move], table: Table, seat: int) -> MoveIndex:
    index: MoveIndex | None = table._journal.derived.get((kind, seat))
    if index is None:
        index = table._journal.derived[kind, seat] = MoveIndex(table, seat, kind)
    return index


def kind_of_move(source: Pile) -> type[Move]:
    gives = source.get(Gives)
    return Play if gives is not None and gives.singly else Move


def lifted_with(card: TableCard, seat: int) -> tuple[TableCard, ...] | str:
    """The cards that come up when this one is taken, or the reason that it cannot be."""
    source = card.pile
    gives = source.get(Gives)
    if gives is None:
        return f"Cards cannot be taken from the {source.group}."
    held = source.cards
    cards = (card,) if gives.singly else tuple(held[held.index(card) :])
    fault = gives._fault(source, cards, seat)
    return cards if fault is None else fault()


def _landing_refusal(cards: tuple[TableCard, ...], target: Pile, seat: int) -> str | None:
    if target is cards[0].pile:
        return f"That card is already in this {target.group}."
    accepts = target.get(Accepts)
    if accepts is None:
        return f"Cards cannot be put on the {target.group}."
    fault = accepts._fault(target, cards, seat)
    return fault and fault()
