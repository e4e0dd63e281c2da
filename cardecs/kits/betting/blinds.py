"""Opening a hand: who is dealt in, and their antes and blinds."""

import functools
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any

import cardecs as cx
from cardecs.kits.betting.display import BettingDisplay
from cardecs.kits.betting.events import Posted
from cardecs.kits.betting.state import (
    Amounts,
    BettingState,
    Seats,
    Settled,
    chips,
    starting_at,
)
from cardecs.kits.dealing import shared_pile

_DENOMINATIONS = (1, 5, 25, 100, 500, 1000, 5000, 25_000, 100_000, 500_000)


class Blinds(cx.Step):
    """Begin a hand: each player who has chips is in, and pays the `ante` and any of the `blinds`.

    `blinds` run from the dealer's left, but heads-up the dealer has the first. So does a list of
    antes, which is dead money, and `posts`, which are live bets that leave the order of play alone.
    Players begin with `stacks`, and with `rebuy` get that again when they have lost it.
    """

    def __init__(
        self,
        blinds: cx.Varying[Sequence[int]] = (),
        *,
        ante: cx.Varying[int | Sequence[int]] = 0,
        posts: cx.Varying[Sequence[int]] = (),
        ante_first: cx.Varying[bool] = False,
        stacks: cx.Varying[int | Sequence[int]] = 1000,
        rebuy: cx.Varying[bool] = False,
        places: cx.Varying[int] = 0,
        display: BettingDisplay | None = None,
    ) -> None:
        self._blinds, self._ante, self._posts, self._ante_first = blinds, ante, posts, ante_first
        self._stacks, self._rebuy, self._places = stacks, rebuy, places
        self._display = display or BettingDisplay()

    def install(self, game: cx.Game) -> None:
        self._display.install(game)

    def prepare(self, table: cx.Table) -> None:
        stacks = self._starting_stacks(table)
        # No chip is so large that a starting stack would be only one or two of them.
        values = tuple(value for value in _DENOMINATIONS if value == 1 or 5 * value <= max(stacks))
        none, bare = cx.Chips(denominations=values, stacks=2), cx.Mark(outline=False)
        shared_pile(table, "pot", cx.Zone("middle"), replace(none, stacks=3), bare)
        for seat, amount in enumerate(stacks):
            own = cx.Owner(seat), bare
            shared_pile(table, f"stack-{seat}", cx.Zone("side"), replace(none, amount=amount), *own)
            shared_pile(table, f"bet-{seat}", cx.Zone("front"), none, *own)
        places = cx.value_of(self._places, table)
        table.set(BettingState(buy_ins=stacks, began=stacks, places=places))

    def parts(self) -> Iterable[cx.StepLike]:
        return (self._begin,)

    def _begin(self, table: cx.Table) -> None:
        stacks, bets = table.piles("stack"), table.piles("bet")
        for seat, won in enumerate(table.chips("bet")):
            if won:
                table.pay(bets[seat], stacks[seat], won)
        table.remove(Settled)
        began = table.chips("stack")
        if 0 in began and cx.value_of(self._rebuy, table):
            for seat, fresh in enumerate(table.need(BettingState).buy_ins):
                if not began[seat]:
                    stacks[seat].chips = fresh
            began = table.chips("stack")
        order = _dealt_in(table, began)
        blinds = _listed(self._blinds, table, "blinds")
        dead, high, last = self._post(table, order, blinds)
        table.update(
            BettingState,
            order=order,
            began=began,
            dead=dead,
            live=order,
            leader=order[order.index(last) + 1 - len(order)],
            high=high,
            unit=min(filter(None, blinds), default=0),
            uncalled=None,
        )
        if table.watched:
            table.emit(Posted())

    def _post(
        self, table: cx.Table, order: Seats, blinds: Sequence[int]
    ) -> tuple[Amounts, int, int]:
        """The dead antes by seat, the bet to call, and the seat that acts last.

        The largest blind is the bet to call and acts last, even if its seat cannot cover it.
        """
        given: Any = cx.value_of(self._ante, table)
        is_shared = not isinstance(given, tuple | list)
        antes = [given] * len(order) if is_shared else given
        forced = zip_longest(antes, blinds, _listed(self._posts, table, "posts"), fillvalue=0)
        is_lone_ante = not is_shared and sum(map(bool, antes)) == 1
        is_blind_first = is_lone_ante and not cx.value_of(self._ante_first, table)
        stacks, bets = table.piles("stack"), table.piles("bet")
        dead, high, last, most, due = [0] * table.seats, 0, order[-1], 0, []
        posters = order[::-1] if len(order) == 2 else order
        for seat, (ante, blind, post) in zip(posters, forced, strict=False):
            if ante or blind or post:
                left, ante = stacks[seat].chips, chips(ante, "An ante")
                live = chips(blind + post, "A blind")
                bet = min(live, left if is_blind_first else max(left - ante, 0))
                if ante := min(ante, left - bet):
                    table.pay(stacks[seat], "pot", ante)
                    dead[seat] = 0 if is_shared else ante
                due.append((seat, bet))
                most = max(most, bet)
                if blind and blind >= high:
                    high, last = blind, seat
        for seat, bet in due:
            table.pay(stacks[seat], bets[seat], bet)
        return tuple(dead), max(high, most), last

    def _starting_stacks(self, table: cx.Table) -> Amounts:
        given = cx.value_of(self._stacks, table)
        stacks = given if isinstance(given, Sequence) else [given] * table.seats
        if len(stacks) != table.seats:
            raise cx.SetupError(
                f"There are {len(stacks)} stacks for {table.seats} seats. "
                "Give one for each seat, or one number for all."
            )
        return tuple(chips(stack, "A stack") for stack in stacks)


def _listed(setting: cx.Varying[Sequence[int]], table: cx.Table, name: str) -> Sequence[int]:
    amounts = cx.value_of(setting, table)
    if not isinstance(amounts, tuple | list):
        raise cx.SetupError(f"The {name} cannot be {amounts!r}. Give a list, such as (5, 10).")
    return amounts


@functools.cache
def _clockwise(first: int, seats: int) -> Seats:
    return (*range(first, seats), *range(first))


def _dealt_in(table: cx.Table, stacks: Sequence[int]) -> Seats:
    """From the dealer's left. The deal passes over anyone who has no chips."""
    button = table.dealer.seat
    left = _clockwise(button, len(stacks))
    if 0 in stacks:
        left = tuple([seat for seat in left if stacks[seat]])
    if len(left) < 2:
        raise cx.SetupError(
            "A hand needs two players with chips. "
            "Give Rounds until=kits.one_has_every_chip, or give Blinds rebuy=True."
        )
    order, before = left[1:] + left[:1], table.need(BettingState)
    if len(left) == 2 < len(before.order) and before.order[1] in left:
        # As play comes down to two, nobody has the big blind twice running.
        order = starting_at(before.order[1], left)[::-1]
    if order[-1] != button:
        table.dealer = order[-1]
    return order
