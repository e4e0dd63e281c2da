"""What a pile is for, and whose it is."""

from dataclasses import KW_ONLY, dataclass

from cardecs.errors import SetupError


@dataclass(frozen=True, slots=True)
class Home:
    """Cards are home in this pile. Taps, hints and the automatic finish all steer towards it."""


@dataclass(frozen=True, slots=True)
class Owner:
    """Only this seat may take cards from the pile."""

    seat: int


@dataclass(frozen=True, slots=True)
class Private:
    """The pile's face-up cards are seen by its `Owner` alone. Other seats see their backs.

    On a card, it hides that one card in the same way.
    """


@dataclass(frozen=True, slots=True)
class Draws:
    """Makes a pile a stock: a tap turns `count` cards, one by one, onto the pile named `onto`.

    A tap on the empty stock turns that pile back over, until `passes` through the deck have been
    made (None is no limit). If `onto` names a group, each pile in it gets `count` cards, and none
    comes back.
    """

    onto: str
    _: KW_ONLY
    count: int = 1
    passes: int | None = None

    def __post_init__(self) -> None:
        if self.count < 1 or (self.passes is not None and self.passes < 1):
            raise SetupError(f"{self} could never draw. Give a count and passes of 1 or more.")


@dataclass(frozen=True, slots=True)
class Redeals:
    """How many times a stock has been refilled. The table keeps it."""

    count: int = 0


@dataclass(frozen=True, slots=True)
class Loose:
    """Cards that were thrown at the felt. The camera does not move to frame them."""
