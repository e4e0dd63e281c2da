"""Where each card of a stack lies, which is in front, and which stack a dragged card is over."""

import itertools
import math
import struct
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, TypeVar

from cardecs.geometry.shapes import CARD_HEIGHT, CARD_WIDTH, Place, Rect

Direction = Literal["none", "down", "up", "right", "left"]
Order = Literal["last-on-top", "first-on-top"]
Key = TypeVar("Key")

MESSY_TURN = 12.0
# A squared stack that is given gaps all the same runs to the right.
HEADINGS: dict[Direction, tuple[int, int]] = {
    "none": (1, 0),
    "down": (0, -1),
    "up": (0, 1),
    "right": (1, 0),
    "left": (-1, 0),
}
_SLACK = 1e-9
_MASK = 0xFFFFFFFF


class Stack(NamedTuple):
    """A pile's geometry. (x, y) is the centre of its bottom card, or if `centred`, of its line.

    Wherever `gaps` is taken it replaces `step`: `gaps[i - 1]` is the gap before card i.
    """

    name: str
    x: float
    y: float
    direction: Direction = "none"
    step: float = 0.0
    limit: float = math.inf
    messy: float = 0.0
    order: Order = "last-on-top"
    width: float = CARD_WIDTH
    height: float = CARD_HEIGHT
    centred: bool = False
    wrap: float = 0.0

    def places(self, count: int, gaps: Sequence[float] | None = None) -> list[Place]:
        """Each card's place. A fan that would pass `limit` shrinks every gap alike."""
        if count == 0:
            return []
        if gaps is None:
            gaps = [0.0 if self.direction == "none" else self.step] * count
        offsets = list(itertools.accumulate(gaps[: count - 1], initial=0.0))
        if self.wrap and count > 1 and offsets[-1] > self.limit + _SLACK:
            return self._in_two_lines(count, gaps)
        squeeze = self.limit / offsets[-1] if offsets[-1] > self.limit else 1.0
        if self.centred:
            offsets = [offset - offsets[-1] / 2 for offset in offsets]
        dx, dy = HEADINGS[self.direction]
        return [
            Place(
                self.x + dx * offset * squeeze,
                self.y + dy * offset * squeeze,
                messy_angle(self.name, index, self.messy),
            )
            for index, offset in enumerate(offsets)
        ]

    def _in_two_lines(self, count: int, gaps: Sequence[float]) -> list[Place]:
        first = (count + 1) // 2
        far, near = (self._replace(y=self.y + side * self.wrap / 2, wrap=0.0) for side in (1, -1))
        places = far.places(first, gaps) + near.places(count - first, gaps[first:])
        return [
            place._replace(angle=messy_angle(self.name, index, self.messy))
            for index, place in enumerate(places)
        ]

    def bounds(self, count: int, gaps: Sequence[float] | None = None) -> Rect:
        """The box round the cards as if unturned. An empty stack covers one card's room."""
        places = self.places(max(count, 1), gaps)
        ends = places if self.wrap else (places[0], places[-1])
        return Rect.around(Rect.at(x, y, self.width, self.height) for x, y, _ in ends)

    def depths(self, count: int) -> list[int]:
        """Each card's layer, from 0 on the felt."""
        layers = list(range(count))
        return layers if self.order == "last-on-top" else layers[::-1]

    def front(self, count: int) -> int | None:
        """The index of the card that lies over all the others."""
        return self.depths(count).index(count - 1) if count else None


def readable_order(direction: Direction) -> Order:
    """The order that leaves every card's top left corner showing."""
    return "first-on-top" if direction in ("up", "left") else "last-on-top"


def messy_angle(name: str, index: int, messy: float) -> float:
    """A turn that depends only on the pile's name and the place in it, so it never shimmers."""
    if messy <= 0:
        return 0.0
    mixed = 2166136261 ^ index
    for (unit,) in struct.iter_unpack("<H", name.encode("utf-16-le", "surrogatepass")):
        mixed = (mixed ^ unit) * 16777619 & _MASK
    mixed = (mixed ^ mixed >> 15) * 2246822507 & _MASK
    mixed = (mixed ^ mixed >> 13) * 3266489909 & _MASK
    fraction = (mixed ^ mixed >> 16) / (_MASK + 1)
    return (2 * fraction - 1) * min(messy, 1.0) * MESSY_TURN


def stack_under(card: Rect, bounds: Mapping[Key, Rect]) -> Key | None:
    """The stack that shares most area with the card. A tie goes to the earlier one."""
    best, most = None, 0.0
    for key, rect in bounds.items():
        # Rounded, so that float noise cannot break a true tie.
        area = round(card.overlap(rect), 9)
        if area > most:
            best, most = key, area
    return best


def ways_out_from_under(card: Place, cover: Place, width: float, height: float) -> list[Place]:
    """Where a card could slide to, along its sides, to be clear of its cover. The nearest first."""
    skew = abs(math.sin(math.radians(cover.angle - card.angle)))
    ways = []
    for turn, extent, other in (
        (90, width, height),
        (270, width, height),
        (0, height, width),
        (180, height, width),
    ):
        heading = math.radians(card.angle + turn)
        towards_cover = (cover.x - card.x) * math.sin(heading) + (cover.y - card.y) * math.cos(
            heading
        )
        distance = max(0.0, towards_cover + extent + other * skew / 2)
        ways.append((distance, card._replace(angle=card.angle + turn).ahead(distance)))
    return [way._replace(angle=card.angle) for _, way in sorted(ways, key=lambda way: way[0])]


def room_ahead(stack: Stack, others: Sequence[Stack], edge: Rect | None, gutter: float) -> float:
    """How far a fan may run before it meets another stack or the edge."""
    dx, dy = HEADINGS[stack.direction]
    ahead = _room_towards(dx, dy, stack, others, edge, gutter)
    if not stack.centred:
        return ahead
    return 2 * min(ahead, _room_towards(-dx, -dy, stack, others, edge, gutter))


def _room_towards(
    dx: int, dy: int, stack: Stack, others: Sequence[Stack], edge: Rect | None, gutter: float
) -> float:
    room = math.inf
    if edge is not None:
        furthest = max((x - stack.x) * dx + (y - stack.y) * dy for x, y in edge.corners)
        room = furthest - (stack.width if dx else stack.height) / 2
    for other in others:
        clear_x = abs(other.x - stack.x) - (other.width + stack.width) / 2
        clear_y = abs(other.y - stack.y) - (other.height + stack.height) / 2
        clear_ahead, clear_aside = (clear_x, clear_y) if dx else (clear_y, clear_x)
        is_ahead = (other.x - stack.x) * dx + (other.y - stack.y) * dy > 0
        if is_ahead and clear_ahead >= 0 > clear_aside:
            oncoming = other.direction != "none" and HEADINGS[other.direction] == (-dx, -dy)
            room = min(room, (clear_ahead - gutter) / (2 if oncoming else 1))
    return max(room, 0.0)
