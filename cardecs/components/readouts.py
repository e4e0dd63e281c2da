"""What a game tells the player in type that stays one size, however far away the camera is."""

from dataclasses import dataclass
from typing import Literal, get_args

from cardecs.components.layout import Side
from cardecs.components.looks import require_color
from cardecs.components.secrecy import public
from cardecs.errors import SetupError
from cardecs.text import unknown

BadgeIcon = Literal["eye", "closed-eye"]


@public
@dataclass(frozen=True, slots=True)
class Badge:
    """One line on a plate: beside a pile's cards, or on a card's edge. It may use ✓ ✗ ▲ ▼.

    Every seat sees it, even on a hidden card, as they would a token laid there.
    """

    text: str
    color: str = "#f1ecdf"
    side: Side = "above"
    size: float = 16
    """Of the type, in points."""
    icon: BadgeIcon | None = None
    """Before the text. On a card, an "eye" is closed for the seats that cannot see that card."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", str(self.text))
        require_color(self.color, "a badge's color")
        if self.side not in get_args(Side):
            raise SetupError(unknown("side", self.side, get_args(Side)))
        if self.icon is not None and self.icon not in get_args(BadgeIcon):
            raise SetupError(unknown("badge icon", self.icon, get_args(BadgeIcon)))
        if not 8 <= self.size <= 72:
            raise SetupError(f"A badge's size is {self.size}. Give 8 to 72 points.")


@dataclass(frozen=True, slots=True)
class Figure:
    """One of the `Figures`: a name and its value, such as 'Balance' and '$500'."""

    name: str
    value: str
    color: str = "#f1ecdf"

    def __post_init__(self) -> None:
        object.__setattr__(self, "value", str(self.value))
        require_color(self.color, "a figure's color")


@dataclass(frozen=True, slots=True)
class Figures:
    """On the table: what the top bar shows in place of the moves and the score.

    A narrow window drops the last of `top` first. `bottom` is a line along the foot of the window.
    """

    top: tuple[Figure, ...] = ()
    bottom: tuple[Figure, ...] = ()

    def __post_init__(self) -> None:
        for name in ("top", "bottom"):
            object.__setattr__(self, name, tuple(getattr(self, name)))
            if not all(isinstance(figure, Figure) for figure in getattr(self, name)):
                raise SetupError(f"The {name} figures must each be a Figure(name, value).")


@dataclass(frozen=True, slots=True)
class Log:
    """On the table: a panel of what has happened, in each event's `wording` for the seat.

    `moves` adds the table's own events: each move, flip, shuffle, redeal and payment.
    """

    moves: bool = False
