"""Where a pile lies, how its cards are spread, and where they are seen from."""

from dataclasses import KW_ONLY, dataclass
from typing import Literal, TypedDict, Unpack, get_args

from cardecs._util.text import quote, unknown
from cardecs.cards.card import Suit
from cardecs.components.checks import require_between
from cardecs.components.secrecy import internal
from cardecs.errors import SetupError
from cardecs.geometry.stacks import Direction, Order

FanOrder = Literal[Order, "readable"]
Side = Literal["below", "above", "left", "right"]

_DIRECTIONS, _ORDERS, _SIDES = map(get_args, (Direction, FanOrder, Side))


@dataclass(frozen=True, slots=True)
class Position:
    """The centre of a pile's bottom card. x runs right, and y away from the player.

    Piles 1 apart sit side by side; rows need about 1.4. The camera frames whatever is declared.
    `angle` turns each card clockwise, in degrees.
    """

    x: float = 0.0
    y: float = 0.0
    angle: float = 0.0

    def __post_init__(self) -> None:
        for name in ("x", "y", "angle"):
            require_between(self, name, -1000, 1000)


class _FanSettings(TypedDict, total=False):
    step: float
    face_down_step: float
    limit: float
    showing: int
    order: FanOrder
    centred: bool
    wrap: float


@dataclass(frozen=True, slots=True)
class Fan:
    """Spreads a pile along a line. Without one, a pile is squared.

    `step` is the gap after a face-up card: by default, enough to read its index.
    `face_down_step` is the gap after a face-down one: by default `step` if given, else a sliver.
    `limit` is the furthest the last card may be from the first; past it every gap shrinks alike.
    By default it is as far as the next pile or the edge of the window.
    `showing` spreads only that many cards, at the top of the pile.
    `order` says which end lies in front; "readable" picks the one that shows every index.
    `centred` puts the middle of the line on the pile's Position, so that it grows both ways.
    `wrap` breaks a fan to the right in two when it would pass `limit`. The second line lies over
    the first, this much nearer the player, so that every card's title shows.
    """

    direction: Direction = "none"
    _: KW_ONLY
    step: float | None = None
    face_down_step: float | None = None
    limit: float | None = None
    showing: int | None = None
    order: FanOrder = "last-on-top"
    centred: bool = False
    wrap: float = 0.0

    def __post_init__(self) -> None:
        if self.direction not in _DIRECTIONS:
            raise SetupError(unknown("fan direction", self.direction, _DIRECTIONS))
        if self.order not in _ORDERS:
            raise SetupError(unknown("fan order", self.order, _ORDERS))
        for name in ("step", "face_down_step", "limit", "showing", "wrap"):
            value = getattr(self, name)
            if value is not None and not 0 <= value < float("inf"):
                raise SetupError(f"A fan's {name} is {quote(value)}. Give a number from 0 up.")
        if self.wrap and (self.direction != "right" or self.limit is None):
            raise SetupError("This fan cannot wrap. Use Fan.right(limit=..., wrap=...).")

    @classmethod
    def down(cls, **settings: Unpack[_FanSettings]) -> "Fan":
        """Towards the player."""
        return cls("down", **settings)

    @classmethod
    def up(cls, **settings: Unpack[_FanSettings]) -> "Fan":
        """Away from the player."""
        return cls("up", **settings)

    @classmethod
    def right(cls, **settings: Unpack[_FanSettings]) -> "Fan":
        """Each card to the right of the last."""
        return cls("right", **settings)

    @classmethod
    def left(cls, **settings: Unpack[_FanSettings]) -> "Fan":
        """Each card to the left of the last."""
        return cls("left", **settings)


@dataclass(frozen=True, slots=True)
class Portrait:
    """Where a pile lies instead, and how it is fanned, in a window taller than it is wide."""

    position: Position
    fan: Fan | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Hand:
    """Holds a pile's cards in a fan that pivots about a grip, in place of a `Fan`.

    `step` is the degrees between cards, and `spread` the most that the fan opens (None is no
    limit). `radius` is how far the grip is from the cards, in table units. `facing` turns the
    whole hand clockwise: 180 is across the table. The player may sort their own hand.

    `sort` shows the cards by "suit" or by "rank", with aces last if `aces_high`. It is only how
    they are shown: the pile's order, which the rules read, is unchanged. A sorted hand shows the
    cards whose codes are in `sequence` in that order, after any others.
    """

    step: float = 8.0
    spread: float | None = 70.0
    radius: float = 26 / 7
    facing: float = 0.0
    order: Order = "last-on-top"
    sort: Literal["suit", "rank"] | None = None
    aces_high: bool = False
    sequence: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.sort not in (None, "suit", "rank"):
            raise SetupError(f'A hand cannot sort by {quote(self.sort)}. Give "suit" or "rank".')
        for name, low, high in (("step", 0, 180), ("spread", 0, 360), ("radius", 0, 100)):
            require_between(self, name, low, high)
        require_between(self, "facing", -360, 360)
        if self.order not in get_args(Order):
            raise SetupError(unknown("hand order", self.order, get_args(Order)))


@dataclass(frozen=True, slots=True)
class Grouped:
    """On a card in a `Hand`: it is shown in this group, such as a meld, at this place within it.

    Groups come first, by their numbers, each with a pale tint of its own. The other cards follow.
    """

    group: int
    place: int = 0


@dataclass(frozen=True, slots=True)
class Messy:
    """How rough a pile looks, from 0 (squared) to 1 (cards turned by up to 12° either way).

    The turns are settled by the pile's name and each place in it, so they are the same every time.
    """

    amount: float = 0.25


@dataclass(frozen=True, slots=True)
class Spotlight:
    """On a card: it stands out of its pile, and is lit."""


@dataclass(frozen=True, slots=True)
class Browsable:
    """On a pile: a tap opens it, to look through. So does an `Aim` whose next step lies in it.

    Cards that the seat cannot see show their backs. `title` defaults to the name of its group.
    With `top`, only that many of its top cards are shown, in the order in which they came.
    """

    title: str = ""
    _: KW_ONLY
    top: int | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "title", str(self.title))
        if self.top is not None and (type(self.top) is not int or self.top < 1):
            raise SetupError(f"A Browsable cannot show {quote(self.top)} cards. Give 1 or more.")


@internal
@dataclass(frozen=True, slots=True)
class Face:
    """On a card, which side is up. On a pile, the side that cards are turned to as they arrive."""

    up: bool = True


@dataclass(frozen=True, slots=True)
class Mark:
    """What the felt shows under a pile: its outline, round a suit or a short text such as 'K'.

    Under a centred `Fan` with a `limit`, it is a lane of that length, named while it is empty.
    """

    symbol: Suit | str = ""
    _: KW_ONLY
    outline: bool = True


@dataclass(frozen=True, slots=True)
class Label:
    """Words pinned beside a pile, a card or an anchor. A newline starts another line.

    On the table itself, it is the status line, and on a seat, the name of its player.
    """

    text: str
    side: Side = "below"

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", str(self.text))
        if self.side not in _SIDES:
            raise SetupError(unknown("side", self.side, _SIDES))


@dataclass(frozen=True, slots=True)
class Anchor:
    """Marks what `table.anchor` declares: a point for words, with no size, outline or cards."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Viewpoint:
    """On the table: how the camera frames it.

    `tilt` is degrees from straight down; by default a little, and less in a tall window.
    The view takes in every pile, and at least `width` by `height` of felt about their middle.
    """

    tilt: float | None = None
    width: float = 4.0
    height: float = 3.2

    def __post_init__(self) -> None:
        require_between(self, "tilt", 0, 60)
        require_between(self, "width", 0.1, 1000)
        require_between(self, "height", 0.1, 1000)
