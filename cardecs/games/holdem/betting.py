"""The state of a hand: the betting kit's, and the showdown's. Amounts are listed by seat."""

from dataclasses import dataclass
from typing import Self

import cardecs as cx
from cardecs.kits import Betting

Seats = tuple[int, ...]
Amounts = tuple[int, ...]

STREETS = {0: "flop", 3: "turn", 4: "river"}
"""What is dealt next, by the number of cards on the board."""


@dataclass(frozen=True)
class Hand(cx.Derived):
    """`order` is the seats dealt in, from the button's left round to the button.

    `began` is the stacks before the antes. `paid` is what each has put in the pot in the rounds
    that are over, apart from the `dead` antes.
    """

    number: int
    order: Seats
    began: Amounts
    paid: Amounts
    dead: int

    @classmethod
    def of(cls, entity: cx.Table) -> Self:
        now = entity.need(Betting)
        held = zip(now.began, now.dead, entity.piles("stack"), now.bets, strict=True)
        paid = tuple(began - dead - stack.chips - bet for began, dead, stack, bet in held)
        return cls(entity.round, now.order, now.began, paid, sum(now.dead))

    @property
    def pot(self) -> int:
        return sum(self.paid) + self.dead


@dataclass(frozen=True)
class Showdown:
    """The betting is over. `waiting` have yet to show or muck, and the others have, in order.

    Only in a history is a hand `hidden`: it is neither shown nor mucked.
    """

    waiting: Seats
    shown: Seats = ()
    mucked: Seats = ()
    hidden: Seats = ()


@dataclass(frozen=True)
class Undecided:
    """A history has reached its showdown, and does not tell who won."""


@dataclass(frozen=True)
class Disputed:
    """A history has winnings that its actions cannot lead to."""
