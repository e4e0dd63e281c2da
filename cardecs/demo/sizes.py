"""One card at seven sizes, where 60 is the usual width.

Each is drawn afresh for the pixels that it covers, so all are sharp. Choose a theme or a face
under Deck.
"""

from dataclasses import dataclass

import cardecs as cx

WIDTHS = (24, 37, 51, 60, 84, 120, 168)
CARDS = (
    cx.Card(cx.Rank.TEN, cx.DIAMONDS),
    cx.Card(cx.Rank.SEVEN, cx.HEARTS),
    cx.Card(cx.Rank.KING, cx.SPADES),
)
GUTTER = 0.16

scene = cx.Scene("sizes")


@scene.setup
def lay_out(table: cx.Table) -> None:
    left = 0.0
    for width in WIDTHS:
        size = cx.Size(cx.Size().width * width / 60, cx.Size().height * width / 60)
        foot_on_a_line = cx.Position(left + size.width / 2, size.height / 2)
        table.pile(
            f"size-{width}", foot_on_a_line, size, cx.Label(str(width)), cx.Face(), cards=CARDS
        )
        left += size.width + GUTTER


@scene.action
@dataclass(frozen=True)
class Flip(cx.Action):
    def apply(self, table: cx.Table, seat: int) -> None:
        for pile in table.piles():
            for card in pile:
                table.flip(card)


@scene.action
@dataclass(frozen=True)
class NextCard(cx.Action):
    def apply(self, table: cx.Table, seat: int) -> None:
        for pile in table.piles():
            table.move(pile.cards[0], pile)
