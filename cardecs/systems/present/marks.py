"""What is printed on the felt: an outline for every pile, its Mark and its Label."""

import functools
import math
from typing import NamedTuple

from cardecs.components.box import TuckBox
from cardecs.components.chips import Chips
from cardecs.components.layout import Anchor, Hand, Label, Mark, Position
from cardecs.components.looks import Size
from cardecs.components.roles import Draws, Redeals
from cardecs.geometry.shapes import CORNER_RADIUS, Place, Rect
from cardecs.render.graph import Wanted, graph_of
from cardecs.render.marks import label_node, mark_node
from cardecs.stage.chips import has_spot
from cardecs.stage.labels import label_rect, pile_labels
from cardecs.stage.selection import Gap
from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import ROOT, Parading, Pose, Reserved, Shape
from cardecs.stage.viewing import Resolution
from cardecs.stage.zones import Allotted

_LANE_MARGIN = 0.08
_REDEAL = object()


class _Marking(NamedTuple):
    slot: Rect
    angle: float
    has_outline: bool
    rounding: float
    symbol: object
    pixels: float


class _Markings(dict[int, _Marking | None]):
    """Each pile's, as last shown."""


@frame_system(
    Phase.PRESENT, watches=(Shape, Mark, Allotted, TuckBox, Redeals, Resolution, Parading, Gap)
)
def mark_the_felt(stage: Stage, changed: list[int]) -> None:
    before, piles = stage.get(ROOT, _Markings, _Markings()), set(stage.piles.values())
    # A card that comes or goes changes its pile's Shape, and seldom what is printed under it.
    if before.keys() == piles and all(
        pile in piles and before[pile] == _marking(stage, pile) for pile in changed
    ):
        return
    markings = _Markings({pile: _marking(stage, pile) for pile in sorted(piles)})
    stage.set(ROOT, markings)
    wanted: Wanted = {
        key: functools.partial(mark_node, graph_of(stage), *key) for key in markings.values() if key
    }
    graph_of(stage).show("marks", wanted)


def _marking(stage: Stage, pile: int) -> _Marking | None:
    shape, gap = stage.need(pile, Shape), stage.get(ROOT, Gap)
    # In a centred row no card need lie in the middle, so the outline would show between two.
    is_covered = shape.stack.centred and (shape.count or (gap is not None and gap.pile == pile))
    mark = stage.get(pile, Mark)
    is_a_lane = shape.stack.centred and shape.stack.limit < math.inf and mark and mark.outline
    if (is_covered and not is_a_lane) or stage.any(Parading) or stage.has(pile, Anchor):
        return None
    hand, position = stage.get(pile, Hand), stage.need(pile, Position)
    angle = position.angle if hand is None else hand.facing
    is_named = (allotted := stage.get(pile, Allotted)) is None or allotted.is_named
    usual = Mark(outline=is_named and not stage.has(pile, Hand, TuckBox))
    has_outline = stage.get(pile, Mark, usual).outline
    rounding, pixels = CORNER_RADIUS, stage.need(ROOT, Resolution).pixels
    if stage.has(pile, Chips):
        has_outline, rounding = has_spot(stage, pile), 0.5
    slot = shape.stack.bounds(0)
    if is_a_lane:
        slot = shape.stack.bounds(2, [shape.stack.limit]).grown(_LANE_MARGIN)
    symbol = "" if is_covered else _symbol(stage, pile)
    return _Marking(slot, angle, has_outline, rounding, symbol, pixels)


@frame_system(Phase.PRESENT, watches=(Label, Reserved, Shape, Resolution, Pose))
def pin_labels(stage: Stage, changed: list[int]) -> None:
    """A pile's label is printed on the felt. A card's goes wherever the card does."""
    if not (stage.any(Label) or graph_of(stage).shows("labels")):
        return
    labels = [(label, rect, 0.0) for label, rect in pile_labels(stage)]
    for card, label in stage.query(Label):
        if (pose := stage.get(card, Pose)) is not None:
            size = stage.nearest(card, Size, Size())
            beside = label_rect(
                label, Place(pose.x, pose.y, pose.angle).bounds(size.width, size.height)
            )
            labels.append((label, beside, pose.z))
    pixels = stage.need(ROOT, Resolution).pixels
    wanted: Wanted = {
        (*key, pixels): functools.partial(label_node, graph_of(stage), *key, pixels)
        for key in labels
    }
    graph_of(stage).show("labels", wanted)


def _symbol(stage: Stage, pile: int) -> object:
    if (mark := stage.get(pile, Mark)) is not None:
        return mark.symbol
    draws = stage.get(pile, Draws)
    if draws is None or draws.onto not in stage.piles:
        return ""
    passes = stage.get(pile, Redeals, Redeals()).count + 1
    return _REDEAL if draws.passes is None or passes < draws.passes else ""
