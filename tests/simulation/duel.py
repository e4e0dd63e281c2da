"""A game small enough to work out by hand: each seat plays one card, and the higher wins.

A hand is a Mouse (1), a Wolf (2) and a Dragon (3). The seed picks who starts, and the starter
wins a tie. So the starter wins 6 of 9, and the cards win 1/6, 1/2 and 5/6 of their games.
"""

from dataclasses import dataclass

import cardecs as cx

POWER = {"Mouse": 1, "Wolf": 2, "Dragon": 3}


@dataclass(frozen=True)
class Options:
    prize: float = 0.1
    mouse: str = "Mouse"
    fragile: bool = False


@dataclass(frozen=True)
class Power:
    value: int


game = cx.Game("duel", seats=2, options=Options)


@game.setup
def deal(table, options):
    table.pile("field", cx.Position(0, 0), cx.Face(), cx.Accepts())
    for seat in range(2):
        titles = {options.mouse if title == "Mouse" else title: n for title, n in POWER.items()}
        cards = [cx.Card(title=title).having(Power(n)) for title, n in titles.items()]
        mine = cx.Owner(seat), cx.Private(), cx.Face(), cx.Gives.any_one()
        table.pile(f"hand-{seat}", cx.Position(0, 2 * seat - 1), *mine, cards=cards)
        table.pile(
            f"deck-{seat}", cx.Position(2, seat), cx.Owner(seat), cards=[cx.Card(title="Top")]
        )
    table.turn = table.pick({0: 1, 1: 1})


@game.system(on=cx.Acted)
def compare(table, acted):
    table.deal(f"deck-{acted.seat}", f"hand-{acted.seat}")
    powers = [card.get(Power).value for card in table["field"]]
    if table.options.fragile and powers == [3, 3]:
        raise ValueError("two dragons")
    if len(powers) == 2:
        table.finish([acted.seat if powers[1] > powers[0] else 1 - acted.seat])
    table.pass_turn()


@game.result
def prize(table):
    return [table.options.prize * (1 if seat in table.winners else -1) for seat in range(2)]


@game.bot
def dragon(decision):
    return max(decision.actions, key=lambda play: play.depth == 1 or play.card == "dragon")
