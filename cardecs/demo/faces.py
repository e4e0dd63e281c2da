"""The same four cards in each of the three faces.

A face's peek is how much of a card must show for its index to be read, and sets the step of a
fan. Make the cards narrower to see which face holds up.
"""

from dataclasses import dataclass
from typing import Annotated

import cardecs as cx
from cardecs.demo.theming import next_theme
from cardecs.printing import Printing
from cardecs.scenes import Scene, Show

FACES = ("mobile", "standard", "jumbo")
RANKS = (cx.Rank.ACE, cx.Rank.SEVEN, cx.Rank.TEN, cx.Rank.KING)
UNIT = 0.007
"""Table units to one of the slider's."""
GUTTER = 0.08


@dataclass(frozen=True)
class Options:
    width: Annotated[int, range(44, 133)] = 92


scene = Scene("faces", options=Options)


@scene.setup
def lay_out(table: cx.Table) -> None:
    cards = [cx.Card(rank, cx.SPADES) for rank in RANKS]
    for face in FACES:
        table.pile(face, cx.Position(), Printing(face), cx.Face(), cards=cards)
    # Room for the widest cards, so that the camera holds still as they grow.
    table.set(cx.Viewpoint(tilt=4, width=5.7, height=4.1))


@scene.on_change
def resize(show: Show) -> None:
    width = show.options.width
    size = cx.Size(width * UNIT, width * UNIT * 1.4)
    step = size.width + GUTTER
    for row, face in enumerate(FACES):
        pile = show.table[face]
        pile.set(size)
        pile.set(cx.Fan.right(step=step, limit=3 * step))
        pile.set(cx.Position(-1.5 * step, (1 - row) * (size.height + GUTTER)))
        pile.set(cx.Label(f"{face.title()}\npeek {Printing(face).peek * width:.1f}", side="left"))
    show.table.set(
        cx.Label(f"Each card is {width} by {width * 1.4:.0f}. A fan must show its peek.")
    )


@scene.button("Next suit", key="s")
def next_suit(show: Show) -> None:
    for pile in show.table.piles():
        for card in pile:
            card.set(cx.Card(card.rank, cx.SUITS[(cx.SUITS.index(card.suit) + 1) % len(cx.SUITS)]))


scene.button("Next theme", key="n")(next_theme)
