"""A deck in the box that it came in.

A `TuckBox` on a pile stands the pile's own cards in a box. Set the component and the box follows.
Move the cards as you would any others, and they slide out or back in as a block.
"""

from dataclasses import dataclass, replace
from typing import Annotated

import cardecs as cx
from cardecs.printing import Back, load_theme
from cardecs.scenes import Scene, Show

THEMES = ("press", "antique", "millionaire", "classic", "neon", "matrix")
SPIN = 30


@dataclass(frozen=True)
class Options:
    lid: Annotated[int, range(101)] = 0
    turn: Annotated[int, range(-180, 181)] = 0
    spin: bool = True


scene = Scene("box", options=Options)


@scene.setup
def lay_out(table: cx.Table, options: Options) -> None:
    box = cx.TuckBox("Cardecs", open=options.lid / 100, turn=options.turn)
    # Far enough from the deck to leave room for a riffle.
    place = cx.Position(-1.15, 0.8, angle=14)
    table.pile("box", place, box, cards=cx.standard_deck())
    table.pile("deck", cx.Position(0.85, 0))
    table.set(cx.Viewpoint(tilt=52, width=3.6, height=1))


@scene.on_change
def follow_the_controls(show: Show) -> None:
    box = show.table["box"].get(cx.TuckBox, cx.TuckBox())
    if show.options.turn != box.turn:
        show.set_options(spin=False)
    adjust(show)


@scene.button("Open", key="o")
async def take_out(show: Show) -> None:
    adjust(show, turn=0, spin=False)
    await show.settled()
    adjust(show, lid=100)
    await show.settled()
    await show.wait(0.16)
    show.table.move(show.table["box"].cards, "deck")
    adjust(show)
    for _ in range(2):
        await show.riffle("deck")


@scene.button("Put back", key="p")
async def put_back(show: Show) -> None:
    show.table.move(show.table["deck"].cards, "box")
    adjust(show)
    await show.settled()
    adjust(show, lid=0)
    await show.settled()
    adjust(show, spin=True)


@scene.button("Next theme")
def next_theme(show: Show) -> None:
    themes = [load_theme(name) for name in THEMES]
    backs, back = [theme.back for theme in themes], show.table.get(Back)
    theme = themes[(backs.index(back) + 1) % len(themes) if back in backs else 1]
    show.table.set(theme.palette)
    show.table.set(theme.back)


def adjust(show: Show, **changes: object) -> None:
    """Move the controls, and have the box and the status line agree with them."""
    show.set_options(**changes)
    options, pile = show.options, show.table["box"]
    box = pile.get(cx.TuckBox, cx.TuckBox())
    pile.set(replace(box, open=options.lid / 100, turn=options.turn, spin=SPIN * options.spin))
    show.table.set(cx.Label(f"{len(pile) or 'No'} cards in the box"))
