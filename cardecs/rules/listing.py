"""The quickest way to a seat's legal actions of each kind."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from cardecs.rules.actions import Action
from cardecs.rules.bookkeeping import Contents
from cardecs.rules.draw import Draw, stocks_of
from cardecs.rules.moves import Move, index_of

if TYPE_CHECKING:
    from cardecs.rules.table import Table

Lister = Callable[[], Iterable[Action]]


def listers_of(table: Table, seat: int) -> list[Lister]:
    """One for each kind of action that could be legal. They hold until a pile's rules change."""
    found = (_lister(kind, table, seat) for kind in table.game._actions.values())
    return [lister for lister in found if lister is not None]


def _lister(kind: type[Action], table: Table, seat: int) -> Lister | None:
    offer = getattr(kind.offer, "__func__", None)
    if offer is vars(Move)["offer"].__func__ and issubclass(kind, Move):
        index = index_of(kind, table, seat)
        if index.is_idle:
            return None
        if kind.refusal is Move.refusal:
            return index.moves
    if kind is Draw:
        return _draws(table, seat)
    if kind.refusal is Action.refusal:
        # The default refusal only looks the action up in this same offer.
        return partial(kind.offer, table, seat)
    if offer is vars(Action)["offer"].__func__:
        return partial(_allowed, list(kind.offer(table, seat)), table, seat)
    offer_of_kind = kind.offer

    def list_allowed() -> Iterable[Action]:
        offered = offer_of_kind(table, seat)
        return offered and _allowed(offered, table, seat)

    return list_allowed


def _draws(table: Table, seat: int) -> Lister | None:
    stocks, draws = stocks_of(table, seat), Draw.offer(table, seat)
    if len(stocks) != 1:
        return partial(_allowed, draws, table, seat) if stocks else None
    store = stocks[0][0]._store
    return lambda: draws if store[Contents] else _allowed(draws, table, seat)


def _allowed(offered: Iterable[Action], table: Table, seat: int) -> list[Action]:
    legal = []
    for action in offered:
        reason = action.refusal(table, seat)
        if reason is None:
            legal.append(action)
        elif not reason or type(reason) is not str:
            table.refusal(action, seat)
    return legal
