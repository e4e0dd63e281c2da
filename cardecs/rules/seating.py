"""Who sits at a game's table: the people at this screen, and the computer."""

import math
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import TypeVar

from cardecs._util.text import counted, quote
from cardecs.cards.chance import Chance
from cardecs.errors import SetupError

T = TypeVar("T")

MOST_SEATS = 100


@dataclass(frozen=True, slots=True)
class Seats:
    """For `Game(seats=...)`, where a plain number is one person against the computer.

    The first `people` seats share this screen, behind a curtain unless they have `open_hands`.
    The computer plays the rest. With a `pace`, play is a race whenever `table.turn` is None, and
    the computer takes about that many seconds over a move. With `teams`, partners sit that many
    seats apart, and score and win together.
    """

    count: int
    _: KW_ONLY
    people: int = 1
    open_hands: bool = False
    pace: float | None = None
    teams: int | None = None

    def __post_init__(self) -> None:
        count, people, pace = self.count, self.people, self.pace
        if type(count) is not int or not 1 <= count <= MOST_SEATS:
            raise SetupError(f"A game cannot have {quote(count)} seats. Give 1 to {MOST_SEATS}.")
        if type(people) is not int or not 1 <= people <= count:
            raise SetupError(
                f"people={quote(people)} cannot sit at {counted(count, 'seat')}. "
                "Give a whole number from 1 up to the number of seats."
            )
        if pace is not None and not (isinstance(pace, int | float) and 0 < pace < math.inf):
            raise SetupError(
                f"pace={quote(pace)} cannot be used. "
                "Give the seconds that the computer takes over a move, such as 1.5."
            )
        teams = self.teams
        if teams is not None and (type(teams) is not int or teams < 1 or count % teams):
            raise SetupError(
                f"{counted(count, 'seat')} cannot make {quote(teams)} teams. "
                "Give a number that divides the seats evenly."
            )
        if pace is not None and people > 1:
            raise SetupError("One screen holds only one racer. With a pace, leave people at 1.")


def any_seat(count: int, chance: Chance, ask: Callable[[int], T | None]) -> tuple[int, T | None]:
    """Who acts next with no turn and no clock: a seat that `ask` answers for, and its answer.

    Each seat whose answer is not None is as likely as another.
    """
    seats = list(range(count))
    while seats:
        seat = seats.pop(chance.below(len(seats)))
        if (answer := ask(seat)) is not None:
            return seat, answer
    return 0, None
