"""Side pots, split pots and odd chips."""

from collections.abc import Mapping

from cardecs.games.holdem.betting import Hand, Pot, Seats, Settled


def pots_of(hand: Hand, contenders: Seats) -> list[Pot]:
    """The main pot first. A seat can win from each other seat only as much as it put in itself."""
    pots, taken = [], 0
    levels = sorted({hand.paid[seat] for seat in contenders})
    for level in levels:
        within = hand.dead + sum([min(paid, level) for paid in hand.paid])
        amount = (hand.pot if level == levels[-1] else within) - taken
        if amount:
            pots.append(Pot(amount, tuple([s for s in contenders if hand.paid[s] >= level])))
        taken = within
    return pots


def settle(hand: Hand, claims: Mapping[int, int]) -> Settled:
    """Give each pot to the highest claims on it, and odd chips one each from the button's left."""
    won, pots = [0] * len(hand.paid), []
    for pot in pots_of(hand, tuple([seat for seat in hand.order if seat in claims])):
        best = max([claims[seat] for seat in pot.seats])
        winners = tuple([seat for seat in pot.seats if claims[seat] == best])
        share, odd = divmod(pot.amount, len(winners))
        for place, seat in enumerate(winners):
            won[seat] += share + (place < odd)
        pots.append(Pot(pot.amount, winners))
    return Settled(tuple(pots), tuple(won))
