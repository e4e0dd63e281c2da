"""What a game tells the player in type that stays one size, however far away the camera is."""

from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Literal, get_args

from cardecs._util.text import quote, unknown
from cardecs.components.checks import require_between, require_color
from cardecs.components.layout import Side
from cardecs.components.secrecy import public
from cardecs.errors import SetupError

BadgeIcon = Literal["eye", "closed-eye"]
_CREAM = "#f1ecdf"


@public
@dataclass(frozen=True, slots=True)
class Badge:
    """One line on a plate: beside a pile's cards or an anchor, or on a card's edge.

    It may use ✓ ✗ ▲ ▼. Every seat sees it, even on a hidden card, as they would a token laid there.
    """

    text: str
    color: str = "#f1ecdf"
    _: KW_ONLY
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
    name: str
    value: str
    color: str


@dataclass(frozen=True, slots=True, init=False)
class Figures:
    """On the table: what the top bar shows in place of the moves and the score.

    Each row maps a name to its value, or to a value and its colour: `Figures({"Deal": 617})`.
    A narrow window drops the last of `top` first. `bottom` is a line along the foot of the window.
    Read back, a row is a tuple of figures, each with a `name`, a `value` as text, and a `color`.
    """

    top: tuple[Figure, ...] = ()
    bottom: tuple[Figure, ...] = ()

    def __init__(
        self,
        top: Mapping[str, object] | tuple[Figure, ...] = (),
        *,
        bottom: Mapping[str, object] | tuple[Figure, ...] = (),
    ) -> None:
        object.__setattr__(self, "top", _row(top))
        object.__setattr__(self, "bottom", _row(bottom))


def _row(given: object) -> tuple[Figure, ...]:
    if isinstance(given, Mapping):
        return tuple(_figure(str(name), value) for name, value in given.items())
    if isinstance(given, tuple) and all(isinstance(figure, Figure) for figure in given):
        return given
    raise SetupError(f'{quote(given)} cannot be figures. Give a dict, such as {{"Deal": 617}}.')


def _figure(name: str, given: object) -> Figure:
    if not (isinstance(given, tuple) and len(given) == 2):
        return Figure(name, str(given), _CREAM)
    require_color(given[1], f"the color of the figure {name!r}")
    return Figure(name, str(given[0]), given[1])


@dataclass(frozen=True, slots=True, init=False)
class Panel:
    """On the table or an anchor: a small table of text, which is put where it hides no card.

    A row is a list of cells, or one line of text. `columns` are headings. Cells may use ♠ ♥ ♦ ♣.
    Where there is no room for every row, the last ones are shown.
    """

    title: str
    rows: tuple[tuple[str, ...], ...]
    columns: tuple[str, ...] = ()

    def __init__(
        self, title: str, rows: Iterable[Iterable[object] | str], columns: Iterable[object] = ()
    ) -> None:
        if isinstance(rows, str | Mapping) or not isinstance(rows, Iterable):
            raise SetupError(
                f"{quote(rows)} cannot be a Panel's rows. Give a list, such as [('Pair', 2)]."
            )
        object.__setattr__(self, "title", str(title))
        object.__setattr__(self, "rows", tuple(map(_cells, rows)))
        object.__setattr__(self, "columns", _cells(columns))


def _cells(row: object) -> tuple[str, ...]:
    cells = row if isinstance(row, Iterable) and not isinstance(row, str) else (row,)
    return tuple("" if cell is None else str(cell) for cell in cells)


@dataclass(frozen=True, slots=True)
class PegBoard:
    """On the table: a cribbage board, with a track of this many holes for each side.

    A side's front peg stands at its score, and its back peg at the score before that.
    """

    holes: int = 121

    def __post_init__(self) -> None:
        require_between(self, "holes", 2, 241)


@dataclass(frozen=True, slots=True, kw_only=True)
class Log:
    """On the table: a panel of what has happened, in each event's `wording` for the seat.

    `moves` adds the table's own events: each move, flip, shuffle, redeal and payment.
    """

    moves: bool = False
