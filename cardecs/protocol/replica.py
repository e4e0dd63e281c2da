"""A viewer's table, kept up from its updates."""

from typing import NamedTuple

from cardecs.protocol.update import Update
from cardecs.protocol.views import CardView, PileView, Status, View


class Place(NamedTuple):
    """A card, and where in which pile it lies."""

    view: CardView
    pile: PileView
    at: int


class Replica:
    def __init__(self, first: Update) -> None:
        self.status: Status = first.status
        self.piles: dict[str, PileView] = {}
        self.apply(first)

    def apply(self, update: Update) -> None:
        self.status = update.status
        self.piles |= {pile.name: pile for pile in update.piles}
        if update.names is not None:
            self.piles = {name: self.piles[name] for name in update.names if name in self.piles}

    def view(self, seat: int) -> View:
        return View(seat, tuple(self.piles.values()), self.status)

    def places(self) -> dict[int, Place]:
        """Every card, by its handle."""
        return {
            card.handle: Place(card, pile, at)
            for pile in self.piles.values()
            for at, card in enumerate(pile.cards)
        }
