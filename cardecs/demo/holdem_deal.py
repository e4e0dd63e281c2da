"""A hand of hold'em, dealt as a dealer deals it. There are no rules here: only the dealing.

The script awaits each throw, so it reads as the rulebook does.
"""

from dataclasses import dataclass
from typing import Literal

import cardecs as cx
from cardecs.scenes import Scene, Show

# In dealing order: each seat's place, the way it faces, and where its name clears its cards.
SEATS = {
    "You": (cx.Position(0, -2.1), 0, cx.Label("You", "left")),
    "West": (cx.Position(-3.4, -0.5), 90, cx.Label("West", "above")),
    "North": (cx.Position(0, 1.25), 180, cx.Label("North", "left")),
    "East": (cx.Position(3.4, -0.5), 270, cx.Label("East", "above")),
}
# Where they sit in a tall window.
TALL = {"You": (0, -2.3), "West": (-1.85, 1.35), "North": (0, 3.1), "East": (1.85, 1.35)}
SLOWNESS = {"normal": 1.0, "fast": 0.45, "slow": 2.0}


@dataclass(frozen=True)
class Options:
    speed: Literal["normal", "fast", "slow"] = "normal"


scene = Scene("holdem-deal", options=Options)


@scene.setup
def lay_out(table: cx.Table) -> None:
    table.pile("deck", cx.Position(2.2, 1.45), cx.Label("Deck", "above"), cards=cx.standard_deck())
    table.pile("burn", cx.Position(-2.2, 1.45), cx.Label("Burn", "above"), cx.Messy(0.4))
    table.pile(
        "board",
        cx.Position(-1.94, -0.45),
        cx.Fan.right(step=0.97, limit=3.88),
        cx.Face(),
        cx.Mark("Board"),
    )
    for name, x in (("burn", -0.5), ("deck", 0.5)):
        table[name].set(cx.Portrait(cx.Position(x, 1.1)))
    for name, (place, facing, label) in SEATS.items():
        hand = cx.Hand(step=14, spread=14, radius=2.7, facing=facing)
        table.pile(
            name,
            place,
            cx.Portrait(cx.Position(*TALL[name])),
            hand,
            label,
            cx.Face(up=name == "You"),
        )


@scene.on_open
@scene.button("Deal")
async def deal(show: Show) -> None:
    table = show.table

    async def deliver(to: str) -> None:
        seconds = 0.26 * SLOWNESS[show.options.speed]
        await show.throw(table["deck"].cards[-1], to, toss=cx.Toss(seconds=seconds))

    table.set(cx.Label("Gathering and shuffling"))
    table.move([card for pile in table.piles()[1:] for card in pile], "deck", face_up=False)
    for _ in range(2):
        table.shuffle("deck")
    await show.settled()

    table.set(cx.Label("One card at a time, twice round the table"))
    for _ in range(2):
        for seat in SEATS:
            await deliver(seat)
    for street, count in (("flop", 3), ("turn", 1), ("river", 1)):
        await show.wait(0.35 * SLOWNESS[show.options.speed])
        table.set(cx.Label(f"Burn one, then the {street}"))
        await deliver("burn")
        for _ in range(count):
            await deliver("board")
    table.set(cx.Label("Two cards each, three burnt, five on the board"))
