"""Be the first to play all your cards, and score what the others still hold.

Match the top discard by suit or by rank. An eight goes on anything, and names the next suit.
If you cannot play, draw until you can.

An empty stock is refilled from the discards, twice. After that, the lightest hand wins.
An eight weighs 50, a court card 10, and any other card its number.
"""

import cardecs as cx

game = cx.Game("crazy-eights", seats=3)


def place_of(seat, seats):
    if seat == 0:
        return cx.Position(0, -1.7), cx.Hand()
    return cx.Position(2.4 * (seat - seats / 2), 1.7), cx.Hand(step=4, spread=16, facing=180)


@game.setup
def deal(table):
    deck = table.shuffled(cx.standard_deck())
    table.pile("stock", cx.Position(-0.65, 0), cx.Face(up=False), cards=deck)
    table.pile("discard", cx.Position(0.65, 0), cx.Face(), cx.Messy(0.6))
    for seat in range(table.seats):
        own = cx.Owner(seat), cx.Private(), cx.Face()
        table.pile(f"hand-{seat}", *place_of(seat, table.seats), *own)
    for _ in range(5):
        for hand in table.piles("hand"):
            table.deal("stock", hand)
    table.deal("stock", "discard")
