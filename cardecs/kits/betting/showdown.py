"""The end of a hand: showing the cards, and paying the best of them."""

from collections.abc import Callable, Iterable
from typing import Any

import cardecs as cx
from cardecs.kits.betting.hands import poker_name, poker_strength
from cardecs.kits.betting.pots import divide_pots, pay_pots
from cardecs.kits.betting.state import BettingState, is_contested, starting_at
from cardecs.kits.dealing import Opened

_SECONDS_BETWEEN_HANDS = 1.8
_SECONDS_TO_READ_A_SHOWDOWN = 5.0


class Showdown(cx.Step):
    """Those who are still in show their `cards`, and each pot goes to the best poker hand.

    `cards` names each player's groups of piles, and any shared pile. For other hands, `rank(cards)`
    gives anything that can be compared, highest best, and `describe(rank)` its name. A player who
    is left alone wins without showing.
    """

    def __init__(
        self,
        cards: str | Iterable[str] = "hand",
        *,
        rank: Callable[[list[cx.TableCard]], Any] = poker_strength,
        describe: Callable[[Any], str] | None = None,
    ) -> None:
        self._cards = (cards,) if isinstance(cards, str) else tuple(cards)
        self._rank = rank
        self._describe = describe or (poker_name if rank is poker_strength else None)

    def parts(self) -> Iterable[cx.StepLike]:
        # The pause is a step apart, so that it follows the displays that announce the result.
        return self._show, _pause

    def _show(self, table: cx.Table) -> None:
        state, ranks, names = table.need(BettingState), {}, {}
        if len(state.live) == 1:
            pay_pots(table, divide_pots(table, {state.live[0]: 0}))
            return
        for seat in starting_at(state.leader, state.order):
            if seat in state.live:
                ranks[seat] = self._rank(self._opened(table, seat))
                if self._describe is not None and table.watched:
                    names[seat] = self._describe(ranks[seat])
                    table.say(f"show {names[seat]}", by=seat)
        pay_pots(table, divide_pots(table, ranks), names)

    def _opened(self, table: cx.Table, seat: int) -> list[cx.TableCard]:
        piles = [table[name if name in table else f"{name}-{seat}"] for name in self._cards]
        for pile in piles:
            if pile.get(cx.Private):
                pile.remove(cx.Private)
                pile.set(Opened())
        return [card for pile in piles for card in pile]


def _pause(table: cx.Table) -> None:
    is_shown = is_contested(table)
    table.emit(cx.Pause(_SECONDS_TO_READ_A_SHOWDOWN if is_shown else _SECONDS_BETWEEN_HANDS))
