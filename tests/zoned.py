"""Tables of every kind that lay themselves out, each as full as its kind of game gets."""

import cardecs as cx


def game_of(set_out, seats, **settings):
    game = cx.Game(set_out.__name__, seats=cx.Seats(seats, **settings))

    @game.setup
    def sit_down(table):
        table.pile("pack", cx.Zone("away"), cards=[*cx.standard_deck()] * 4)
        table.shuffle("pack")
        set_out(table)

    game.flow = cx.Turns(cx.Ask.choice("What will you do?", ["Pass", "Play"]))
    return game


def fill(table, name, count, zone, *components, up=True):
    pile = table.pile(name, cx.Zone(zone), cx.Face(up=up), *components)
    if count:
        table.deal("pack", pile, count)
    return pile


def own(table, group, count, zone, *components, up=True):
    return [
        fill(table, f"{group}-{seat}", count, zone, cx.Owner(seat), *components, up=up)
        for seat in range(table.seats)
    ]


def hands(table, count):
    return own(table, "hand", count, "hand", cx.Private(), cx.Hand(sort="suit"))


def tricks(table):
    hands(table, min(17, 52 // table.seats))
    own(table, "won", 2, "side", up=False)
    for seat, card in enumerate(fill(table, "trick", table.seats, "trick")):
        card.set(cx.PlayedBy(seat))
        table.players[seat].show("Bid", 3)
        table.players[seat].show("Tricks", 10)
    fill(table, "trump", 1, "aside", cx.Label("Trumps"))


def dummy(table):
    tricks(table)
    table["hand-1"].remove(cx.Private)


def open_hands(table):
    tricks(table)
    for hand in table.piles("hand"):
        hand.remove(cx.Private)


def stock_and_trick(table):
    tricks(table)
    fill(table, "stock", 6, "middle", cx.Badge("6 left", side="below"), up=False)


def melds(table):
    hands(table, 10)
    fill(table, "stock", 9, "middle", up=False)
    fill(table, "discard", 3, "middle", cx.Fan.right(showing=3))
    for group, count in (("run", 4), ("set", 3), ("pair", 3))[: 3 if table.seats < 5 else 1]:
        own(table, group, count, "front")


def market(table):
    hands(table, 5)
    own(table, "deck", 2, "side", cx.Badge("12", side="below"), up=False)
    own(table, "discard", 2, "side", cx.Label("Discard"))
    own(table, "played", 3, "front")
    for stall in range(13):
        fill(table, f"supply-{stall}", 2, "middle", cx.Badge("10", side="below", size=13))
    fill(table, "trash", 0, "aside", cx.Label("Trash"))


def poker(table):
    hands(table, 2)
    for seat in range(table.seats):
        table.pile(f"stack-{seat}", cx.Zone("side"), cx.Owner(seat), cx.Chips(985))
        table.pile(f"bet-{seat}", cx.Zone("front"), cx.Owner(seat), cx.Chips(15))
    fill(table, "board", 5, "middle", cx.Fan.right(step=1, limit=4))
    table.pile("pot", cx.Zone("middle"), cx.Chips(130), cx.Badge("Pot 130", side="below"))
    table.anchor("news", cx.Zone("aside"), cx.Label("Blinds 5/10"))


def with_positions(table):
    hands(table, 7)
    for corner, (x, y) in enumerate([(10, 5), (11, 5), (12, 5), (10.5, 3.6), (11.5, 3.6)]):
        table.deal("pack", table.pile(f"grid-{corner}", cx.Position(x, y), cx.Face()))
    fill(table, "stock", 5, "aside", up=False)


KINDS = (tricks, dummy, open_hands, stock_and_trick, melds, market, poker, with_positions)
