"""A game that asks every kind of question, in turn and at once."""

import cardecs as cx

game = cx.Game("asking", seats=2, undo=cx.Undo.FREELY)


@game.setup
def deal(table):
    table.pile("deck", cx.Position(-1, 0), cards=table.shuffled(cx.standard_deck()))
    table.pile("discard", cx.Position(1, 0), cx.Face())
    for seat in range(2):
        own = cx.Owner(seat), cx.Private(), cx.Face(), cx.Hand(sort="suit")
        table.deal("deck", table.pile(f"hand-{seat}", cx.Position(0, 3.4 * seat - 1.7), *own), 14)


def refill(table, player, cards):
    table.deal("deck", player.hand, min(len(cards), len(table["deck"])))


def not_a_king(table, player, card):
    return "Kings stay." if card.rank == 13 else None


def effect(table, player, card):
    if card.suit == cx.SPADES:
        return cx.InTurn(cx.Ask.cards("Discard one.", count=1, to="discard"), others=True)
    return cx.Ask.number("How many?", 0, 1000, then=lambda table, player, n: table.score(n))


game.flow = [
    cx.Together(cx.Ask.cards("Trade any cards.", to="discard", then=refill, button="Trade")),
    cx.Repeat(
        cx.InTurn(
            cx.Ask.play("Play a card.", to="discard", rule=not_a_king, then=effect),
            cx.Ask.yes_no("Go on?", yes=cx.Ask.choice("Which?", ["red", "black"])),
        ),
        times=2,
    ),
]
