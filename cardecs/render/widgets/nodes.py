"""A widget as a node of the flat layer."""

from msgspec.structs import replace
from panda3d.core import Texture

from cardecs.render.graph import SceneGraph
from cardecs.render.meshes import Node, quad
from cardecs.render.textures import exact_texture_of
from cardecs.render.widgets.painting import TINTS, draw_widget
from cardecs.stage.widgets.model import (
    Widget,
)

_CARDS = ("card", "enlarged", "board")
"""The kinds that are dear to draw, so that their pictures are worth keeping."""
_CAPTIONS = ("badge", "plate", "logged", "row", "cell", "peg")
"""The kinds that move often, so that their pictures are worth keeping for a while."""


def widget_node(graph: SceneGraph, widget: Widget, scale: float, order: int) -> Node:
    x, y, across, down = widget.box
    left, top = round(x * scale), round(y * scale)
    width, height = (
        max(1, round((x + across) * scale) - left),
        max(1, round((y + down) * scale) - top),
    )
    if widget.kind in TINTS:
        node = quad(width, height)
        node.set_color_scale(TINTS[widget.kind])
    else:

        def draw() -> Texture:
            return exact_texture_of(draw_widget(widget, (width, height), scale))[0]

        key = replace(widget, box=(0, 0, across, down)), width, height, scale
        store = graph.textures if widget.kind in _CARDS else graph.captions
        texture = store.fetch(key, draw) if widget.kind in (*_CARDS, *_CAPTIONS) else draw()
        node = quad(width, height, (width / texture.get_x_size(), height / texture.get_y_size()))
        node.set_texture(texture)
    node.set_pos(left + width / 2, -top - height / 2, 0)
    node.set_bin("fixed", order)
    return node
