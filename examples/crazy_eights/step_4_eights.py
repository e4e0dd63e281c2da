"""Be the first to play all your cards, and score what the others still hold.

Match the top discard by suit or by rank. An eight goes on anything, and names the next suit.
If you cannot play, draw until you can.

An empty stock is refilled from the discards, twice. After that, the lightest hand wins.
An eight weighs 50, a court card 10, and any other card its number.
"""

from dataclasses import dataclass

import cardecs as cx

REFILLS = 2
SUITS = {"spades": "♠ Spades", "hearts": "♥ Hearts", "diamonds": "♦ Diamonds", "clubs": "♣ Clubs"}

game = cx.Game("crazy-eights", seats=3)


@dataclass(frozen=True)
class Wild:
    """On the table while an eight is the top discard. It has no suit until one is named."""

    suit: str | None = None


def follows(card, under):
    wild = under.table.get(Wild, Wild(under.suit.name))
    return card.rank in (under.rank, cx.Rank.EIGHT) or card.suit.name == wild.suit


FOLLOWS = cx.Rule("an eight, the same rank or the suit in play", follows)


def place_of(seat, seats):
    if seat == 0:
        return cx.Position(0, -1.7), cx.Hand()
    return cx.Position(2.4 * (seat - seats / 2), 1.7), cx.Hand(step=4, spread=16, facing=180)


@game.setup
def deal(table):
    deck = table.shuffled(cx.standard_deck())
    table.pile("stock", cx.Position(-0.65, 0), cx.Face(up=False), cards=deck)
    table.pile("discard", cx.Position(0.65, 0), cx.Face(), cx.Messy(0.6), cx.Accepts(then=FOLLOWS))
    for seat in range(table.seats):
        own = cx.Owner(seat), cx.Private(), cx.Face(), cx.Gives.any_one()
        table.pile(f"hand-{seat}", *place_of(seat, table.seats), *own)
    for _ in range(5):
        for hand in table.piles("hand"):
            table.deal("stock", hand)
    table.deal("stock", "discard")


def weight(cards):
    return sum(50 if card.rank == cx.Rank.EIGHT else min(card.rank, 10) for card in cards)


@game.system(on=cx.Moved)
def end_turn(table, moved):
    if moved.target.name != "discard":
        return
    table.remove(Wild)
    if not moved.source:
        table.score(sum(weight(hand) for hand in table.piles("hand")))
        table.finish(winners=[moved.source.owner])
    elif moved.target.top.rank == cx.Rank.EIGHT:
        table.set(Wild())
    else:
        table.pass_turn()


@dataclass(frozen=True)
class Refills:
    count: int = 0


def refill_stock(table):
    refills = table.get(Refills, Refills()).count
    if refills < REFILLS:
        table.set(Refills(refills + 1))
        table.move(table["discard"].cards[:-1], "stock")
        table.shuffle("stock")


@game.action
@dataclass(frozen=True)
class Draw(cx.Action):
    def refusal(self, table, seat):
        if table.get(Wild) == Wild():
            return "Name a suit first."
        return "You have a card to play." if any(cx.Play.offer(table, seat)) else None

    def apply(self, table, seat):
        if not table["stock"]:
            refill_stock(table)
        if table["stock"]:
            table.deal("stock", f"hand-{seat}")
        else:
            weights = [weight(hand) for hand in table.piles("hand")]
            table.finish(winners=[n for n, held in enumerate(weights) if held == min(weights)])

    def gesture(self, table, seat):
        return cx.Tap(table["stock"]), cx.Key("d")


@game.action
@dataclass(frozen=True)
class Name(cx.Action):
    suit: str

    @classmethod
    def offer(cls, table, seat):
        return [cls(suit) for suit in SUITS] if table.get(Wild) == Wild() else []

    def apply(self, table, seat):
        table.set(Wild(self.suit))
        table.pass_turn()

    def gesture(self, table, seat):
        return cx.Button(SUITS[self.suit])


@game.action
@dataclass(frozen=True)
class Play(cx.Play):
    def refusal(self, table, seat):
        return "Name a suit first." if table.get(Wild) == Wild() else super().refusal(table, seat)


@game.display(on=(cx.Started, cx.Acted))
def show_suit_in_play(table, event):
    suit = table.get(Wild, Wild()).suit
    if suit is None:
        table["discard"].remove(cx.Badge)
    else:
        table["discard"].set(cx.Badge(SUITS[suit], side="right", size=20))
