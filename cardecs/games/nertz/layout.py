"""The piles: the shared foundations, and each player's own."""

import cardecs as cx
from cardecs.printing import Back, seat_color

BACKS = [Back(color=color) for color in (*map(seat_color, range(4)), "#8a5a1c", "#34387f")]
"""Each seat's own, by which its cards are sorted out after a round."""


def lay_out(table: cx.Table) -> None:
    for index in range(4 * table.seats):
        suit = cx.SUITS[index // table.seats]
        looks = cx.Zone("middle"), cx.Messy(0.3), cx.Mark(suit), cx.Toss(spins=1)
        builds = cx.Accepts(first=cx.ace_of(suit), then=cx.one_up & cx.same_suit, at_once=1)
        table.pile(f"foundation-{index}", *looks, builds, cx.Home())
    for seat in range(table.seats):
        own = cx.Owner(seat), cx.Zone("tableau"), cx.Mark(), cx.Toss(spins=0)
        table.pile(f"nertz-{seat}", *own, cx.Gives.top())
        for index in range(4 * seat, 4 * seat + 4):
            rules = cx.Accepts(then=cx.one_down & cx.other_color), cx.Gives.face_up_run()
            table.pile(f"column-{index}", *own, cx.Fan.down(limit=1.5), *rules)
        turned = cx.Fan.right(showing=3, step=0.45, limit=0.9)
        table.pile(f"waste-{seat}", *own, turned, cx.Gives.top())
        deck = table.shuffled(card.having(BACKS[seat]) for card in cx.standard_deck())
        table.pile(f"stock-{seat}", *own, cx.Draws(f"waste-{seat}", count=3), cards=deck)
