"""Pushing chips about until the piles show what the rules have counted."""

from dataclasses import replace

import cardecs as cx
from cardecs.games.holdem.betting import Betting, Hand, Settled


def post_the_blinds(table: cx.Table) -> None:
    """Rake in the last hand's winnings, move the button on, and put up the forced bets."""
    hand, betting = table.need(Hand), table.need(Betting)
    for seat in range(table.seats):
        table.pay(f"bet-{seat}", f"stack-{seat}", table[f"bet-{seat}"].chips)
        _fill(table[f"stack-{seat}"], hand.began[seat])
    button = table[f"button-{hand.order[-1]}"]
    holder = next((pile for pile in table.piles("button") if pile.chips), button)
    if holder is button:
        _fill(button, 1)
    else:
        table.pay(holder, button, 1)
    for seat in hand.order:
        table.pay(f"stack-{seat}", "pot", hand.began[seat] - betting.most(seat))
    for seat in hand.order:
        push_out_bet(table, seat)


def push_out_bet(table: cx.Table, seat: int) -> None:
    bet = table[f"bet-{seat}"]
    table.pay(f"stack-{seat}", bet, table.need(Betting).bets[seat] - bet.chips)


def collect_the_bets(table: cx.Table) -> None:
    order, stacks = table.need(Hand).order, table.need(Betting).stacks
    for seat in order:
        uncalled = stacks[seat] - table[f"stack-{seat}"].chips
        table.pay(f"bet-{seat}", f"stack-{seat}", uncalled)
    for seat in order:
        table.pay(f"bet-{seat}", "pot", table[f"bet-{seat}"].chips)


def push_the_pots(table: cx.Table) -> None:
    """Winnings lie in front of their seat until the next hand."""
    for seat, won in enumerate(table.need(Settled).won):
        table.pay("pot", f"bet-{seat}", won)


def _fill(pile: cx.Pile, amount: int) -> None:
    pile.set(replace(pile.get(cx.Chips, cx.Chips()), amount=amount))
