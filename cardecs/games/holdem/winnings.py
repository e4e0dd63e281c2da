"""Settling a hand from a history, which may leave cards unseen and say what each seat collected."""

from collections.abc import Mapping

import cardecs as cx
from cardecs import kits
from cardecs.games.holdem.betting import Amounts, Disputed, Seats
from cardecs.games.holdem.options import stakes_at
from cardecs.kits import Pot, Settled

_MOST_RAKE = 0.2
"""No house takes a larger share of a pot. Winnings that seem to show one mean something else."""
_SHOWN = 1 << 32
"""More than any strength, because a hand must be shown to win against one that is."""


def less_the_rake(table: cx.Table, settled: Settled) -> Settled:
    """The actions say who won. The winnings may only pay those same seats less."""
    odd_chips = len(settled.pots)
    for won in _readings(table):
        if won == settled.won:
            return settled
        pairs = zip(won, settled.won, strict=True)
        if all(0 < got <= due + odd_chips if due else not got for got, due in pairs):
            return Settled((), won)
    table.set(Disputed())
    return settled


def settle_unseen(
    table: cx.Table, claims: Mapping[int, int], strengths: Mapping[int, int | None], shown: Seats
) -> Settled | None:
    """A showdown with cards unseen goes by the winnings, or else by the cards if they can tell.

    `claims` are those of the mucked hands. Each of the others has its strength, if that is known.
    """
    pots = kits.pots_of(table, strengths)
    for won in _readings(table):
        if _could_be_won(won, pots):
            return Settled((), won)
    for pot in pots:
        rivals = [seat for seat in pot.seats if seat in shown] or pot.seats
        if len(rivals) > 1 and any(strengths[seat] is None for seat in rivals):
            return None
    held = {seat: (value or 0) + _SHOWN * (seat in shown) for seat, value in strengths.items()}
    if stakes_at(table).winnings:
        table.set(Disputed())
    return kits.divide_pots(table, {**claims, **held})


def _readings(table: cx.Table) -> list[Amounts]:
    """What the winnings may mean that each seat took from the pots, the likelier first."""
    winnings, uncalled = stakes_at(table).winnings, table.need(kits.BettingState).uncalled
    pot, readings = table["pot"].chips, [winnings] if winnings else []
    # Some sites count the bet that went back among its seat's winnings.
    if winnings and uncalled is not None and winnings[uncalled[0]] >= uncalled[1]:
        net = tuple(won - uncalled[1] * (seat == uncalled[0]) for seat, won in enumerate(winnings))
        readings.insert(0 if table.options.gross_winnings else 1, net)
    return [won for won in readings if 0 <= pot - sum(won) <= _MOST_RAKE * pot]


def _could_be_won(won: Amounts, pots: list[Pot]) -> bool:
    """Each pot has a winner, and no seats take more than the pots that they are in."""
    within = 0
    for pot, next_seats in zip(pots, [*(pot.seats for pot in pots[1:]), ()], strict=False):
        within += pot.amount
        taken = sum(won) - sum(won[seat] for seat in next_seats)
        if taken > within or not any(won[seat] for seat in pot.seats):
            return False
    return bool(pots) and sum(won[seat] for seat in pots[0].seats) == sum(won)
