"""Match the discard by suit or rank. The first to empty their hand wins."""

from dataclasses import dataclass

import cardecs as cx

game = cx.Game("eights", seats=2)


@cx.secret
@dataclass(frozen=True)
class Plan:
    text: str


@dataclass(frozen=True)
class Bonus:
    points: int


@game.setup
def deal(table):
    cards = [card.having(Bonus(100 + card.rank)) for card in cx.standard_deck()]
    table.pile("deck", cx.Position(-0.6, 0), cards=table.shuffled(cards))
    matches = cx.Accepts(then=cx.same_suit | cx.same_rank)
    table.pile("discard", cx.Position(0.6, 0), matches, cx.Messy(0.5))
    for seat in range(2):
        mine = cx.Owner(seat), cx.Private(), cx.Face(), cx.Gives.any_one()
        table.pile(f"hand-{seat}", cx.Position(-1.5, 3 * seat - 1.5), cx.Fan.right(), *mine)
        table.deal("deck", f"hand-{seat}", 5)
        table.seat(seat).set(Plan(f"plan of seat {seat}"))
    table.deal("deck", "discard", face_up=True)


@game.action
@dataclass(frozen=True)
class Take(cx.Action):
    def refusal(self, table, seat):
        return None if table["deck"] else "The deck is empty."

    def apply(self, table, seat):
        table.deal("deck", f"hand-{seat}")

    def gesture(self, table, seat):
        return cx.Tap(table["deck"])


@game.action
@dataclass(frozen=True)
class Reshuffle(cx.Action):
    def refusal(self, table, seat):
        return None if len(table["discard"]) > 2 else "There are too few discards."

    def apply(self, table, seat):
        table.move(table["discard"].cards[:-1], "deck", face_up=False)
        table.shuffle("deck")

    def gesture(self, table, seat):
        return cx.Button("Reshuffle", key="s")


@game.system(on=cx.Acted)
def end_turn(table, acted):
    if not table[f"hand-{acted.seat}"]:
        table.finish([acted.seat])
    table.pass_turn()
