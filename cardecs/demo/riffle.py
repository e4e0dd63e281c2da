"""A deck is cut, bowed under the thumbs, sprung together and squared up.

The riffle is worked backwards from the order that the deck already has, so it changes nothing:
the card that lands on top is the one that would be dealt first. A real `table.shuffle` is shown
in the same way, with no code at all.
"""

import cardecs as cx
from cardecs.scenes import Scene, Show

DURATION = 0.24
STAGGER = 0.011

scene = Scene("riffle")


def manner(rounds: int = 1, slower: float = 1.0) -> cx.Riffle:
    return cx.Riffle(rounds=rounds, duration=DURATION * slower, stagger=STAGGER * slower)


@scene.setup
def lay_out(table: cx.Table) -> None:
    table.set(cx.Viewpoint(tilt=42, width=3.4, height=3.1))
    table.set(cx.Label("A deck of 52, face down."))
    table.pile("deck", cx.Position(), cx.Mark(outline=False), cards=cx.standard_deck())


async def riffle(show: Show, how: cx.Riffle) -> None:
    deck = show.table["deck"]
    deck.set(how)
    order, began = deck.cards, show.now
    await show.riffle(deck)
    outcome = "unchanged" if deck.cards == order else "changed"
    show.table.set(cx.Label(f"That took {show.now - began:.2f} s, and the order is {outcome}."))


@scene.button("Riffle", "r")
async def once(show: Show) -> None:
    await riffle(show, manner())


@scene.button("Twice", "2")
async def twice(show: Show) -> None:
    await riffle(show, manner(rounds=2))


@scene.button("Slowly", "s")
async def slowly(show: Show) -> None:
    await riffle(show, manner(slower=3))


@scene.button("New deck", "d")
def new_deck(show: Show) -> None:
    show.table["deck"].set(manner())
    show.table.shuffle("deck")
    show.table.set(cx.Label("A real shuffle: the deck is in a new order."))
