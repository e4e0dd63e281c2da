"""The piles of a duel, and reading them."""

from dataclasses import replace
from typing import Literal

import cardecs as cx
from cardecs.games.goldkeeper.components import Charges, Hidden, Strength

Zone = Literal["deck", "hand", "board", "discard"]
ZONES: tuple[Zone, ...] = ("deck", "hand", "board", "discard")
RESOLVING = "resolving"
"""Where an instant lies until it is discarded. It is in no player's zone."""
BANK = "bank"
SEATS = (0, 1)


def declare_piles(table: cx.Table) -> None:
    for seat in SEATS:
        owner = cx.Owner(seat)
        table.pile(f"hand-{seat}", owner, cx.Face(), cx.Private())
        table.pile(f"board-{seat}", owner, cx.Face())
        table.pile(f"deck-{seat}", owner, cx.Face(up=False))
        table.pile(f"discard-{seat}", owner, cx.Face())
        table.pile(f"purse-{seat}", owner, coin_stacks(0))
    table.pile(RESOLVING, cx.Face())
    table.pile(BANK, replace(coin_stacks(0), stacks=1, bank=True))


def coin_stacks(amount: int) -> cx.Chips:
    return cx.Chips(amount, denominations=(1,), colors=("#e2b13c",), stacks=2, legend="G")


def pile_of(table: cx.Table, zone: str, seat: int) -> cx.Pile:
    return table[f"{zone}-{seat}"]


def cards_in(table: cx.Table, zone: str, seat: int) -> list[cx.TableCard]:
    """In the rules' order: a deck from its top, a board from its left, the rest as they came."""
    cards = pile_of(table, zone, seat).cards
    return cards[::-1] if zone == "deck" else cards


def coins(table: cx.Table, seat: int) -> int:
    return pile_of(table, "purse", seat).chips


def owner_of(card: cx.TableCard) -> int:
    seat = card.pile.owner
    assert seat is not None, "an instant that is resolving belongs to whoever played it"
    return seat


def strength(card: cx.TableCard) -> int:
    found = card.get(Strength)
    return 0 if found is None else found.value


def charges(card: cx.TableCard) -> int:
    found = card.get(Charges)
    return 0 if found is None else found.left


def is_hidden(card: cx.TableCard) -> bool:
    return card.get(Hidden) is not None


def characters_in(table: cx.Table, zone: str, seat: int) -> list[cx.TableCard]:
    return [card for card in cards_in(table, zone, seat) if card.get(Strength) is not None]


def visible_enemies(table: cx.Table, seat: int) -> list[cx.TableCard]:
    row = pile_of(table, "board", 1 - seat)
    return [card for card in row if card.get(Hidden) is None and card.get(Strength) is not None]


def named(cards: list[cx.TableCard], name: str) -> cx.TableCard | None:
    """The one of these cards, all of one pile, that has this `ref`, or the first of this id.

    It looks at no other card, so a guess tells a seat nothing of what it cannot see.
    """
    pile_name, _, place = name.partition("#")
    if not (place and cards):
        return next((card for card in cards if card.code == name), None)
    pile = cards[0].pile
    if pile_name != pile.name or not place.isdecimal() or len(place) > 9:
        return None
    there = pile.cards[int(place) :]
    return there[0] if there and there[0] in cards else None
