"""A small partnership game that has everything a table can tell its players."""

from dataclasses import dataclass

import cardecs as cx

BIDS = [f"{level}{strain}" for level in range(1, 8) for strain in ("♣", "♦", "♥", "♠", "NT")]
PLACES = (0, -2.6), (-3, 0), (0, 2.6), (3, 0)


@dataclass(frozen=True)
class Options:
    hands: int = 2
    people: int = 1
    board: bool = False


@dataclass(frozen=True)
class Calls:
    made: tuple[str, ...] = ()


game = cx.Game(
    "auction",
    options=Options,
    seats=lambda options: cx.Seats(4, teams=2, people=options.people),
    undo=cx.Undo.FREELY,
)


@game.setup
def sit_down(table, options):
    table.pile("deck", cx.Position(3, 2.6), cards=cx.standard_deck())
    for player, (x, y) in zip(table.players, PLACES, strict=True):
        own = cx.Owner(player.seat), cx.Face()
        player.set(cx.Label(["Sam", "Ada", "Bo", "Cleo"][player.seat]))
        table.pile(f"hand-{player.seat}", cx.Position(x, y), cx.Hand(), cx.Private(), *own)
        table.pile(f"laid-{player.seat}", cx.Position(x / 3, y / 4), *own)
    if options.board:
        table.set(cx.PegBoard())


@game.action
@dataclass(frozen=True)
class Call(cx.Action):
    call: str

    @classmethod
    def offer(cls, table, seat):
        return [cls(call) for call in (*BIDS, "Pass", "Double", "Redouble")]

    def refusal(self, table, seat):
        bids = [call for call in table.need(Calls).made if call in BIDS]
        if self.call in BIDS and bids and BIDS.index(self.call) <= BIDS.index(bids[-1]):
            return f"Bid higher than {bids[-1]}."
        return "Nobody has doubled." if self.call == "Redouble" else None

    def apply(self, table, seat):
        table.set(Calls(made := (*table.need(Calls).made, self.call)))
        table.set(cx.Panel("Auction", [made], ["N", "E", "S", "W"]))
        table.say(f"bid {self.call}" if self.call in BIDS else self.call.lower(), by=seat)

    def gesture(self, table, seat):
        others = {"Pass": (7, 0), "Double": (7, 1), "Redouble": (7, 2)}
        return cx.Button(self.call, cell=others.get(self.call) or divmod(BIDS.index(self.call), 5))


@game.bot
def lowest(decision):
    return decision.actions[0]


def deal(table):
    table.set(Calls())
    table.remove(cx.Panel)
    for pile in [*table.piles("hand"), *table.piles("laid")]:
        table.move(pile, "deck", face_up=False)
    table.shuffle("deck")
    for player in table.players:
        table.deal("deck", player.hand, 2)


def score(table):
    table.say("The trick is complete")
    table.emit(cx.Pause(1.0))
    table.move([player.laid.top for player in table.players], "deck", face_up=False)
    table.score_round([30, -5], {"Tricks": [1, 0, 0, 0], "Bags": [2, 3]})


game.flow = cx.Rounds(
    deal,
    cx.InTurn(Call, first=0),
    cx.InTurn(cx.Ask.play("Play a card.", to="laid"), first=0),
    score,
)
