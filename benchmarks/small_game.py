"""Four seats play their cards in turn, and are dealt again. boardgame_io.cjs has the same game."""

from dataclasses import dataclass

import cardecs as cx

game = cx.Game("small", seats=4, undo=cx.Undo.NEVER, hints=False)


@game.setup
def sit_down(table):
    table.pile("pile", cx.Position(0, 0), cards=cx.standard_deck())
    for seat in range(4):
        own = cx.Owner(seat), cx.Private(), cx.Face()
        table.pile(f"hand-{seat}", cx.Position(2 * seat - 3, -2), *own)
    deal(table)


def deal(table):
    table.shuffle("pile")
    for seat in range(4):
        table.deal("pile", f"hand-{seat}", 13)


@game.action
@dataclass(frozen=True)
class Lay(cx.Action):
    def apply(self, table, seat):
        table.move(table[f"hand-{seat}"].top, "pile", face_up=True)
        table.pass_turn()
        if len(table["pile"]) == 52:
            deal(table)
