"""Deals, and ways to bid and play them, that the bridge tests share."""

import cardecs as cx
from cardecs import kits
from cardecs.ai.bots import decide
from cardecs.games.bridge import bots, game


def hand(written):
    """From spades to clubs, as in "AKQ.T98.765.5432"."""
    return [r + s for s, ranks in zip("SHDC", written.split("."), strict=True) for r in ranks]


def dealt(*hands, **options):
    """North, East, South and West hold these, and by default North deals."""
    position = {f"hand-{seat}": hand(written) for seat, written in enumerate(hands)}
    return game.start(seed=1, options={"board": 1, "hands": 1, **options}, position=position)


# North has thirteen top tricks at no trumps, and with hearts as trumps none to spare.
LAYDOWN = "AKQJ.AKQ.AKQ.AKQ", "T98.JT98.JT9.JT9", "765.765.8765.876", "432.432.432.5432"


def bid(table, calls):
    for call in calls.split():
        table.do(kits.Bid(call))
    return table


def play(table, cards):
    for card in cards.split():
        table.do(cx.Play(card))
    return table


def settle(table, calls, tricks):
    """Bid, and have the opening leader concede so that declarer takes this many."""
    bid(table, calls).do(kits.Claim(13 - tricks))
    while table.get(kits.Claimed):
        table.do(cx.Answer(True))
    return table


def computers_choice(table):
    return decide(bots.club_player, table, table.turn, cx.Chance(0))
