"""One card at seven sizes, where 60 is the usual width.

A Size on a pile sets that of its cards. Each is drawn afresh for the pixels that it covers, so all
are sharp, and every measure of the face scales with the width.
"""

import cardecs as cx
from cardecs.demo.theming import next_theme
from cardecs.scenes import Scene, Show

ROWS = ((24, 37, 51, 60, 84), (120, 168))
CARDS = (
    cx.Card(cx.Rank.SEVEN, cx.HEARTS),
    cx.Card(cx.Rank.KING, cx.SPADES),
    cx.Card(cx.Rank.TEN, cx.DIAMONDS),
)
UNIT = 0.009
"""Table units to one of the widths above."""
GUTTER = 0.2

scene = Scene("sizes")


@scene.setup
def lay_out(table: cx.Table) -> None:
    foot = 0.0
    for row in reversed(ROWS):
        sizes = [cx.Size(width * UNIT, width * UNIT * 1.4) for width in row]
        left = -sum(size.width + GUTTER for size in sizes) / 2
        for width, size in zip(row, sizes, strict=True):
            place = cx.Position(left + size.width / 2, foot + size.height / 2)
            table.pile(
                f"size-{width}", place, size, cx.Label(str(width)), cx.Face(), cards=CARDS[:1]
            )
            left += size.width + GUTTER
        foot += sizes[-1].height + 2 * GUTTER
    table.set(cx.Viewpoint(width=3.4, height=4.3))


@scene.on_change
def measure(show: Show) -> None:
    printing = show.theme.printing
    ends = (
        f"At {width} the index is {printing.index_size * width:.1f} "
        f"and the peek {printing.peek * width:.1f}."
        for width in (ROWS[0][0], ROWS[-1][-1])
    )
    show.table.set(cx.Label(" ".join(ends)))


@scene.button("Flip", key="f")
def flip(show: Show) -> None:
    for pile in show.table.piles():
        show.table.flip(pile.cards[0])


scene.button("Next theme", key="n")(next_theme)


@scene.button("Next card", key="c")
def next_card(show: Show) -> None:
    for pile in show.table.piles():
        (card,) = pile
        # What is printed on a card is a component like any other.
        card.set(CARDS[(CARDS.index(card.card) + 1) % len(CARDS)])
