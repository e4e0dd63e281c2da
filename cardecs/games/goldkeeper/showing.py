"""The readouts: each player's coins, the size of each pile, and the turn."""

import cardecs as cx
from cardecs.games.goldkeeper.components import LAST_TURN, Clock
from cardecs.games.goldkeeper.events import counted
from cardecs.games.goldkeeper.zones import SEATS, coins, pile_of

_GOLD, _RED = "#ffd75e", "#ff8a7a"
_FEW_COINS = 3


def show_coins(table: cx.Table, event: cx.Event) -> None:
    for seat in SEATS:
        held = coins(table, seat)
        color = _RED if held <= _FEW_COINS else _GOLD
        pile_of(table, "purse", seat).set(cx.Badge(counted(held, "coin"), color, "below", 20))


def show_the_turn(table: cx.Table, event: cx.Event) -> None:
    turn = min(table.get(Clock, Clock()).turn, LAST_TURN)
    table.set(cx.Figures((cx.Figure("Turn", str(turn)),)))
    for seat in SEATS:
        for zone in ("deck", "discard"):
            pile = pile_of(table, zone, seat)
            pile.set(cx.Badge(f"{zone.title()} {len(pile)}", side="below", size=12))
