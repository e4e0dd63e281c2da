"""Out of the box, through a riffle, and into a hand.

Run it with: cardecs play examples/opening.py
"""

import cardecs as cx
from cardecs.scenes import Scene, Show

scene = Scene("cardecs")


@scene.setup
def lay_out(table: cx.Table) -> None:
    deck = table.shuffled(cx.standard_deck())
    table.pile("box", cx.Position(-1.95, -0.45, angle=10), cx.TuckBox("Cardecs"), cards=deck)
    table.pile("deck", cx.Position(0, 0.75), cx.Mark(outline=False))
    table.pile("hand", cx.Position(1.9, -0.75), cx.Hand(step=9, spread=36, radius=3.2), cx.Face())
    table.set(cx.Viewpoint(tilt=38, width=6.4, height=1))
    table.set(cx.Toss(stagger=0.16))


@scene.on_open
async def unbox_and_deal(show: Show) -> None:
    table = show.table
    await show.wait(0.3)
    table["box"].set(cx.TuckBox("Cardecs", open=1))
    await show.settled()
    table.move(table["box"].cards, "deck")
    await show.riffle("deck")
    royal_flush = [table.card(code) for code in ("TH", "JH", "QH", "KH", "AH")]
    table.move(royal_flush[::-1], "deck")
    await show.deal("deck", "hand", 5)
