"""How cards travel, and where they are seen from."""

from dataclasses import dataclass

from cardecs.components.secrecy import public
from cardecs.errors import SetupError
from cardecs.geometry.motion import EASES, Ease
from cardecs.text import quote, unknown


def require_between(component: object, name: str, low: float, high: float) -> None:
    """None passes: it stands for a default."""
    value = getattr(component, name)
    if value is not None and not (isinstance(value, int | float) and low <= value <= high):
        raise SetupError(
            f"{type(component).__name__}({name}={quote(value)}) cannot be used. "
            f"Give a number from {low:g} to {high:g}."
        )


@public
@dataclass(frozen=True, slots=True, kw_only=True)
class Toss:
    """How a card is thrown. It may sit on the card, on the pile thrown at, or on the table.

    `seconds` defaults to a time that grows with the distance, and begins after `delay`.
    `spins` is whole turns: by default one, for a lone card that goes some way.
    `arc` is the extra height at the middle, in table units.
    `stagger` is the time between the cards of a deal. From 0.09 up, each turns over in the air.
    With `pop`, a card swells for a moment as it lands.
    """

    seconds: float | None = None
    delay: float = 0.0
    spins: int | None = None
    arc: float = 0.2
    stagger: float = 0.045
    pop: bool = False
    ease: Ease = "cubic-out"

    def __post_init__(self) -> None:
        require_between(self, "seconds", 0.01, 60)
        for name, most in (("delay", 60), ("spins", 100), ("arc", 4), ("stagger", 60)):
            require_between(self, name, 0, most)
        if self.ease not in EASES:
            raise SetupError(unknown("ease", self.ease, EASES))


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
