"""The stage's components for what the player is aiming, reading or being asked."""

from msgspec import Struct

from cardecs.protocol.gestures import Path, Step
from cardecs.protocol.offers import Aims, Choice
from cardecs.protocol.requests import Choose, Send


class Playable(Struct, frozen=True):
    """The cards that have a legal Aim, once the picture has caught up with the rules.

    `warned` are those of them that can do nothing without a warning.
    """

    cards: tuple[int, ...]
    warned: frozenset[int] = frozenset()


class Aiming(Struct, frozen=True):
    """A card is selected, and `path` has been picked so far.

    `over` is what would be picked next: a step, or one of the actions that end here.
    """

    card: int
    aims: Aims
    path: Path
    over: Step | Choice | None = None
    by_keys: bool = False


class Tip(Struct, frozen=True):
    """The pixel that the arrow follows. Apart from `Aiming`, so that only the arrow is redrawn."""

    x: float
    y: float


class Gap(Struct, frozen=True):
    """A row is open at this index. Once the slot is picked, `card` waits in it."""

    pile: int
    index: int
    card: int | None = None


class Pointed(Struct, frozen=True):
    """The card under the pointer, if it is one that enlarges."""

    card: int


class Browsing(Struct, frozen=True):
    pile: int


class Asked(Struct, frozen=True):
    """An action whose warning is yet to be put to the player."""

    ask: Choose | Send
    question: str
    revision: int


class Story(Struct, frozen=True):
    """The lines of the log. An empty one parts two paragraphs."""

    lines: tuple[str, ...] = ()
    last_move: tuple[str, ...] = ()


class LogView(Struct, frozen=True):
    """`is_open` is None until the player chooses. `end` is None while it follows the story."""

    is_open: bool | None = None
    end: int | None = None


class Seeking(Struct, frozen=True):
    """The match is looking for a winnable deal. It `is_announced` once a dialog says so."""

    is_announced: bool = False
