"""The action that `Draws` gives every game."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from cardecs.components.layout import Face
from cardecs.components.roles import Draws, Redeals
from cardecs.errors import RefusedError
from cardecs.rules.actions import Action, Tap
from cardecs.rules.entities import Pile
from cardecs.rules.events import Redealt
from cardecs.text import counted

if TYPE_CHECKING:
    from cardecs.rules.table import Table


@dataclass(frozen=True)
class Draw(Action):
    """Draw from a stock, or refill it if it is empty. `stock` is needed if a seat has several."""

    stock: str | None = None

    @classmethod
    def offer(cls, table: Table, seat: int) -> list[Self]:
        stocks = _stocks(table, seat)
        return [cls()] if len(stocks) == 1 else [cls(stock.name) for stock, _ in stocks]

    def refusal(self, table: Table, seat: int) -> str | None:
        try:
            stock, draws = self._stock(table, seat)
        except RefusedError as error:
            return str(error)
        if stock:
            return None
        waste, *others = table._targets(draws.onto)
        if others or not waste:
            return f"The {stock.group} is empty."
        if draws.passes is not None and stock.get(Redeals, Redeals()).count + 1 >= draws.passes:
            times = "once" if draws.passes == 1 else counted(draws.passes, "time")
            return f"You may go through the {stock.group} only {times}."
        return None

    def apply(self, table: Table, seat: int) -> None:
        stock, draws = self._stock(table, seat)
        targets = table._targets(draws.onto)
        if not stock:
            passes = stock.get(Redeals, Redeals()).count + 1
            stock.set(Redeals(passes))
            table.move(targets[0].cards[::-1], stock, face_up=False)
            table.emit(Redealt(stock, passes))
        elif len(targets) == 1:
            face = targets[0].get(Face, Face(up=True))
            table.move(stock.cards[::-1][: draws.count], targets[0], face_up=face.up)
        else:
            for target in (targets * draws.count)[: len(stock)]:
                table.deal(stock, target, face_up=target.get(Face, Face(up=True)).up)

    def wording(self, table: Table, seat: int) -> str:
        stock, draws = self._stock(table, seat)
        return f"Draw from the {stock.group}" if stock else f"Turn the {draws.onto} over"

    def gesture(self, table: Table, seat: int) -> Tap:
        return Tap(self._stock(table, seat)[0])

    def _stock(self, table: Table, seat: int) -> tuple[Pile, Draws]:
        named = None if self.stock is None else table[self.stock]
        for stock, draws in _stocks(table, seat):
            if named is None or stock is named:
                return stock, draws
        raise RefusedError("You have no such pile to draw from.")


def _stocks(table: Table, seat: int) -> list[tuple[Pile, Draws]]:
    return [
        (pile, draws)
        for pile in table.piles()
        if (draws := pile.get(Draws)) is not None and pile.owner in (None, seat)
    ]
