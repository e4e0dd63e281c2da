"""The seats round a table, and piles that are laid out with no coordinates."""

from dataclasses import dataclass
from typing import Literal, get_args

from cardecs._util.text import unknown
from cardecs.components.readouts import Figure
from cardecs.components.secrecy import public
from cardecs.errors import SetupError

ZoneKind = Literal["hand", "front", "tableau", "side", "trick", "middle", "aside", "away"]


@dataclass(frozen=True, slots=True)
class Zone:
    """Lays a pile out by what it is for, in place of a `Position`, for any seats and any window.

    With an `Owner`: their "hand", the cards in "front" of them, a pile of a "tableau" that keeps
    its place, or a stack at their "side".
    Shared: the "trick", a pile in the "middle", one put "aside", or one "away" from the table.
    """

    kind: ZoneKind

    def __post_init__(self) -> None:
        if self.kind not in get_args(ZoneKind):
            raise SetupError(unknown("zone", self.kind, get_args(ZoneKind)))


@public
@dataclass(frozen=True, slots=True)
class PlayedBy:
    """On a card: the seat that played it. In a "trick" zone it lies towards that seat."""

    seat: int


@dataclass(frozen=True, slots=True)
class Dim:
    """On a card: it is drawn darker, as one that cannot be played."""


@dataclass(frozen=True, slots=True)
class Plate:
    """On a seat: the figures on its name plate, which `player.show` sets."""

    figures: tuple[Figure, ...] = ()


@dataclass(frozen=True, slots=True)
class Team:
    """On a seat: its partnership, where `Seats` has `teams`."""

    number: int


@dataclass(frozen=True, slots=True)
class StandIn:
    """On a seat with nothing to do, such as dummy: a person there plays `seat` for the computer.

    They see that seat's cards meanwhile. The rules, and the record, still have that seat act.
    """

    seat: int


@dataclass(frozen=True, slots=True)
class Dealer:
    """On the table: the seat that deals this hand."""

    seat: int


@dataclass(frozen=True, slots=True)
class Intermission:
    """On the table until the next action: any seat may make it, as for a "Next hand" button.

    The computer leaves it to the people, if there are any.
    """


@dataclass(frozen=True, slots=True)
class Waiting:
    """On the table: the seats that the flow is waiting for, and the name of its phase."""

    seats: tuple[int, ...] = ()
    phase: str = ""
