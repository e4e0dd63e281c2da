"""The options of a duel, and its deal."""

from dataclasses import dataclass
from typing import Annotated, Literal

import cardecs as cx
from cardecs.formats import FileText
from cardecs.games.goldkeeper.components import Clock, Stake
from cardecs.games.goldkeeper.decks import STOCK_DECKS
from cardecs.games.goldkeeper.engine import OPENING_HAND
from cardecs.games.goldkeeper.faces import printed
from cardecs.games.goldkeeper.scenario import read_scenario
from cardecs.games.goldkeeper.snapshots import set_out
from cardecs.games.goldkeeper.zones import SEATS, coin_stacks, pile_of

Deck = Literal["order", "chaos"]


@dataclass(frozen=True)
class Options:
    """`first_deck` is seat 0's, whoever starts. A `scenario` takes the place of the deal."""

    mode: Literal["computer", "two-people", "test"] = "computer"
    first_deck: Deck = "order"
    second_deck: Deck = "chaos"
    # With the engine's 10, Order wins only 45% of duels between search bots.
    coins: Annotated[int, range(1, 41)] = 11
    scenario: FileText = ""


def deal(table: cx.Table, options: Options) -> None:
    """The seed shuffles the decks and picks the starter."""
    if options.scenario:
        set_out(table, read_scenario(options.scenario), with_ids=False)
        return
    table.set(Clock())
    table.set(Stake(options.coins))
    for seat, name in enumerate((options.first_deck, options.second_deck)):
        pile_of(table, "purse", seat).set(coin_stacks(options.coins))
        deck = table.shuffled(map(printed, STOCK_DECKS[name]))
        table.add_cards(deck, pile_of(table, "deck", seat))
    for seat in SEATS:
        table.deal(pile_of(table, "deck", seat), pile_of(table, "hand", seat), OPENING_HAND)
    table.turn = starter = table.shuffled(SEATS)[0]
    table.deal(pile_of(table, "deck", starter), pile_of(table, "hand", starter))
