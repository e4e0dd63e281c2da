"""What is printed on the felt: an outline for every pile, its Mark and its Label."""

import functools
import math
from collections.abc import Callable, Hashable
from typing import NamedTuple

from panda3d.core import NodePath
from PIL import Image

from cardecs.art.glyphs import suit_mask
from cardecs.art.lettering import Style, stamp_line
from cardecs.cards.card import Suit
from cardecs.components.box import TuckBox
from cardecs.components.chips import Chips
from cardecs.components.layout import Hand, Label, Mark, Position
from cardecs.components.looks import Size
from cardecs.components.roles import Draws, Redeals
from cardecs.geometry.shapes import CORNER_RADIUS, Place, Rect
from cardecs.stage.chips import has_spot
from cardecs.stage.drawing.card_node import SHADOW_BIN, as_overlay
from cardecs.stage.drawing.graph import SceneGraph, printed_on_felt
from cardecs.stage.drawing.icons import icon
from cardecs.stage.drawing.labels import label_coverage, label_rect, pile_labels
from cardecs.stage.drawing.meshes import Node, Rgba, band, quad
from cardecs.stage.selection import Gap
from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import ROOT, Parading, Pose, Reserved, Shape
from cardecs.stage.viewing import Resolution

_CHALK = (0.86, 0.95, 0.87)
_GILT = (0.93, 0.82, 0.6, 1.0)
_PEN = 0.008
_LANE_MARGIN = 0.08
_LANE_LETTERS = 0.42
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


@frame_system(Phase.PRESENT, watches=(Shape, Mark, TuckBox, Redeals, Resolution, Parading, Gap))
def mark_the_felt(stage: Stage, changed: list[int]) -> None:
    before, piles = stage.get(ROOT, _Markings, _Markings()), stage.holders(Shape)
    # A card that comes or goes changes its pile's Shape, and seldom what is printed under it.
    if before.keys() == piles and all(
        pile in piles and before[pile] == _marking(stage, pile) for pile in changed
    ):
        return
    markings = _Markings({pile: _marking(stage, pile) for pile in sorted(piles)})
    stage.set(ROOT, markings)
    wanted: dict[Hashable, Callable[[], Node]] = {
        key: functools.partial(_mark, stage.graph, *key) for key in markings.values() if key
    }
    stage.graph.show("marks", stage.graph.table, wanted)


def _marking(stage: Stage, pile: int) -> _Marking | None:
    shape, gap = stage.need(pile, Shape), stage.get(ROOT, Gap)
    # In a centred row no card need lie in the middle, so the outline would show between two.
    is_covered = shape.stack.centred and (shape.count or (gap is not None and gap.pile == pile))
    mark = stage.get(pile, Mark)
    is_a_lane = shape.stack.centred and shape.stack.limit < math.inf and mark and mark.outline
    if (is_covered and not is_a_lane) or stage.any(Parading):
        return None
    hand, position = stage.get(pile, Hand), stage.need(pile, Position)
    angle = position.angle if hand is None else hand.facing
    has_outline = stage.get(pile, Mark, Mark(outline=not stage.has(pile, Hand, TuckBox))).outline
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
    labels = [(label, rect, 0.0) for label, rect in pile_labels(stage)]
    for card, label in stage.query(Label):
        if (pose := stage.get(card, Pose)) is not None:
            size = stage.nearest(card, Size, Size())
            beside = label_rect(
                label, Place(pose.x, pose.y, pose.angle).bounds(size.width, size.height)
            )
            labels.append((label, beside, pose.z))
    pixels = stage.need(ROOT, Resolution).pixels
    wanted: dict[Hashable, Callable[[], Node]] = {
        (*key, pixels): functools.partial(_label, stage.graph, *key, pixels) for key in labels
    }
    stage.graph.show("labels", stage.graph.table, wanted)


def _symbol(stage: Stage, pile: int) -> object:
    if (mark := stage.get(pile, Mark)) is not None:
        return mark.symbol
    draws = stage.get(pile, Draws)
    if draws is None or draws.onto not in stage.piles:
        return ""
    passes = stage.get(pile, Redeals, Redeals()).count + 1
    return _REDEAL if draws.passes is None or passes < draws.passes else ""


def _mark(
    graph: SceneGraph,
    slot: Rect,
    angle: float,
    has_outline: bool,
    rounding: float,
    symbol: object,
    pixels: float,
) -> Node:
    narrow, soft = min(slot.width, slot.height), 1.4 / pixels
    well, line, clear = (0.0, 0.02, 0.01, 0.14), (*_CHALK, 0.26), (*_CHALK, 0.0)
    stops = [(-_PEN - soft, well), (-_PEN, line), (0.0, line), (soft, clear)]
    # A little inside the card's own outline, so that a card lying there hides it.
    inner = slot.grown(-0.025)
    mark = NodePath("mark")
    mark.set_pos_hpr(*slot.centre, 0, -angle, 0, 0)
    if has_outline:
        radius = min(rounding * narrow, inner.width / 2)
        band(inner.width, inner.height, radius, stops, filled=True).reparent_to(mark)
    if symbol:
        width = height = narrow * 0.8
        if isinstance(symbol, str) and slot.width > 2 * slot.height:
            width, height = min(slot.width * 0.8, _LANE_LETTERS * len(symbol)), _LANE_LETTERS
        coverage = _coverage(symbol, *(max(8, round(side * pixels)) for side in (width, height)))
        _stencil(graph, coverage, width, height, (*_CHALK, 0.24)).reparent_to(mark)
    return printed_on_felt(mark)


def _label(graph: SceneGraph, label: Label, rect: Rect, z: float, pixels: float) -> Node:
    node = _stencil(graph, label_coverage(label, rect, pixels), rect.width, rect.height, _GILT)
    node.set_pos(*rect.centre, z)
    return as_overlay(node, SHADOW_BIN + 3) if z else printed_on_felt(node)


def _stencil(
    graph: SceneGraph, coverage: Image.Image, width: float, height: float, color: Rgba
) -> Node:
    picture = Image.new("RGBA", coverage.size, "white")
    picture.putalpha(coverage)
    node = quad(width, height)
    node.set_texture(graph.texture(picture))
    node.set_color_scale(color)
    return node


def _coverage(symbol: object, width: int, side: int) -> Image.Image:
    if isinstance(symbol, str):
        sheet = Image.new("RGB", (width, side))
        style, white = Style("cinzel"), (255, 255, 255)
        stamp_line(
            sheet, symbol, style, white, (width / 2, side / 2), side * 0.62, room=width * 0.96
        )
        return sheet.convert("L")
    size = round(side * 0.62)
    shape = suit_mask(symbol, size) if isinstance(symbol, Suit) else icon("restart", size)
    margin = (side - size) // 2
    return shape.crop((-margin, -margin, side - margin, side - margin))
