"""The same four cards in each of the three faces.

A face's peek is how much of a card must show for its index to be read, and sets the step of a
fan. Make the cards smaller to see which face holds up.
"""

from dataclasses import dataclass

import cardecs as cx
from cardecs.geometry.faces import FACES, peek

RANKS = (cx.Rank.ACE, cx.Rank.SEVEN, cx.Rank.TEN, cx.Rank.KING)
SCALES = (1.0, 0.8, 0.6, 0.45, 0.33)

scene = cx.Scene("faces")


@scene.setup
def lay_out(table: cx.Table) -> None:
    for row, face in enumerate(FACES):
        for column, rank in enumerate(RANKS):
            cards = cx.standard_deck(ranks=[rank])[::-1]
            place = cx.Position(column, -1.34 * row)
            table.pile(f"{face}-{column}", place, cx.Printing(face), cx.Face(), cards=cards)
        table[f"{face}-0"].set(cx.Label(f"{face.title()}\npeek {peek(face):.0%}", side="left"))


@scene.action
@dataclass(frozen=True)
class NextSuit(cx.Action):
    def apply(self, table: cx.Table, seat: int) -> None:
        for pile in table.piles():
            table.move(pile.cards[0], pile)


@scene.action
@dataclass(frozen=True)
class NextSize(cx.Action):
    def apply(self, table: cx.Table, seat: int) -> None:
        sizes = [cx.Size(cx.Size().width * scale, cx.Size().height * scale) for scale in SCALES]
        table.set(sizes[(sizes.index(table.get(cx.Size, sizes[0])) + 1) % len(sizes)])
