"""A seat's view and what it is asked, with its piles named from where that seat sits."""

from collections import Counter
from collections.abc import Iterator

from cardecs.components.chips import Chips
from cardecs.components.roles import Owner, Redeals
from cardecs.protocol.views import Components, PileView
from cardecs.rules.table import Table

_FRAMEWORK = ("cardecs.components.", "cardecs.rules.")


class Sight:
    """Its own hand is 'my hand' to each seat, and the next seat's is '+1 hand'.

    So one policy can play any seat.
    """

    def __init__(self, table: Table, seat: int) -> None:
        view = self.view = table.view(seat)
        flow = table._transaction.flow
        self.question = "" if flow is None else flow.question_for(seat)
        self.seats = len(view.status.scores)
        self.piles = {pile.name: pile for pile in view.piles}
        self.owners = {pile.name: self._owner_of(pile) for pile in view.piles}
        self.labels: dict[str, str] = {}
        taken = Counter[str]()
        for name, owner in self.owners.items():
            label = name
            if owner is not None and self.seats > 1:
                label = f"{self.side(owner)} {group_of(name)}"
                taken[label] += 1
                label += f"-{taken[label]}" if taken[label] > 1 else ""
            self.labels[name] = label

    def side(self, seat: int | None) -> str:
        if seat is None or self.seats == 1:
            return ""
        return "my" if seat == self.view.seat else f"+{(seat - self.view.seat) % self.seats}"

    def _owner_of(self, pile: PileView) -> int | None:
        if owner := pile.components.get(Owner):
            return owner.seat
        # Nobody takes chips by hand, so a seat's chips seldom have an Owner.
        if pile.components.get(Chips):
            each = [f"{group_of(pile.name)}-{seat}" for seat in range(self.seats + 1)]
            if [name for name in each if name in self.piles] == each[:-1] and pile.name in each:
                return each.index(pile.name)
        return None


def group_of(name: str) -> str:
    stem, dash, number = name.rpartition("-")
    return stem if dash and number.isdigit() else name


def state_in(components: Components) -> Iterator[object]:
    """The components that bear on play: the game's own, and none that only lay things out."""
    for component in components:
        if isinstance(component, Redeals) or not type(component).__module__.startswith(_FRAMEWORK):
            yield component
