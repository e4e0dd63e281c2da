"""The stage's components for what the player is aiming, reading or being asked."""

from dataclasses import dataclass

from cardecs.play.aims import Aims, Path, Step
from cardecs.rules.actions import Action


@dataclass(frozen=True, slots=True)
class Playable:
    """The cards that have a legal Aim, once the picture has caught up with the rules.

    `warned` are those of them that can do nothing without a warning.
    """

    cards: tuple[int, ...]
    warned: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True)
class Aiming:
    """A card is selected, and `path` has been picked so far.

    `over` is what would be picked next: a step, or one of the actions that end here.
    """

    card: int
    aims: Aims
    path: Path
    over: Step | Action | None = None
    by_keys: bool = False


@dataclass(frozen=True, slots=True)
class Tip:
    """The pixel that the arrow follows. Apart from `Aiming`, so that only the arrow is redrawn."""

    x: float
    y: float


@dataclass(frozen=True, slots=True)
class Gap:
    """A row is open at this index. Once the slot is picked, `card` waits in it."""

    pile: int
    index: int
    card: int | None = None


@dataclass(frozen=True, slots=True)
class Pointed:
    """The card under the pointer, if it is one that enlarges."""

    card: int


@dataclass(frozen=True, slots=True)
class Browsing:
    pile: int


@dataclass(frozen=True, slots=True)
class Asked:
    """An action whose warning is yet to be put to the player."""

    action: Action
    question: str


@dataclass(frozen=True, slots=True)
class Story:
    """The lines of the log. An empty one parts two paragraphs."""

    lines: tuple[str, ...] = ()
    last_move: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class LogView:
    """`is_open` is None until the player chooses. `end` is None while it follows the story."""

    is_open: bool | None = None
    end: int | None = None
