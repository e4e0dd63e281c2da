"""Build a deck from the market, and have the most fame when the market runs out.

Play any cards from your hand. Your money is then counted, and you buy what you can afford. If you
buy nothing, the market is cleared. Then discard everything, draw five, and fill the market up.

What you buy goes to your discards, which are shuffled when your deck is empty.
"""

from pathlib import Path

from merchant import merchant

import cardecs as cx
from cardecs import kits
from cardecs.printing import Template

game = cx.Game("saltmarket", seats=2, wins="highest")
game.bot(merchant)
COLORS = {"Money": "#8a6414", "Crew": "#1f5578", "Attack": "#8c2a2a", "Reaction": "#2f6b45"}
DESIGNS = {}


class Design:
    """A card, with its steps for when it is `played`, `cashed`, `bought` or `shown`."""

    played = cashed = bought = shown = None

    def __init__(self, title, kind, text, *, cost, copies):
        art, color = Path(__file__).parent / f"art/{title.lower()}.png", COLORS.get(kind, "#5c3a78")
        face = Template(art=art, cost=cost, kind=kind, text=text, color=color, text_size=1.6)
        self.card, self.cost, self.copies = cx.Card(title=title).having(face), cost, copies
        DESIGNS[self.card.code] = self


def attack(harm):
    """Every rival is asked, so that nobody learns who holds a reaction."""

    def reactions(table, player):
        return [f"show {card.spoken}" for card in player.hand if DESIGNS[card.code].shown]

    def react(table, player, answer):
        table.say(answer, by=player)
        return DESIGNS[answer.removeprefix("show ").lower()].shown

    return cx.Together(cx.OneOf(harm, cx.Ask.choice("", reactions, then=react)), others=True)


penny = Design("Penny", "Money", "+1 coin", cost=0, copies=0)
penny.cashed = kits.Add(coins=1)

pearl = Design("Pearl", "Money", "+2 coins", cost=3, copies=10)
pearl.cashed = kits.Add(coins=2)

ingot = Design("Ingot", "Money", "+3 coins", cost=5, copies=7)
ingot.cashed = kits.Add(coins=3)

pilot = Design("Pilot", "Crew", "Discard any. Draw as many +1.", cost=2, copies=3)
pilot.played = cx.Ask.cards(
    "Discard any cards, and draw that many and one more.",
    to="discard",
    then=lambda table, player, cards: kits.DrawCards(len(cards) + 1),
)

smuggler = Design("Smuggler", "Crew", "+1 coin\nScrap up to 2.", cost=3, copies=3)
smuggler.played = kits.Add(coins=1), cx.Ask.cards("Scrap up to two cards.", most=2, to="scrap")

clipper = Design("Clipper", "Crew", "Draw 2.", cost=4, copies=5)
clipper.played = kits.DrawCards(2)

corsair = Design("Corsair", "Attack", "+2 coins\nRivals discard 2.", cost=5, copies=4)
plunder = cx.Ask.cards("You are attacked. Discard two.", count=2, to="discard", button="Discard")
corsair.played = kits.Add(coins=2), attack(plunder)

bastion = Design("Bastion", "Reaction", "+1 coin. Show: block, draw 1.", cost=2, copies=4)
bastion.cashed, bastion.shown = kits.Add(coins=1), kits.DrawCards(1)

beacon = Design("Beacon", "Landmark", "2 fame", cost=4, copies=9)
beacon.bought = lambda table: table.score(2)

palace = Design("Palace", "Landmark", "5 fame", cost=7, copies=7)
palace.bought = lambda table: table.score(5)


@game.setup
def open_the_market(table):
    cards = [design.card for design in DESIGNS.values() for _ in range(design.copies)]
    table.pile("stock", cx.Zone("aside"), cards=table.shuffled(cards))
    table.pile("scrap", cx.Zone("away"))
    for stall in range(4):
        table.deal("stock", table.pile(f"market-{stall}", cx.Zone("middle"), cx.Face()))


@game.overlay
def count_the_stock(table, viewer):
    yield table, cx.Figures({"Cards to come": len(table["stock"])})


def playable(table, player, card):
    return None if DESIGNS[card.code].played else f"The {card.spoken} does nothing when played."


def resolve(table, player, card):
    return DESIGNS[card.code].played


def count_money(table, player):
    money = [card for card in player.hand if DESIGNS[card.code].cashed]
    table.move(money, player.played)
    return [DESIGNS[card.code].cashed for card in money]


def coins_to_spend(table, player):
    return f"Buy from the market. You have {kits.counter(player, 'coins')} to spend."


def affordable(table, player, card):
    cost, coins = DESIGNS[card.code].cost, kits.counter(player, "coins")
    return f"The {card.spoken} costs {cost}, and you have {coins}." if cost > coins else None


def pay(table, player, card):
    return kits.Add(coins=-DESIGNS[card.code].cost), DESIGNS[card.code].bought


def fill_the_market(table):
    if all(stalls := table.piles("market")):
        table.move([stall.top for stall in stalls], "scrap")
    for stall in stalls:
        if table["stock"] and not stall:
            table.deal("stock", stall)


def is_sold_out(table):
    return not all(table.piles("market"))


play = cx.Ask.play("Play a card.", to="played", rule=playable, then=resolve)
buy = cx.Ask.play(coins_to_spend, "market", to="discard", rule=affordable, then=pay)
turn = cx.UntilDone(play, button="Go to market"), count_money, cx.UntilDone(buy, button="End turn")
game.flow = [
    kits.OwnDecks([penny.card] * 9 + [pilot.card]),
    cx.Turns(kits.Counters(turn, coins=0), kits.CleanUp(), fill_the_market, until=is_sold_out),
]
