"""Blackjack tables whose next cards are known."""

import cardecs as cx
from cardecs.games.blackjack import Bank, Deal, game


def stacked(ranks, *, balance=500, discarded=0, **rules):
    """These ranks come first: two to the player, the up card, the hole card, and so on."""
    rest = [card.code for card in cx.standard_deck(packs=rules.get("decks", 6))]
    top = []
    for rank in ranks:
        top.append(next(code for code in rest if code[0] == rank))
        rest.remove(top[-1])
    shoe = [f"-{code}" for code in rest + top[::-1]]
    position = {"discards": shoe[:discarded], "shoe": shoe[discarded:]}
    return game.start(seed=1, options=rules, position=position, kept=[Bank(balance)])


def played(ranks, *actions, bet=10, **settings):
    table = stacked(ranks, **settings)
    for action in (Deal(bet), *actions):
        table.do(action)
    return table


def ranks_in(table, pile):
    return "".join(card.code[0] for card in table[pile])
