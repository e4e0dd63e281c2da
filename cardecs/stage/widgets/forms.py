"""Laying controls out in rows, and rows in pages. The panel and every dialog are forms."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from cardecs.stage.handling.commands import Command
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT
from cardecs.stage.widgets.control import Control
from cardecs.stage.widgets.model import INDENT, Bookmarks, Box, Cursor, Kind, Widget
from cardecs.stage.widgets.picker import open_picker
from cardecs.stage.widgets.text import width_of

_ROW = 46
_SLIDER_ROW = 54
PAGER = 42
_FIELD = 38
_STEPPER = 38
_GAP = 4
_MOST_SIDE_BY_SIDE = 4
_ROOM_FOR_TWO_TOGGLES = 400


class Line(NamedTuple):
    """Widgets that stay on one page, measured from their own top left. `names` bookmark it."""

    names: tuple[str, ...]
    height: float
    widgets: tuple[Widget, ...]
    starts_a_page: bool = False


def stop_name(form: str, control: Control) -> str:
    return f"{form}:{control.option.name}"


def control_lines(form: str, controls: Sequence[Control], width: float) -> list[Line]:
    """A line for each control, except that small neighbours of a kind share one."""
    small = ("color", "toggle") if width >= _ROOM_FOR_TWO_TOGGLES else ("color",)
    rows: list[list[Control]] = []
    for control in controls:
        if control.kind in small and rows and [c.kind for c in rows[-1]] == [control.kind]:
            rows[-1].append(control)
        else:
            rows.append([control])
    labels = [width_of(c.label, 15) for c in controls if c.kind in ("choice", "number", "text")]
    column = min(max([width * 0.2, *labels]) + INDENT + 12, width * 0.45)
    lines = []
    for above, row in zip([[], *rows], rows, strict=False):
        # One left over keeps to the column of those above it.
        shares = len(above) if above and above[0].kind == row[0].kind else len(row)
        names, each = tuple(stop_name(form, control) for control in row), width / shares
        height = _SLIDER_ROW if row[0].kind == "slider" else _ROW
        widgets = (
            replace(widget, stop=name)
            for index, (name, control) in enumerate(zip(names, row, strict=True))
            for widget in _control_widgets(control, (index * each, 1, each, height - 2), column)
        )
        lines.append(Line(names, height, tuple(widgets)))
    return lines


def paged(lines: Sequence[Line], room: float) -> tuple[list[list[Line]], float]:
    """The pages, and the height that they need, with a pager if there are several."""
    whole = sum(line.height for line in lines)
    if whole <= room and not any(line.starts_a_page for line in lines[1:]):
        return [list(lines)], whole
    pages: list[list[Line]] = [[]]
    for line in lines:
        is_full = sum(other.height for other in pages[-1]) + line.height > room - PAGER
        if pages[-1] and (is_full or line.starts_a_page):
            pages.append([])
        pages[-1].append(line)
    tallest = max(sum(line.height for line in page) for page in pages)
    return pages, tallest + PAGER * (len(pages) > 1)


def page_widgets(stage: Stage, form: str, pages: list[list[Line]], box: Box) -> Iterator[Widget]:
    """The bookmarked page, and the pager at the foot of the box."""
    left, y, width, height = box
    foot = y + height - PAGER + _GAP
    bookmark = getattr(stage.get(ROOT, Bookmarks, Bookmarks()), form)
    holding = (n for n, page in enumerate(pages) if any(bookmark in line.names for line in page))
    number = next(holding, 0)
    for line in pages[number]:
        for widget in line.widgets:
            across, down, *size = widget.box
            yield replace(widget, box=(left + across, y + down, size[0], size[1]))
        y += line.height
    if len(pages) > 1:
        middle = left + width / 2
        yield Widget("note", (middle - 40, foot, 80, _FIELD), f"{number + 1} of {len(pages)}")
        for by, x, icon in ((-1, middle - 100, "previous"), (1, middle + 40, "next")):
            to = max(0, min(number + by, len(pages) - 1))
            turn = Command(turn_to, (pages[to][0].names[0],))
            words = f"{icon.title()} page"
            yield Widget("stepper", (x, foot, 60, _FIELD), words, icon, turn, to != number)


def turn_to(stage: Stage, name: str) -> None:
    """Show the page that holds a line. The cursor does not stay behind on another."""
    stage.remove(ROOT, Cursor)
    bookmarks, form = stage.get(ROOT, Bookmarks, Bookmarks()), name.partition(":")[0]
    if hasattr(bookmarks, form):
        stage.set(ROOT, replace(bookmarks, **{form: name}))


def _control_widgets(control: Control, box: Box, column: float) -> Iterator[Widget]:
    label, value = control.label, control.value
    if control.kind == "toggle":
        flip = control.setting(not value)
        yield Widget("toggle", box, label, command=flip, amount=value, control=control)
    elif control.kind == "slider":
        words, share = control.words(value), control.share
        yield Widget(
            "slider", box, label, words, amount=share, colors=control.shades, control=control
        )
    elif control.kind == "color":
        pick = Command(open_picker, (control,))
        yield Widget("swatch", box, label, command=pick, colors=(value,), control=control)
    else:
        left, top, width, height = box
        yield Widget("label", (left + INDENT, top, column - INDENT - _GAP, height), label)
        field = left + column, top + (height - _FIELD) / 2, width - column - INDENT, _FIELD
        yield from _field(control, field)


def _field(control: Control, box: Box) -> Iterator[Widget]:
    left, top, width, height = box
    words = control.words(control.value)
    if control.kind == "text":
        yield Widget("entry", box, words, colors=control.shades, control=control)
        return
    each = (width + _GAP) / max(len(control.values), 1)
    if 0 < len(control.values) <= _MOST_SIDE_BY_SIDE and all(
        width_of(control.words(value), 14) + 12 <= each for value in control.values
    ):
        for index, value in enumerate(control.values):
            kind: Kind = "selected" if value == control.value else "button"
            place = left + index * each, top, each - _GAP, height
            # With nothing chosen, the keyboard's cursor shows on the first.
            shows = None if index or control.value in control.values else control
            choose = control.setting(value)
            yield Widget(kind, place, control.words(value), command=choose, control=shows)
        return
    is_choice = control.kind == "choice"
    icons = ("previous", "next") if is_choice else ("less", "new")
    for by, x, icon in zip((-1, 1), (left, left + width - _STEPPER), icons, strict=True):
        value = control.stepped(by)
        place = x, top, _STEPPER, height
        yield Widget("stepper", place, "", icon, control.setting(value), value != control.value)
    middle = left + _STEPPER + _GAP, top, width - 2 * (_STEPPER + _GAP), height
    if is_choice:
        onward = control.setting(control.stepped(1))
        yield Widget("selected", middle, words, command=onward, control=control)
    else:
        yield Widget("entry", middle, words, control=control)
