"""Laying a dialog out as widgets."""

from collections.abc import Iterator
from dataclasses import replace

from cardecs.stage.chrome import Chrome
from cardecs.stage.commands import Command
from cardecs.stage.dialogs import close
from cardecs.stage.widget_art import BODY_SIZE, LINE, body_width, line_count
from cardecs.stage.widgets import Choice, Dialog, Kind, Widget

_PADDING = 22
_ROW = 40
_GAP = 8
_KEY_ROW = 25
_KEY_COLUMN = 112
_MOST_SIDE_BY_SIDE = 3


def dialog_widgets(dialog: Dialog, chrome: Chrome) -> list[Widget]:
    width = min(dialog.width, chrome.width - 20)
    left = (chrome.width - width) / 2
    bottom = chrome.height - chrome.bottom_bar
    room = (chrome.height if dialog.dims else bottom - chrome.top_bar) - 20
    parts, height = _contents(dialog, left + _PADDING, width - 2 * _PADDING, room)
    if dialog.sits_low:
        top = bottom - height - 12
    elif dialog.dims:
        top = (chrome.height - height) / 2
    else:
        top = (chrome.top_bar + chrome.rail + bottom - height) / 2
    scrim = Widget("scrim", (0, 0, chrome.width, chrome.height), command=Command(close))
    return [
        *([scrim] if dialog.dims else []),
        Widget("panel", (left, top, width, height)),
        *(replace(part, box=(part.box[0], top + part.box[1], *part.box[2:])) for part in parts),
    ]


def _contents(dialog: Dialog, left: float, width: float, room: float) -> tuple[list[Widget], float]:
    """The widgets, measured from the panel's top, and its height. Words shrink to fit `room`."""
    heading = 44 if dialog.title else 0
    text = line_count(dialog.text, width) * BODY_SIZE * LINE + 16 if dialog.text else 0
    keys = len(dialog.keys) * _KEY_ROW + 12 if dialog.keys else 0
    fixed = 2 * _PADDING + heading + len(dialog.choices) * (_ROW + _GAP) + _ROW + 4
    squeeze = min(1.0, max(0.3, (room - fixed) / max(text + keys, 1)))

    y = float(_PADDING)
    parts = [Widget("heading", (left, y - 4, width, heading), dialog.title)] if heading else []
    y += heading
    if text:
        parts.append(Widget("paragraph", (left, y - 4, width, (text - 10) * squeeze), dialog.text))
    y += text * squeeze
    key_width = min(
        width, _KEY_COLUMN + 14 + max((body_width(does) for _, does in dialog.keys), default=0)
    )
    for index, (key, does) in enumerate(dialog.keys):
        x, top, row = (
            left + (width - key_width) / 2,
            y + index * _KEY_ROW * squeeze,
            _KEY_ROW * squeeze,
        )
        parts.append(Widget("key", (x, top, _KEY_COLUMN, row), key))
        parts.append(
            Widget("label", (x + _KEY_COLUMN + 12, top, key_width - _KEY_COLUMN - 12, row), does)
        )
    y += keys * squeeze
    for index, choice in enumerate(dialog.choices):
        parts += _choice_row(choice, left, y, width, is_focused=dialog.focus == index)
        y += _ROW + _GAP

    count = len(dialog.buttons)
    each = min(150, (width - _GAP * (count - 1)) / count)
    x = left + (width - each * count - _GAP * (count - 1)) / 2
    for index, (label, command) in enumerate(dialog.buttons):
        box = (x + index * (each + _GAP), y + 4, each, _ROW)
        is_focused = dialog.focus == len(dialog.choices) + index
        parts.append(
            Widget("button" if index else "primary", box, label, "", command, is_focused=is_focused)
        )
    return parts, y + 4 + _ROW + _PADDING


def _choice_row(
    choice: Choice, left: float, y: float, width: float, *, is_focused: bool
) -> Iterator[Widget]:
    span = width * 0.68
    x = left + width - span
    yield Widget("label", (left, y, width - span - _GAP, _ROW), choice.label)
    count = len(choice.options)
    if count <= _MOST_SIDE_BY_SIDE:
        each = (span + 4) / count
        for index, (words, command) in enumerate(choice.options):
            is_selected = index == choice.selected
            box = (x + index * each, y, each - 4, _ROW)
            kind: Kind = "selected" if is_selected else "button"
            yield Widget(kind, box, words, "", command, is_focused=is_focused and is_selected)
    else:
        words = choice.options[choice.selected][0]
        middle = (x + _ROW + 4, y, span - 2 * _ROW - 8, _ROW)
        yield Widget("button", (x, y, _ROW, _ROW), "", "previous", choice.step(-1))
        yield Widget("selected", middle, words, "", choice.step(1), is_focused=is_focused)
        yield Widget("button", (x + span - _ROW, y, _ROW, _ROW), "", "next", choice.step(1))
