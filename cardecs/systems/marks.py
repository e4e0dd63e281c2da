"""What is printed on the felt: an outline for every pile, its Mark and its Label."""

import functools
from collections.abc import Callable, Hashable

from PIL import Image

from cardecs.art.glyphs import suit_mask
from cardecs.art.lettering import Style, stamp_line
from cardecs.cards.card import Suit
from cardecs.components.box import TuckBox
from cardecs.components.layout import Label, Mark
from cardecs.components.roles import Draws, Redeals
from cardecs.geometry.shapes import CORNER_RADIUS, Rect
from cardecs.stage.graph import SceneGraph, printed_on_felt
from cardecs.stage.icons import icon
from cardecs.stage.labels import label_coverage, label_rect
from cardecs.stage.meshes import Node, Rgba, band, quad
from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import ROOT, Parading, Resolution, Shape

_CHALK = (0.86, 0.95, 0.87)
_GILT = (0.93, 0.82, 0.6, 1.0)
_PEN = 0.008
_REDEAL = object()


@frame_system(Phase.PRESENT, watches=(Shape, Mark, Label, Redeals, Resolution, Parading, TuckBox))
def mark_the_felt(stage: Stage, changed: list[int]) -> None:
    pixels = stage.need(ROOT, Resolution).pixels
    wanted: dict[Hashable, Callable[[], Node]] = {}
    for pile, shape in [] if stage.query(Parading) else stage.query(Shape):
        key = shape.stack.bounds(0), _symbol(stage, pile), pixels
        if not stage.has(pile, TuckBox):
            wanted[key] = functools.partial(_mark, stage.graph, *key)
        if (label := stage.get(pile, Label)) is not None:
            wanted[key[0], label, pixels] = functools.partial(
                _label, stage.graph, key[0], label, pixels
            )
    stage.graph.show("marks", stage.graph.table, wanted)


def _symbol(stage: Stage, pile: int) -> object:
    if (mark := stage.get(pile, Mark)) is not None:
        return mark.symbol
    draws = stage.get(pile, Draws)
    if draws is None or draws.onto not in stage.piles:
        return ""
    passes = stage.get(pile, Redeals, Redeals()).count + 1
    return _REDEAL if draws.passes is None or passes < draws.passes else ""


def _mark(graph: SceneGraph, slot: Rect, symbol: object, pixels: float) -> Node:
    narrow, soft = min(slot.width, slot.height), 1.4 / pixels
    well, line, clear = (0.0, 0.02, 0.01, 0.14), (*_CHALK, 0.26), (*_CHALK, 0.0)
    stops = [(-_PEN - soft, well), (-_PEN, line), (0.0, line), (soft, clear)]
    # A little inside the card's own outline, so that a card lying there hides it.
    mark = band(slot.width - 0.05, slot.height - 0.05, CORNER_RADIUS * narrow, stops, filled=True)
    mark.set_pos(*slot.centre, 0)
    if symbol:
        side = narrow * 0.8
        coverage = _coverage(symbol, max(8, round(side * pixels)))
        _stencil(graph, coverage, side, side, (*_CHALK, 0.24)).reparent_to(mark)
    return printed_on_felt(mark)


def _label(graph: SceneGraph, slot: Rect, label: Label, pixels: float) -> Node:
    rect = label_rect(label, slot)
    node = _stencil(graph, label_coverage(label, rect, pixels), rect.width, rect.height, _GILT)
    node.set_pos(*rect.centre, 0)
    return printed_on_felt(node)


def _stencil(
    graph: SceneGraph, coverage: Image.Image, width: float, height: float, color: Rgba
) -> Node:
    picture = Image.new("RGBA", coverage.size, "white")
    picture.putalpha(coverage)
    node = quad(width, height)
    node.set_texture(graph.texture(picture))
    node.set_color_scale(color)
    return node


def _coverage(symbol: object, side: int) -> Image.Image:
    if isinstance(symbol, str):
        sheet = Image.new("RGB", (side, side))
        style, white = Style("cinzel"), (255, 255, 255)
        stamp_line(sheet, symbol, style, white, (side / 2, side / 2), side * 0.62, room=side * 0.96)
        return sheet.convert("L")
    size = round(side * 0.62)
    shape = suit_mask(symbol, size) if isinstance(symbol, Suit) else icon("restart", size)
    margin = (side - size) // 2
    return shape.crop((-margin, -margin, side - margin, side - margin))
