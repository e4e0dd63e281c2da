"""Where everything lies, in a wide window and in a tall one, as seat 0 sees it."""

from typing import NamedTuple

import cardecs as cx
from cardecs.games.goldkeeper.faces import ART
from cardecs.games.goldkeeper.zones import BANK, RESOLVING, SEATS

Point = tuple[float, float]

_SMALL = cx.Size(0.6, 0.84)
_BARE = cx.Mark(outline=False)
_STEP = 0.94


class _Spot(NamedTuple):
    """For a row, `reach` is how far its ends may be apart in each shape of window."""

    wide: Point
    tall: Point
    is_small: bool = False
    reach: Point | None = None


_SPOTS = {
    "hand-1": _Spot((0, 2.68), (0.35, 2.95), is_small=True, reach=(4.0, 1.0)),
    "deck-1": _Spot((-3.55, 2.78), (-1.85, 2.95), is_small=True),
    "discard-1": _Spot((-3.55, 1.52), (-1.0, 2.95), is_small=True),
    "purse-1": _Spot((3.6, 2.55), (1.7, 2.9)),
    "board-1": _Spot((0, 1.42), (0, 1.42), reach=(5.0, 3.45)),
    "board-0": _Spot((0, 0), (0, 0), reach=(5.0, 3.45)),
    "hand-0": _Spot((0, -1.42), (0, -1.45), reach=(5.0, 3.45)),
    "discard-0": _Spot((-3.55, -0.25), (-0.95, -2.9), is_small=True),
    "deck-0": _Spot((-3.55, -1.55), (-1.85, -2.9), is_small=True),
    "purse-0": _Spot((3.6, -1.1), (1.7, -2.75)),
    RESOLVING: _Spot((2.5, 0.71), (1.7, 0.71)),
    BANK: _Spot((3.6, 0.62), (0.35, -2.9)),
}
_WITH_OPEN_HANDS = {
    "hand-1": _Spot((0, 2.84), (0, 2.87), reach=(5.0, 3.45)),
    "deck-1": _Spot((-3.55, 2.78), (-1.85, 4.35), is_small=True),
    "discard-1": _Spot((-3.55, 1.52), (-0.85, 4.35), is_small=True),
    "purse-1": _Spot((3.6, 2.55), (1.7, 4.45)),
}


def lay_out(table: cx.Table, decks: tuple[str, str], *, open_hands: bool) -> None:
    table.set(cx.Viewpoint(tilt=8))
    table.set(cx.Log())
    for name, spot in (_SPOTS | _WITH_OPEN_HANDS if open_hands else _SPOTS).items():
        pile, step = table[name], _STEP / 2 if spot.is_small else _STEP
        fans = [cx.Fan.right(step=step, limit=limit, centred=True) for limit in spot.reach or ()]
        pile.set(cx.Position(*spot.wide))
        pile.set(cx.Portrait(cx.Position(*spot.tall), fans[1] if fans else None))
        if fans:
            pile.set(fans[0])
        if spot.is_small:
            pile.set(_SMALL)
        if pile.group not in ("deck", "discard"):
            pile.set(_BARE)
        if pile.owner is not None:
            pile.set(cx.Back(str(ART / f"back-{decks[pile.owner]}.png")))
    for seat in SEATS:
        table[f"discard-{seat}"].set(cx.Browsable(f"Player {seat + 1}’s discard"))
