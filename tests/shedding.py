"""A small sound game for two, for the tests of the check to break in one way at a time."""

from dataclasses import dataclass

import cardecs as cx


def shedding(*, also=lambda table: None, take=None, **settings):
    """Take a card or shed one. `also` ends the setup, and `take` holds methods for Take."""
    game = cx.Game("shedding", **{"seats": 2, **settings})

    @game.setup
    def deal(table):
        table.pile("deck", cx.Position(0, 0), cards=table.shuffled(cx.standard_deck()[:16]))
        table.pile("heap", cx.Position(1.5, 0), cx.Face(), cx.Accepts())
        for seat in range(table.seats):
            mine = cx.Owner(seat), cx.Private(), cx.Face(), cx.Gives.any_one()
            table.pile(f"hand-{seat}", cx.Position(0, 3 * seat - 1.5), cx.Fan.right(), *mine)
            table.deal("deck", f"hand-{seat}", 3)
        also(table)

    game.action(dataclass(frozen=True)(type("Take", (Taking,), take or {})))

    @game.system(on=cx.Acted)
    def end_turn(table, acted):
        if not table["deck"]:
            table.finish([acted.seat])
        elif table.turn is not None:
            table.pass_turn()

    return game


class Taking(cx.Action):
    def refusal(self, table, seat):
        return None

    def apply(self, table, seat):
        table.deal("deck", f"hand-{seat}")
