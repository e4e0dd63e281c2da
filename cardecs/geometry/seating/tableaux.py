"""A table at which each seat has a tableau: the viewer's in one row, and the rivals' opposite."""

from collections.abc import Sequence
from typing import NamedTuple

from cardecs.geometry.seating.needs import Needs
from cardecs.geometry.seating.packing import (
    GAP,
    SMALLEST_CARD,
    Block,
    Item,
    packed,
    sizes_from,
    wrapped,
)
from cardecs.geometry.shapes import Rect

_RIVALS_CARD = 0.52
_RIVALS_RUN = 0.6
_SHARED_CARD = 0.84
_SMALLEST_OWN = 44


class Tableaux(NamedTuple):
    """The `centre` is what they leave, for shared cards that are `shared_card` wide."""

    own: Block
    rivals: list[Block]
    centre: Rect
    shared_card: float
    fits: bool


def tableaux_in(needs: Needs, room: Rect, widths: Sequence[float], largest: float) -> Tableaux:
    """With the largest cards that fit. `widths` are the room under each rival's plate."""
    row = [item._replace(is_joined=True) for item in needs.seats[0].front]
    # Side by side on a phone, the rivals' rows would read as one.
    may_part = needs.is_tall and len(widths) > 2
    closed = [[_closed_up(item, may_part) for item in seat.front] for seat in needs.seats[1:]]
    for card in sizes_from(largest):
        own = packed(row, room.width, room.height, card)
        small = max(min(card * _RIVALS_CARD, own.card * 0.8), SMALLEST_CARD)
        rivals = [
            packed(items, width - 2 * GAP, room.height, small)
            for items, width in zip(closed, widths, strict=True)
        ]
        shared = min(card * _SHARED_CARD, own.card * 1.1)
        depth = max((block.height + GAP for block in rivals), default=0.0)
        centre = room._replace(bottom=room.bottom + own.height + GAP, top=room.top - depth)
        if fits := wrapped(needs.middle, room.width, shared).height <= centre.height:
            break
    return Tableaux(own, rivals, centre, shared, fits and own.card >= min(_SMALLEST_OWN, largest))


def _closed_up(item: Item, may_part: bool) -> Item:
    """Only the last cards of a rival's fan matter to the viewer."""
    run = 0.0, item.run[1] * _RIVALS_RUN
    return item._replace(run=run, is_joined=item.is_joined and not may_part)
