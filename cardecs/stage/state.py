"""The components that exist only on the stage. A passing state is a component, not a flag."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from cardecs.components.layout import Face
from cardecs.components.looks import Back, Palette, Printing, Size
from cardecs.components.motion import Toss
from cardecs.geometry.shapes import Place, Rect
from cardecs.geometry.stacks import Stack

ROOT = 1
"""The entity of the stage itself, which holds the table's components and what there is one of."""

FACE_UP = 0.0
FACE_DOWN = 180.0
HOVER_RISE = 0.12
PICKED_RISE = 0.26
"""How far a card stands out of its hand, as a fraction of its height."""
GLIDE = Toss(spins=0, arc=0.0)
"""For a card that is let go or taken back, rather than thrown."""


def roll_of(face: Face) -> float:
    return FACE_UP if face.up else FACE_DOWN


class Pose(NamedTuple):
    """Where a card's centre is drawn.

    It is rolled about its long axis (the right edge dipping), then pitched about its short one
    (the far edge rising), then turned clockwise by `angle`. `lift` spreads its shadow.
    """

    x: float
    y: float
    z: float
    angle: float = 0.0
    roll: float = FACE_UP
    lift: float = 0.0
    pitch: float = 0.0
    scale: float = 1.0


@dataclass(frozen=True, slots=True)
class Shape:
    """A pile's geometry before any squeeze, and the gap before each card but the first.

    `count` includes the cards that it is `Awaiting`.
    """

    stack: Stack
    count: int
    gaps: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Awaiting:
    """The cards still to come to a pile in this deal: for each, whether it will lie face up."""

    faces: tuple[bool, ...] = ()


@dataclass(frozen=True, slots=True)
class Arrangement:
    """The order that the player has given their hand."""

    cards: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Hovered:
    card: int


@dataclass(frozen=True, slots=True)
class Picked:
    cards: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True)
class Reserved:
    """The felt that is kept in view for a pile to grow into."""

    rect: Rect


@dataclass(frozen=True, slots=True)
class Room:
    """How far a pile's fan may run before it meets another pile."""

    distance: float


@dataclass(frozen=True, slots=True)
class Spread:
    """A pile as laid out: for each card entity, its place and its layer."""

    cards: tuple[int, ...]
    places: tuple[Place, ...]
    depths: tuple[int, ...]
    bounds: Rect


@dataclass(frozen=True, slots=True)
class Summit:
    """The height of a pile's top surface, and the felt that it covers."""

    z: float
    bounds: Rect


@dataclass(frozen=True, slots=True)
class Rest:
    """Where a card lies when nothing moves it, and how dark a shadow it casts there."""

    x: float
    y: float
    z: float
    angle: float
    shadow: float


@dataclass(frozen=True, slots=True)
class Look:
    """How a card is printed, once its own, its pile's and the table's components are weighed."""

    palette: Palette
    back: Back
    printing: Printing
    size: Size


@dataclass(frozen=True, slots=True)
class Arriving:
    """A card has changed piles, or been let go, and is yet to be thrown to its place."""

    toss: Toss = GLIDE
    dealt_at: float | None = None

    @property
    def turns_in_air(self) -> bool:
        """In a quick deal, cards fly too close to turn over. They wait until they have landed."""
        return self.dealt_at is None or self.toss.stagger >= 0.09


@dataclass(frozen=True, slots=True)
class Throw:
    """`cruise` is its height at the start and the end of the crossing.

    It has turned over by `turned_by` of its time, and lands `mouth` away from its Rest.
    """

    start: Pose
    end: Pose
    began: float
    seconds: float
    cruise: tuple[float, float]
    toss: Toss
    turned_by: float
    mouth: tuple[float, float]
    casts_shadow: bool


@dataclass(frozen=True, slots=True)
class Slide:
    start: Pose
    began: float


@dataclass(frozen=True, slots=True)
class Flip:
    """`began` is None while the card waits for the air above it to clear.

    A card that `was_dealt` waits for the rest of the deal too. Any other holds a deal up.
    """

    began: float | None = None
    start_roll: float = FACE_DOWN
    was_dealt: bool = False


@dataclass(frozen=True, slots=True)
class Held:
    """In the player's grip, this far from the card that was taken."""

    dx: float
    dy: float
    layer: int


@dataclass(frozen=True, slots=True)
class Posed:
    """A system of its own poses this card for now, so it does not slide to its Rest."""


@dataclass(frozen=True, slots=True)
class Busy:
    """Something is being shown on this entity that the next update must wait for."""


@dataclass(frozen=True, slots=True)
class JustShuffled:
    """This pile's cards are in a new order, and no riffle has shown it yet."""


@dataclass(frozen=True, slots=True)
class Settings:
    """The table's options as they are now."""

    options: object


@dataclass(frozen=True, slots=True)
class FromGallery:
    """This table was opened from the gallery, so there is a way back."""


@dataclass(frozen=True, slots=True)
class Parading:
    """Out of its pile for the celebration, as number `index` in the ring."""

    start: Pose
    index: int


@dataclass(frozen=True, slots=True)
class Spot:
    """A place to point at: a pile's entity, and a card in it unless it is empty."""

    pile: int
    card: int | None = None


@dataclass(frozen=True, slots=True)
class Press:
    """The pointer is down, and it is not yet known whether this is a tap or a drag."""

    x: float
    y: float
    spot: Spot | None
    has_moved: bool = False
    is_echo: bool = False


@dataclass(frozen=True, slots=True)
class Grip:
    """Cards in the player's hand. (x, y) is the point of felt under the one that was taken.

    `offset` runs from the pointer to that card, and is None when the keyboard holds it.
    """

    cards: tuple[int, ...]
    source: int
    targets: tuple[int, ...]
    x: float
    y: float
    offset: tuple[float, float] | None
    over: int | None = None


@dataclass(frozen=True, slots=True)
class Focus:
    """The keyboard's cursor: a pile, and a card by how far it is from the top."""

    pile: int
    from_top: int = 0
    is_shown: bool = True


@dataclass(frozen=True, slots=True)
class Toast:
    text: str
    until: float
    tone: Literal["plain", "refusal"] = "plain"


@dataclass(frozen=True, slots=True)
class WantsHint:
    pass


@dataclass(frozen=True, slots=True)
class Hinted:
    cards: tuple[int, ...]
    pile: int | None


@dataclass(frozen=True, slots=True)
class DeadEnd:
    text: str
    is_dismissed: bool = False


@dataclass(frozen=True, slots=True)
class Ending:
    """The end of the game has been marked. `parading` counts the cards in the ring."""

    began: float
    parading: int
    is_announced: bool = False
    is_moving: bool = True


@dataclass(frozen=True, slots=True)
class Autoplay:
    """The table plays itself: a replay's next action, or else the hint."""
