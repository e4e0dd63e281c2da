"""Where everything lies, in a wide window and in a tall one."""

from typing import NamedTuple

import cardecs as cx
from cardecs.games.holdem.options import Options

Point = tuple[float, float]

DEALER_BUTTON = cx.Chips(0, (1,), ("#f6f1e4",), stacks=1, legend="D")
_BARE = cx.Mark(outline=False)
_DOT = cx.Size(0.04, 0.04)


class Spot(NamedTuple):
    """Where a seat's cards, chips, bet and dealer button lie."""

    hole: Point
    stack: Point
    bet: Point
    button: Point

    def mirrored(self) -> "Spot":
        return Spot(*((-x, y) for x, y in self))


def _tall_side(y: float) -> Spot:
    return Spot((-4.45, y), (-3.0, y - 0.45), (-1.6, y + 0.1), (-3.2, y + 0.6))


# Each is a wide window's and then a tall one's. The seats on the right mirror those on the left.
_NEAR = (
    Spot((0, -2.55), (-2.0, -3.1), (2.1, -2.0), (-1.65, -1.95)),
    Spot((0, -6.05), (-2.0, -6.5), (2.15, -5.55), (-1.65, -5.35)),
)
_FAR = (
    Spot((0, 3.6), (-1.55, 3.25), (0, 1.85), (1.3, 3.2)),
    Spot((0, 6.3), (-1.55, 5.95), (0, 4.35), (1.3, 5.9)),
)
_LEFT = {
    "low": (Spot((-6.0, -2.6), (-7.55, -2.95), (-4.1, -1.75), (-4.7, -3.0)), _tall_side(-3.45)),
    "side": (Spot((-8.6, 0.45), (-7.1, -0.3), (-6.2, 0.85), (-7.3, 0.95)), _tall_side(1.25)),
    "high": (Spot((-6.6, 3.3), (-8.15, 2.95), (-4.6, 2.2), (-5.3, 3.5)), _tall_side(3.7)),
    "far": (
        Spot((-2.0, 3.6), (-3.55, 3.45), (-2.0, 1.85), (-0.7, 3.2)),
        Spot((-1.75, 6.6), (-3.3, 6.25), (-1.1, 4.85), (-0.48, 6.3)),
    ),
}
_ON_THE_LEFT = {
    2: (),
    3: ("high",),
    4: ("side",),
    5: ("side", "far"),
    6: ("low", "high"),
    7: ("low", "side", "far"),
    8: ("low", "side", "high"),
    9: ("low", "side", "high", "far"),
}


def lay_out(table: cx.Table, options: Options) -> None:
    table.set(cx.Viewpoint(tilt=14))
    table.set(cx.Toss(seconds=0.3, stagger=0.06, spins=0))
    table.set(_size(1.15))
    down = cx.Face(up=False)
    deck = table.shuffled(cx.standard_deck())
    table.pile("deck", *_at((3.95, 0.1), (3.7, -1.1)), down, _BARE, cards=deck)
    table.pile("muck", *_at((5.1, -0.1), (4.85, -1.15)), down, cx.Messy(0.8), _BARE)
    row = cx.Fan.right(step=1.18, limit=4 * 1.18), cx.Toss(seconds=0.34, stagger=0.22, spins=0)
    table.pile("board", *_at((-2.36, 0.1), (-2.36, -1.1)), *row, _size(1.3), cx.Face(), _BARE)
    for place in range(5):
        x = (place - 2) * 1.18
        table.pile(f"slot-{place}", *_at((x, 0.1), (x, -1.1)), _size(1.3))
    table.pile("pot", *_at((-4.25, 0.25), (-4.2, -0.95)), cx.Chips(stacks=3), _BARE)
    table.pile("news", *_at((0, -0.68), (0, -1.88)), _DOT, _BARE)
    # The camera frames piles and not their badges, so the nearest name needs room kept for it.
    table.pile("edge", *_at((0, -3.95), (0, -7.55)), _DOT, _BARE)
    for seat, (wide, tall) in enumerate(_spots(options.seats)):
        scale, step = (1.15, 0.62) if seat else (1.55, 0.92)
        held = cx.Owner(seat), cx.Face(), cx.Fan.right(step=step, limit=step, centred=True)
        pile = table.pile(f"hole-{seat}", *_at(wide.hole, tall.hole), *held, _size(scale), _BARE)
        if not options.face_up:
            pile.set(cx.Private())
        chips = cx.Chips(options.stakes.stacks[seat], stacks=2)
        table.pile(f"stack-{seat}", *_at(wide.stack, tall.stack), chips, _BARE)
        table.pile(f"bet-{seat}", *_at(wide.bet, tall.bet), cx.Chips(stacks=2), _BARE)
        table.pile(f"button-{seat}", *_at(wide.button, tall.button), DEALER_BUTTON, _BARE)


def _spots(seats: int) -> list[tuple[Spot, Spot]]:
    """Clockwise, from the player's."""
    left = [_LEFT[name] for name in _ON_THE_LEFT[seats]]
    right = [(wide.mirrored(), tall.mirrored()) for wide, tall in reversed(left)]
    return [_NEAR, *left, *([] if seats % 2 else [_FAR]), *right]


def _at(wide: Point, tall: Point) -> tuple[cx.Position, cx.Portrait]:
    return cx.Position(*wide), cx.Portrait(cx.Position(*tall))


def _size(scale: float) -> cx.Size:
    usual = cx.Size()
    return cx.Size(usual.width * scale, usual.height * scale)
