"""Side pots, split pots and odd chips, and paying them."""

from collections.abc import Iterable, Mapping
from typing import Any

import cardecs as cx
from cardecs.kits.betting.events import PotsWon
from cardecs.kits.betting.state import BettingState, Pot, Seats, Settled


def pots_of(table: cx.Table, contenders: Iterable[int] | None = None) -> list[Pot]:
    """The main pot and then the side pots, between these seats or else all that are still in.

    A seat can win from each other seat only as much as it has put in itself.
    """
    seats = table.need(BettingState).live if contenders is None else tuple(contenders)
    return [Pot(amount, rivals) for amount, rivals in _layers(table, seats)]


def divide_pots(table: cx.Table, claims: Mapping[int, Any]) -> Settled:
    """Who would win what, where each pot goes to the highest `claims` of the seats that are in it.

    Equal claims split it, and its odd chips go one each from the dealer's left.
    """
    won, pots = [0] * table.seats, []
    order = table.need(BettingState).order
    for amount, rivals in _layers(table, tuple([seat for seat in order if seat in claims])):
        winners = rivals
        if len(rivals) > 1:
            best = max(map(claims.__getitem__, rivals))
            winners = tuple([seat for seat in rivals if claims[seat] == best])
        share, odd = divmod(amount, len(winners))
        for place, seat in enumerate(winners):
            won[seat] += share + (place < odd)
        pots.append(Pot(amount, winners))
    return Settled(tuple(pots), tuple(won))


def _layers(table: cx.Table, seats: Seats) -> list[tuple[int, Seats]]:
    state, total = table.need(BettingState), table["pot"].chips
    if len(seats) == 1:
        return [(total, seats)] if total else []
    held = zip(state.began, state.dead, table.chips("stack"), table.chips("bet"), strict=True)
    paid = [began - dead - stack - bet for began, dead, stack, bet in held]
    layers, taken = [], 0
    *levels, _ = sorted(set(map(paid.__getitem__, seats))) or [0]
    for level in levels:
        within = total - sum([each - level for each in paid if each > level])
        if within > taken:
            layers.append((within - taken, seats))
        seats, taken = tuple([seat for seat in seats if paid[seat] > level]), within
    # What folded seats put in beyond the deepest contender goes to the last pot too.
    return [*layers, (total - taken, seats)] if seats and total > taken else layers


def pay_pots(table: cx.Table, settled: Settled, hands: Mapping[int, str] | None = None) -> None:
    """Pay the winners, and score what each seat has won or lost in the hand.

    `hands` are what the dealer calls those that were shown, by seat.
    """
    state, stacks = table.need(BettingState), table.chips("stack")
    table.set(settled)
    for seat in state.order:
        if won := settled.won[seat]:
            table.pay("pot", table.piles("bet")[seat], won)
        if net := stacks[seat] + won - state.began[seat]:
            table.score(net, seat=seat)
    if table.watched:
        table.emit(PotsWon(tuple((hands or {}).items())))
