"""Laying a table of text out in columns: a score sheet, or a game's `Panel`."""

import re
from collections.abc import Iterator, Sequence

from cardecs.art.metrics import BODY, STRONG
from cardecs.protocol.scores import Grid, GridRow
from cardecs.stage.widgets.forms import PAGER, Line
from cardecs.stage.widgets.model import Box, Cell, Widget
from cardecs.stage.widgets.text import BODY_SIZE, width_of

LAST_PAGE = "dialog:last rows"
"""The bookmark of a long grid's end."""

_GUTTER = 14
_HEIGHTS = {"heading": 30, "plain": 27, "detail": 20, "strong": 29, "total": 38, "best": 29}
_BETWEEN_GRIDS = 10
_FIGURE = re.compile(r"[-−+]?[$£€]?[\d.,]*%?")


def natural_width(grid: Grid, size: float) -> float:
    spanning = (_width(row, row.cells[0], size) for row in grid if _spans(grid, row, size))
    return max([sum(_widths(grid, size)), *spanning])


def dialog_width(grids: Sequence[Grid]) -> float:
    return max(320, *(natural_width(grid, BODY_SIZE) + 52 for grid in grids))


def cells_of(grid: Grid, width: float, size: float) -> list[tuple[Cell, ...]]:
    """Each row's cells. Under headings they are centred. Otherwise figures keep to the right."""
    widths, is_headed = _widths(grid, size), bool(grid) and grid[0].tone == "heading"
    rows = [row.cells for row in grid if not _spans(grid, row, size)]
    columns = [[cells[n] for cells in rows if cells[n:]] for n in range(len(widths))]
    if is_headed:
        aligns = [0.0 if _is_a_label(grid, n, size) else 0.5 for n in range(len(widths))]
    else:
        aligns = [float(all(map(_FIGURE.fullmatch, column))) for column in columns]
    if not is_headed and widths and width > sum(widths):
        widths[widths.index(max(widths))] += width - sum(widths)
    widths = [each * width / sum(widths) for each in widths]
    return [
        (Cell(row.cells[0], _GUTTER / 2, width - _GUTTER, 0.0 if widths else 0.5),)
        if _spans(grid, row, size)
        else tuple(
            Cell(text, sum(widths[:n]) + _GUTTER / 2, widths[n] - _GUTTER, aligns[n])
            for n, text in enumerate(row.cells)
        )
        for row in grid
    ]


def row_widget(row: GridRow, cells: tuple[Cell, ...], box: Box, size: float) -> Widget:
    return Widget("row", box, " ".join(filter(None, row.cells)), row.tone, amount=size, cells=cells)


def grid_lines(form: str, grids: Sequence[Grid], width: float, room: float) -> Iterator[Line]:
    """A grid that is too long for a page has its headings and its totals on each."""
    for number, grid in enumerate(grids):
        cells, parts = cells_of(grid, width, BODY_SIZE), _parts(grid, room)
        for page, indexes in enumerate(parts):
            y, widgets = float(_BETWEEN_GRIDS * bool(number)), []
            for index in indexes:
                height = _HEIGHTS[grid[index].tone]
                widgets.append(
                    row_widget(grid[index], cells[index], (0, y, width, height), BODY_SIZE)
                )
                y += height
            last = [LAST_PAGE] * (indexes is parts[-1])
            names = f"{form}:rows {number} {page}", *last
            yield Line(names, y, tuple(widgets), starts_a_page=bool(page))


def _parts(grid: Grid, room: float) -> list[list[int]]:
    """The rows of each page. The last is the full one, and a round keeps its details if it can."""
    heights = [_HEIGHTS[row.tone] for row in grid]
    if sum(heights) <= room:
        return [list(range(len(grid)))]
    head = [n for n, row in enumerate(grid) if row.tone == "heading"]
    foot = [n for n, row in enumerate(grid) if row.tone == "total"]
    room -= PAGER + sum(heights[n] for n in head + foot)
    body, parts = [n for n in range(len(grid)) if n not in head + foot], list[list[int]]()
    while body:
        starts = range(len(body))
        fitting = [s for s in starts[-40:] if sum(heights[n] for n in body[s:]) <= room]
        whole = (s for s in fitting if grid[body[s]].tone != "detail")
        start = next(whole, fitting[0] if fitting else starts[-1])
        parts.insert(0, [*head, *body[start:], *foot])
        del body[start:]
    return parts


def _width(row: GridRow, text: str, size: float) -> float:
    return width_of(text, size, BODY if row.tone in ("plain", "detail") else STRONG) + _GUTTER + 2


def _spans(grid: Grid, row: GridRow, size: float) -> bool:
    """Whether it is a line of text. Under headings, a short one is only a row that has begun."""
    if len(row.cells) != 1:
        return False
    return grid[0].tone != "heading" or width_of(row.cells[0], size) > 4.5 * size


def _measured(grid: Grid, size: float) -> list[float]:
    rows = [row for row in grid if not _spans(grid, row, size)]
    return [
        max(_width(row, row.cells[n], size) for row in rows if row.cells[n:])
        for n in range(max((len(row.cells) for row in rows), default=0))
    ]


def _is_a_label(grid: Grid, column: int, size: float) -> bool:
    """Whether it names the rows, as in a score sheet, or under no heading or a narrow one."""
    if column or len(widths := _measured(grid, size)) < 2:
        return False
    return not grid[0].cells[0] or grid[-1].tone != "plain" or widths[0] > 2 * max(widths[1:])


def _widths(grid: Grid, size: float) -> list[float]:
    """Under headings, all but a column of labels are alike."""
    widths = _measured(grid, size)
    if not widths or grid[0].tone != "heading":
        return widths
    first = int(_is_a_label(grid, 0, size))
    return [*widths[:first], *[max([3.2 * size, *widths[first:]])] * len(widths[first:])]
