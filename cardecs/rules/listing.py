"""The quickest way to a seat's legal actions of each kind."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from cardecs.cards.chance import Chance
from cardecs.components.structure import Contents
from cardecs.rules.actions import Action
from cardecs.rules.callbacks import unvetted
from cardecs.rules.draw import Draw, stocks_of
from cardecs.rules.entities import Pile
from cardecs.rules.move_index import MoveIndex
from cardecs.rules.moves import Move, index_of

if TYPE_CHECKING:
    from cardecs.rules.table import Table


class _Kind:
    """Where one kind's actions come from: its `index`, a `fixed` list, or else its `offer`."""

    __slots__ = ("are_legal", "fixed", "index", "kind", "offer", "stock")

    def __init__(self, kind: type[Action], table: Table, seat: int) -> None:
        self.kind = kind
        # Its result is checked in `_asked` instead, which costs far less.
        self.offer: Callable[[Table, int], Iterable[Action]] = unvetted(kind.offer)
        self.index: MoveIndex | None = None
        self.fixed: list[Action] | None = None
        # The default refusal only looks the action up in this same offer.
        self.are_legal = kind.refusal is Action.refusal or vars(kind).get("offers_are_legal", False)
        self.stock: Pile | None = None
        """They are legal too for as long as this pile has cards."""
        inherited = getattr(kind.offer, "__func__", None)
        if "_legal" in vars(kind):
            # Not for a subclass, which may refuse more.
            self.offer, self.are_legal = vars(kind)["_legal"].__get__(None, kind), True
        elif inherited is vars(Move)["offer"].__func__ and issubclass(kind, Move):
            self.index = index_of(kind, table, seat)
            self.are_legal = kind.refusal is Move.refusal
            if self.index.is_idle:
                self.fixed = []
        elif kind is Draw or inherited is vars(Action)["offer"].__func__:
            self.fixed = list(kind.offer(table, seat))
            if kind is Draw and len(stocks := stocks_of(table, seat)) == 1:
                self.stock = stocks[0][0]

    def offered(self, table: Table, seat: int) -> Iterable[Action]:
        if self.fixed is not None:
            return self.fixed
        return self._asked(table, seat) if self.index is None else self.index.moves()

    def _asked(self, table: Table, seat: int) -> Iterable[Action]:
        given = self.offer(table, seat)
        if type(given) is not tuple and type(given) is not list:
            if not hasattr(given, "__iter__"):
                return self.kind.offer(table, seat)
            given = list(given)
        for action in given:
            if type(action) is not self.kind and not isinstance(action, Action):
                # This one says what is wrong.
                return self.kind.offer(table, seat)
        return given

    def are_sure(self) -> bool:
        return self.are_legal or (self.stock is not None and len(self.stock._store[Contents]) > 0)


class Listing:
    """Good until a pile's rules change."""

    __slots__ = ("_flow", "_kinds", "_last_awaited", "_last_kinds", "_seat", "_table")

    def __init__(self, table: Table, seat: int) -> None:
        self._table, self._seat, self._flow = table, seat, table._transaction.flow
        kinds = [_Kind(kind, table, seat) for kind in table.game._declaration.actions.values()]
        self._kinds = [kind for kind in kinds if kind.fixed != []]
        self._last_awaited: tuple[type[Action], ...] = ()
        self._last_kinds: list[_Kind] = []

    def add_to(self, legal: list[Action]) -> None:
        for kind in self._kinds if self._flow is None else self._awaited():
            if not (offered := kind.offered(self._table, self._seat)):
                continue
            if kind.are_sure():
                legal.extend(offered)
            else:
                legal.extend([action for action in offered if self._allows(action)])

    def any_one(self, chance: Chance) -> Action | None:
        """Each legal action is as likely as another. Only those that are drawn are checked."""
        sure: list[Action] = []
        unsure: list[Action] = []
        for kind in self._kinds if self._flow is None else self._awaited():
            some = sure if kind.are_sure() else unsure
            if offered := kind.offered(self._table, self._seat):
                some.extend(offered)
        while sure or unsure:
            place = chance._word() * (len(sure) + len(unsure)) >> 32
            if place < len(sure):
                return sure[place]
            action = unsure.pop(place - len(sure))
            if self._allows(action):
                return action
        return None

    def _awaited(self) -> list[_Kind]:
        assert self._flow is not None
        awaited = self._flow.kinds_for(self._seat)
        if awaited is not self._last_awaited:
            kinds = [kind for wanted in awaited for kind in self._kinds if kind.kind is wanted]
            self._last_awaited, self._last_kinds = awaited, kinds
        return self._last_kinds

    def _allows(self, action: Action) -> bool:
        reason = action.refusal(self._table, self._seat)
        if reason is not None and (type(reason) is not str or not reason):
            # It says what is wrong with such an answer.
            self._table.refusal(action, self._seat)
        return reason is None
