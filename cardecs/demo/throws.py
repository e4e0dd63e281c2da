"""Tap the felt to throw a card at that spot, or tap a pile to throw one onto it.

A throw takes its time from its distance, and its spin is worked back from the angle at which it
must rest, so nothing snaps as it lands.
"""

from dataclasses import dataclass, replace
from typing import Annotated

import cardecs as cx
from cardecs.scenes import Scene, Show, Tapped


@dataclass(frozen=True)
class Options:
    spins: Annotated[int, range(4)] = 1


scene = Scene("throws", options=Options)


@scene.setup
def lay_out(table: cx.Table) -> None:
    deck = table.shuffled(cx.standard_deck())
    table.pile("deck", cx.Position(6.1, -3.3), cx.Face(), cx.Label("Deck"), cards=deck)
    table.pile("pile-0", cx.Position(0, 0), cx.Fan.down(step=0.37, limit=2.14), cx.Mark("Down"))
    table.pile("pile-1", cx.Position(1.3, 0), cx.Messy(0.35), cx.Mark("Squared"))
    table.pile(
        "pile-2",
        cx.Position(2.6, 0),
        cx.Fan.right(step=0.34, limit=2.86),
        cx.Mark("Right"),
    )
    table.set(cx.Label("Tap the felt or a pile to throw a card there."))


@scene.on_tap
async def throw_one(show: Show, tapped: Tapped) -> None:
    card, target = show.table["deck"].top, pile_near(show.table, tapped.position)
    if card is None:
        show.say("The deck is empty. Gather the cards up.")
    elif target is not show.table["deck"]:
        careless = replace(tapped.position, angle=show.table.shuffled(range(-18, 19))[0])
        toss = cx.Toss(spins=show.options.spins, arc=0.4, pop=True)
        await show.throw(card, careless if target is None else target, toss=toss)


def pile_near(table: cx.Table, spot: cx.Position) -> cx.Pile | None:
    """The pile in whose way a card at this spot would lie, now or once it has fanned out."""
    if spot.x < 1.05 and spot.y > -3.5:
        return table["pile-0"]
    if spot.y > -1.35:
        return table["pile-1" if spot.x < 1.95 else "pile-2"]
    return table["deck"] if abs(spot.x - 6.1) < 1.05 and spot.y < -2.0 else None


@scene.button("Deal five")
async def deal_five(show: Show) -> None:
    emptiest, left = min(show.table.piles("pile"), key=len), len(show.table["deck"])
    toss = cx.Toss(spins=show.options.spins, stagger=0.11, pop=True)
    await show.deal("deck", emptiest, min(5, left), toss=toss)


@scene.button("Gather")
async def gather(show: Show) -> None:
    cards = [card for pile in show.table.piles()[1:] for card in pile]
    await show.throw(cards[::-1], "deck", toss=cx.Toss(spins=show.options.spins, stagger=0.025))
