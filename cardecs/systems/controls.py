"""Showing the widgets: list them from the stage's state, and draw those that are new."""

import functools
from collections.abc import Callable, Hashable
from dataclasses import replace

from cardecs.rules.views import Status
from cardecs.stage.chrome import Chrome
from cardecs.stage.dialog_layout import dialog_widgets
from cardecs.stage.meshes import Node, quad
from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import ROOT, DeadEnd, Framed, Hinted, Toast, Viewport
from cardecs.stage.textures import exact_texture_of
from cardecs.stage.toolbar import notice_widgets, toolbar_widgets
from cardecs.stage.widget_art import TINTS, draw_widget
from cardecs.stage.widgets import Dialog, Hover, Widget, Widgets


@frame_system(Phase.PRESENT)
def expire_toast(stage: Stage) -> None:
    toast = stage.get(ROOT, Toast)
    if toast is not None and stage.wall_clock >= toast.until:
        stage.remove(ROOT, Toast, Hinted)


@frame_system(Phase.PRESENT, watches=(Status, Framed, Viewport, Toast, DeadEnd, Dialog, Hover))
def list_widgets(stage: Stage, changed: list[int]) -> None:
    chrome = Chrome.of(stage.need(ROOT, Viewport))
    widgets = [*toolbar_widgets(stage, chrome), *notice_widgets(stage, chrome)]
    if (dialog := stage.get(ROOT, Dialog)) is not None:
        widgets += dialog_widgets(dialog, chrome)
    hovered = stage.get(ROOT, Hover, Hover((0, 0, 0, 0))).box
    shown = (replace(w, is_hovered=True) if w.box == hovered else w for w in widgets)
    stage.set(ROOT, Widgets(tuple(shown), chrome.scale))


@frame_system(Phase.PRESENT, watches=(Widgets,))
def present_widgets(stage: Stage, changed: list[int]) -> None:
    widgets = stage.need(ROOT, Widgets)
    wanted: dict[Hashable, Callable[[], Node]] = {}
    for order, widget in enumerate(widgets.shown):
        key = replace(widget, command=None), widgets.scale, order
        wanted[key] = functools.partial(_node, *key)
    stage.graph.show("widgets", stage.graph.overlay, wanted)


def _node(widget: Widget, scale: float, order: int) -> Node:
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
        texture, extent = exact_texture_of(draw_widget(widget, (width, height), scale))
        node = quad(width, height, extent)
        node.set_texture(texture)
    node.set_pos(left + width / 2, -top - height / 2, 0)
    node.set_bin("fixed", order)
    return node
