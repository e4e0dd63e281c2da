"""Where everything lies, in a wide window and in a tall one, as seat 0 sees it."""

import cardecs as cx
from cardecs.games.goldkeeper.faces import ART
from cardecs.games.goldkeeper.zones import BANK, RESOLVING, SEATS, pile_of

Point = tuple[float, float]

_SMALL = cx.Size(0.55, 0.77)
_BARE = cx.Mark(outline=False)
_WIDE: dict[str, tuple[Point, Point]] = {
    "hand": ((0, -1.45), (0, 2.6)),
    "board": ((0, 0), (0, 1.42)),
    "deck": ((-3.6, -1.45), (-3.6, 2.6)),
    "discard": ((-3.6, 0), (-3.6, 1.42)),
    "purse": ((3.6, -0.75), (3.6, 2.1)),
}
_TALL: dict[str, tuple[Point, Point]] = {
    "hand": ((0, -2.5), (0, 3.55)),
    "board": ((0, 0), (0, 1.42)),
    "deck": ((-1.6, -1.2), (-1.6, 2.6)),
    "discard": ((-0.6, -1.2), (-0.6, 2.6)),
    "purse": ((1.2, -1.2), (1.2, 2.6)),
}


def lay_out(table: cx.Table, factions: tuple[str, ...], *, open_hands: bool) -> None:
    table.set(cx.Viewpoint(tilt=8))
    table.set(cx.Log())
    for seat in SEATS:
        for zone in _WIDE:
            pile = pile_of(table, zone, seat)
            pile.set(cx.Back(str(ART / f"back-{factions[seat]}.png")))
            wide, tall = _WIDE[zone][seat], _TALL[zone][seat]
            if zone in ("hand", "board"):
                is_small = zone == "hand" and seat == 1 and not open_hands
                step = 0.4 if is_small else 0.93
                _put(pile, wide, tall)
                pile.set(cx.Fan.right(step=step, limit=5, centred=True))
                upright = cx.Fan.right(step=step, limit=3.2, centred=True)
                pile.set(cx.Portrait(cx.Position(*tall), upright))
                pile.set(_BARE)
                if is_small:
                    pile.set(_SMALL)
            else:
                _put(pile, wide, tall)
        pile_of(table, "deck", seat).set(_SMALL)
        pile_of(table, "purse", seat).set(_BARE)
        pile_of(table, "discard", seat).set(cx.Browsable(f"Player {seat + 1}’s discard"))
    _put(table[RESOLVING], (2.6, 0.7), (0, 0.7))
    table[RESOLVING].set(_BARE)
    _put(table[BANK], (3.6, 0.7), (2, 0.7))


def _put(pile: cx.Pile, wide: Point, tall: Point) -> None:
    pile.set(cx.Position(*wide))
    pile.set(cx.Portrait(cx.Position(*tall)))
