"""A hand pivots about its grip, and opens about its middle to make room for a card in flight.

Hover over your cards, drag one along the hand to sort it, or tap two to pick them.
"""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, Self

import cardecs as cx
from cardecs.scenes import Scene, Show

RADII = {"short": 2.0, "usual": 3.7, "long": 12.9}


@dataclass(frozen=True)
class Options:
    grip: Literal["short", "usual", "long"] = "usual"
    widest_spread: Literal[40, 70, 110] = 70


scene = Scene("hands", options=Options)


@scene.setup
def lay_out(table: cx.Table) -> None:
    table.pile("deck", cx.Position(-1.8, 0), cards=table.shuffled(cx.standard_deck()))
    table.pile("yours", cx.Position(0, -1.3), cx.Hand(step=9), cx.Face(up=True))
    table.pile("theirs", cx.Position(0, 1.3), cx.Hand(step=9, facing=180), cx.Face(up=False))


@scene.button("Throw one")
async def throw_one(show: Show) -> None:
    if card := show.table["deck"].top:
        await show.throw(card, min(hands(show.table), key=len))


@scene.button("Take one back")
async def take_one_back(show: Show) -> None:
    if card := max(hands(show.table), key=len).top:
        await show.throw(card, "deck", face_up=False, toss=cx.Toss(seconds=0.22, spins=0))


@scene.on_open
@scene.button("Reset")
async def reset(show: Show) -> None:
    show.table.move([card for hand in hands(show.table) for card in hand], "deck", face_up=False)
    for hand in hands(show.table):
        await show.deal("deck", hand, 5, toss=cx.Toss(stagger=0.11))


@scene.action
@dataclass(frozen=True)
class ReturnTwo(cx.Action):
    cards: tuple[str, ...]

    @classmethod
    def offer(cls, table: cx.Table, seat: int) -> Iterator[Self]:
        return map(cls, itertools.combinations(table.position()["yours"], 2))

    def gesture(self, table: cx.Table, seat: int) -> cx.Pick:
        return cx.Pick(tuple(map(table.card, self.cards)), "Return two")

    def apply(self, table: cx.Table, seat: int) -> None:
        table.move(map(table.card, self.cards), "deck", face_up=False)


@scene.on_change
def regrip(show: Show) -> None:
    radius, spread = RADII[show.options.grip], show.options.widest_spread
    for hand in hands(show.table):
        hand.set(replace(hand.get(cx.Hand, cx.Hand()), radius=radius, spread=spread))
    report(show.table)


@scene.system(on=cx.Moved)
def report(table: cx.Table, moved: cx.Moved | None = None) -> None:
    gaps = max(len(table["yours"]) - 1, 0)
    degrees = min(9 * gaps, table.options.widest_spread)
    table.set(cx.Label(f"Your hand is {degrees}° open, {degrees / max(gaps, 1):.1f}° a card."))


def hands(table: cx.Table) -> list[cx.Pile]:
    return [table["yours"], table["theirs"]]
