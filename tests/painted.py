"""Cards of flat colours, so that a test can tell from a pixel which card is drawn there."""

from dataclasses import dataclass

import numpy as np

import cardecs as cx
from cardecs.printing import Palette

PAPERS = ["#ff0000", "#00ff00", "#0000ff", "#ffff00", "#ff00ff", "#00ffff"]


def painted_cards():
    """The ace to six of spades, each all of one colour."""
    return [
        cx.Card(rank, cx.SPADES).having(Palette(paper=paper, black_suits=paper))
        for rank, paper in enumerate(PAPERS, 1)
    ]


def painted_game(piles, then=None):
    """`piles` maps a name to its components and how many of the painted cards it starts with."""
    game = cx.Game("painted")

    @game.setup
    def setup(table):
        cards = iter(painted_cards())
        for name, (components, count) in piles.items():
            table.pile(name, *components, cx.Face(), cards=[next(cards) for _ in range(count)])
        if then:
            then(table)

    # Some way to end the game, or a notice that no move is left would cover the cards.
    game.action(Resign)
    return game


@dataclass(frozen=True)
class Resign(cx.Action):
    def apply(self, table, seat):
        table.finish()


def paper_at(pixels):
    """For each pixel, the index of the paper that it shows in any light, or -1."""
    lit, dark = pixels > 120, pixels < 14
    found = np.full(pixels.shape[:2], -1)
    for index, paper in enumerate(PAPERS):
        wanted = np.frombuffer(bytes.fromhex(paper[1:]), np.uint8) > 0
        found[np.where(wanted, lit, dark).all(axis=2)] = index
    return found
