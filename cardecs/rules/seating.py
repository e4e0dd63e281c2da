"""Who sits at a game's table: the people at this screen, and the computer."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias, TypeVar

from cardecs.errors import SetupError
from cardecs.text import counted, quote

T = TypeVar("T")

ByOptions: TypeAlias = T | Callable[[Any], T]
"""A value, or a function of the game's options that returns one."""


def decided(setting: ByOptions[T], options: object) -> T:
    return setting(options) if callable(setting) else setting


class Seating(NamedTuple):
    """Seats below `people` are people's, and the rest the computer's."""

    people: int
    open_hands: bool
    pace: float | None

    @property
    def has_curtain(self) -> bool:
        return self.people > 1 and not self.open_hands


class SeatingRule(NamedTuple):
    """A `Seating` as the game declares it, before the options are known."""

    people: ByOptions[int]
    open_hands: ByOptions[bool]
    pace: ByOptions[float | None]

    def given(self, options: object, seats: int) -> Seating:
        people, pace = decided(self.people, options), decided(self.pace, options)
        if type(people) is not int or not 1 <= people <= seats:
            raise SetupError(
                f"people={quote(people)} cannot sit at {counted(seats, 'seat')}. "
                "Give a whole number from 1 up to the number of seats."
            )
        if pace is not None and not (isinstance(pace, int | float) and 0 < pace < math.inf):
            raise SetupError(
                f"pace={quote(pace)} cannot be used. "
                "Give the seconds that the computer takes over a move, such as 1.5."
            )
        if pace is not None and people > 1:
            raise SetupError("One screen holds only one racer. With a pace, leave people at 1.")
        return Seating(people, bool(decided(self.open_hands, options)), pace)
