"""A game's `Panel`s, each set out as a small table of text."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from cardecs.art.metrics import STRONG
from cardecs.components.readouts import Panel
from cardecs.protocol.scores import Grid, GridRow
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT
from cardecs.stage.widgets.grids import cells_of, natural_width, row_widget
from cardecs.stage.widgets.model import Box, Cell, Widget
from cardecs.stage.widgets.text import width_of

_SIZE = 15
_ROW = 21
_TITLE = 24
_PADDING = 6
_NARROWEST = 110
_WIDEST = 300
_FEWEST_ROWS = 4
_MOST_ROWS = 24
_MOST_COLUMNS = 12


class Setting(NamedTuple):
    """One way to set a panel out. Its `grids` stand side by side."""

    title: str
    grids: tuple[Grid, ...]
    size: tuple[float, float]


class ShownPanel(NamedTuple):
    holder: int
    setting: Setting
    box: Box
    area: Box


class PanelRoom(NamedTuple):
    """The size of the largest panel that has found no room between the cards."""

    width: float = 0
    height: float = 0


class ShownPanels(Struct, frozen=True):
    panels: tuple[ShownPanel, ...] = ()


def settings_of(panel: Panel, room: tuple[float, float]) -> list[Setting]:
    """The best first: every row, then in two halves, then only the last rows."""
    head = (GridRow(panel.columns[:_MOST_COLUMNS], "heading"),) * bool(panel.columns)
    rows = tuple(GridRow(cells[:_MOST_COLUMNS]) for cells in panel.rows[-_MOST_ROWS:])
    half = -(-len(rows) // 2)
    ways = [(head + rows,), *[(rows[:half], rows[half:])] * (not head and half > _FEWEST_ROWS - 1)]
    ways += [(head + rows[-count:],) for count in range(len(rows) - 1, _FEWEST_ROWS - 1, -1)]
    settings = []
    for number, grids in enumerate(ways):
        each = min(max(natural_width(grid, _SIZE) for grid in grids), _WIDEST)
        least = min(max(_NARROWEST, width_of(panel.title, _SIZE, STRONG) + 18), _WIDEST)
        width = round(max(each * len(grids), least) + 2 * _PADDING)
        height = _TITLE * bool(panel.title) + len(grids[0]) * _ROW + 2 * _PADDING
        if number == len(ways) - 1 or (height <= room[1] and (width <= room[0] or not grids[1:])):
            size = min(width, room[0]), height
            settings.append(Setting(panel.title, grids, size))
    return settings


def panel_widgets(stage: Stage) -> Iterator[list[Widget]]:
    for _, (title, grids, _), box, _ in stage.get(ROOT, ShownPanels, ShownPanels()).panels:
        left, top, width = box[0] + _PADDING, box[1] + _PADDING, box[2] - 2 * _PADDING
        widgets = [Widget("slate", box)]
        if title:
            cell = Cell(title, 0, width, 0.5)
            line = left, top, width, _TITLE
            widgets.append(row_widget(GridRow((title,), "best"), (cell,), line, _SIZE))
            top += _TITLE
        each = width / len(grids)
        for column, grid in enumerate(grids):
            for depth, cells in enumerate(cells_of(grid, each, _SIZE)):
                line = left + column * each, top + depth * _ROW, each, _ROW
                widgets.append(row_widget(grid[depth], cells, line, _SIZE))
        yield widgets
