"""The readouts: each player's coins, the size of each pile, and the turn."""

from collections.abc import Iterator
from typing import Literal

import cardecs as cx
from cardecs.games.goldkeeper import verbs
from cardecs.games.goldkeeper.components import LAST_TURN, Clock, Editing
from cardecs.games.goldkeeper.editing import place_of, selected
from cardecs.games.goldkeeper.zones import SEATS, owner_of, pile_of

_SIDES: tuple[Literal["above", "below"], ...] = ("above", "below")


def show_coins(table: cx.Table, event: cx.Event) -> None:
    for seat in SEATS:
        verbs.show_coins(table, seat)


def show_the_turn(table: cx.Table, event: cx.Event) -> None:
    turn = min(table.get(Clock, Clock()).turn, LAST_TURN)
    table.set(cx.Figures({"Turn": turn}))
    for seat in SEATS:
        for zone in ("deck", "discard"):
            pile = pile_of(table, zone, seat)
            pile.set(cx.Badge(f"{zone.title()} {len(pile)}", side=_SIDES[seat], size=12))


def name_the_piles(table: cx.Table, viewer: cx.Viewer) -> Iterator[tuple[cx.Pile, object]]:
    for seat in SEATS:
        yield pile_of(table, "board", seat), cx.Mark(f"{viewer.whose(seat)} row")
        yield pile_of(table, "discard", seat), cx.Browsable(f"{viewer.whose(seat)} discard")
        hand = pile_of(table, "hand", seat)
        # Once the rows hold cards, nothing else tells a spectator whose side is whose.
        if not viewer.seats:
            yield hand, cx.Badge(f"{viewer.whose(seat)} hand {len(hand)}", side="left", size=12)
        # Only the hand across the table, whose backs are hard to count.
        elif seat != viewer.near and table.options.mode != "test":
            yield hand, cx.Badge(f"Hand {len(hand)}", side="left", size=12)


def show_the_selection(table: cx.Table, event: cx.Event) -> None:
    if not table.get(Editing):
        table.remove(cx.Label)
    elif (card := selected(table)) is None:
        table.set(cx.Label("Tap a card to change it, or drag it to any zone"))
    else:
        where = f"player {owner_of(card) + 1}’s {card.pile.group}"
        table.set(cx.Label(f"{card.spoken}: {place_of(card)} of {len(card.pile)} in {where}"))
