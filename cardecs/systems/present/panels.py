"""Drawing an author's panels: the inspector, and an error in their game."""

import functools

from cardecs.protocol.messages import Row
from cardecs.render.graph import Wanted, graph_of
from cardecs.render.widgets.panel import CORAL, GOLD, blocks_of, height_of, in_pages, panel_node
from cardecs.stage.chrome import Chrome
from cardecs.stage.game_error import GameError
from cardecs.stage.hud.plan import Plan
from cardecs.stage.inspecting import (
    INSPECTOR_WIDTH,
    Authoring,
    Inspected,
    Inspecting,
    is_beside_the_table,
)
from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import ROOT
from cardecs.stage.viewing import Viewport
from cardecs.stage.widgets.model import Widgets

_WIDEST = 680
_NARROWEST = 440
_EDGE = 12
_FOOTER = 44


@frame_system(Phase.PRESENT, watches=(Inspected, Inspecting, Viewport))
def show_inspector(stage: Stage, changed: list[int]) -> None:
    wanted: Wanted = {}
    inspected, inspecting = stage.get(ROOT, Inspected), stage.get(ROOT, Inspecting)
    if inspected is not None and inspecting is not None:
        chrome = Chrome.of(stage.need(ROOT, Viewport))
        x, y = (pixels / chrome.scale for pixels in inspected.pixel)
        top = chrome.top_bar + _EDGE
        floor = chrome.height - stage.need(ROOT, Plan).bottom_bar - _EDGE
        is_beside = is_beside_the_table(chrome)
        width = INSPECTOR_WIDTH if is_beside else chrome.width - 2 * _EDGE
        room = floor - top if is_beside else (floor - top) / 2
        pages = in_pages(blocks_of(inspected.rows, width, GOLD), room - _FOOTER)
        page = inspecting.page % len(pages)
        footer = Row(_footer(stage, inspecting, page, len(pages)), tone="note")
        blocks = (*pages[page], blocks_of([footer], width, GOLD)[0]._replace(opens=True))
        left = chrome.width - width - _EDGE
        if is_beside and x > left:
            left = _EDGE
        if not is_beside and y < (top + floor) / 2:
            top = floor - height_of(blocks)
        key = blocks, (left, top), width, chrome.scale, GOLD
        wanted[key] = functools.partial(panel_node, *key)
    graph_of(stage).show_flat("inspector", wanted)


def _footer(stage: Stage, inspecting: Inspecting, page: int, pages: int) -> str:
    parts = [f"Page {page + 1} of {pages}: PgDn"] if pages > 1 else []
    if stage.has(ROOT, Authoring):
        parts.append("Shift+F12 " + ("hides" if inspecting.reveals else "reveals"))
    return " · ".join([*parts, "F12 closes"])


@frame_system(Phase.PRESENT, watches=(GameError, Viewport, Widgets))
def show_game_error(stage: Stage, changed: list[int]) -> None:
    wanted: Wanted = {}
    if (error := stage.get(ROOT, GameError)) is not None:
        chrome = Chrome.of(stage.need(ROOT, Viewport))
        # It keeps off a column beside the table, such as the log, if that leaves room to read.
        plan = stage.get(ROOT, Plan)
        across = plan.right if plan is not None and plan.right >= _NARROWEST else chrome.width
        width, top = min(_WIDEST, across - 2 * _EDGE), chrome.top_bar + chrome.rail + _EDGE
        # A notice that comes while the panel is up may have nowhere clear but the far edge.
        for widget in stage.get(ROOT, Widgets, Widgets((), chrome.scale)).shown:
            _, y, _, height = widget.box
            if widget.kind in ("toast", "refusal") and y < chrome.height / 3:
                top = max(top, y + height + _EDGE)
        blocks = in_pages(blocks_of(error.rows, width, CORAL), chrome.height - top - _EDGE)[0]
        key = tuple(blocks), ((across - width) / 2, top), width, chrome.scale, CORAL
        wanted[key] = functools.partial(panel_node, *key)
    graph_of(stage).show_flat("error", wanted)
