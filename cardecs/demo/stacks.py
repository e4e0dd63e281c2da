"""Every fan, in both draw orders. Drag the front card of any stack to any other.

The two stacks of a pair hold their cards in the very same places. Only the end that lies in front
differs, and with it whether the indexes can be read.
"""

from dataclasses import dataclass, replace
from typing import Annotated

import cardecs as cx
from cardecs.printing import Printing
from cardecs.scenes import Scene, Show

# Each fan, how many cards it starts with, and where its last-on-top and first-on-top stacks lie.
STACKS = [
    (cx.Fan.down(step=0.37, limit=1.57), 6, (0, 1.8), (1, 1.8)),
    (cx.Fan.up(step=0.37, limit=1.57), 6, (2.2, 0.23), (3.2, 0.23)),
    (cx.Fan.right(step=0.31, limit=1.14), 5, (4.4, 1.8), (4.4, 0)),
    (cx.Fan.left(step=0.31, limit=1.14), 5, (7.9, 1.8), (7.9, 0)),
    (cx.Fan(), 3, (2.2, -1.8), (3.2, -1.8)),
]
# Where each pair lies in a tall window.
TALL = [
    ((0, 1.8), (1.1, 1.8)),
    ((2.4, 0.23), (3.5, 0.23)),
    ((0, -1.7), (2.36, -1.7)),
    ((1.14, -3.5), (3.5, -3.5)),
    ((4.8, 1.8), (4.8, 0)),
]


@dataclass(frozen=True)
class Options:
    squeeze: bool = True
    messy_percent: Annotated[int, range(0, 101, 5)] = 0


scene = Scene("stacks", options=Options)


def is_in_front(card: cx.TableCard) -> bool:
    is_oldest_in_front = card.pile.get(cx.Fan, cx.Fan()).order == "first-on-top"
    return card is card.pile.cards[0 if is_oldest_in_front else -1]


@scene.setup
def lay_out(table: cx.Table) -> None:
    rules = cx.Accepts(), cx.Gives.any_one(cx.Rule("the one in front", is_in_front))
    table.pile(
        "deck",
        cx.Position(5.4, -1.8),
        cx.Portrait(cx.Position(4.8, -2.6)),
        cx.Label("Deck"),
        cards=cx.standard_deck(),
    )
    for (fan, _, last, first), tall in zip(STACKS, TALL, strict=True):
        name = "squared" if fan.direction == "none" else fan.direction
        for i, (place, end) in enumerate(((last, "last"), (first, "first"))):
            ordered = replace(fan, order="first-on-top") if i else fan
            label = cx.Label(f"{name.title()}\n{end} on top")
            places = cx.Position(*place), cx.Portrait(cx.Position(*tall[i]))
            table.pile(f"{name}-{i}", *places, ordered, label, cx.Face(), *rules)


@scene.on_open
@scene.button("Deal again")
async def deal(show: Show) -> None:
    deck, *stacks = show.table.piles()
    show.table.move([card for stack in stacks for card in stack], deck, face_up=False)
    show.table.shuffle(deck)
    for index, stack in enumerate(stacks):
        show.table.deal(deck, stack, STACKS[index // 2][1])
    await show.settled()


@scene.on_change
def restack(show: Show) -> None:
    for index, stack in enumerate(show.table.piles()[1:]):
        limit = STACKS[index // 2][0].limit if show.options.squeeze else None
        stack.set(replace(stack.get(cx.Fan, cx.Fan()), limit=limit))
        stack.set(cx.Messy(show.options.messy_percent / 100))
    fan, count, *_ = STACKS[0]
    gap = (fan.limit or 0) / (count - 1) if show.options.squeeze else fan.step or 0
    peek = Printing().peek * cx.Size().width
    show.table.set(
        cx.Label(f"Six cards fanned down lie {gap:.2f} apart. An index needs {peek:.2f}.")
    )
