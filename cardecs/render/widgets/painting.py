"""How each kind of widget looks."""

import functools
import re

from PIL import Image

from cardecs.art.backs import draw_back
from cardecs.art.colors import BLACK, WHITE, rgb
from cardecs.art.faces import draw_face
from cardecs.art.metrics import DISPLAY, STRONG
from cardecs.geometry.shapes import CORNER_RADIUS
from cardecs.render.widgets import readouts
from cardecs.render.widgets.charts import draw_chart
from cardecs.render.widgets.plates import draw_plate
from cardecs.render.widgets.sheet import Sheet, drawn_width
from cardecs.stage.faces import SHADOW, CardFace
from cardecs.stage.widgets.model import INDENT, NOTICE_MARGINS, TRACK_END, Widget
from cardecs.stage.widgets.text import (
    BODY_SIZE,
    LINE,
    LOG_LINE,
    LOG_SIZE,
    STATUS_SIZE,
    TITLE_SIZE,
    letters_within,
    wrapped,
)

TINTS = {"bar": (0.035, 0.043, 0.043, 1.0), "scrim": (0.0, 0.02, 0.01, 0.55)}
"""The kinds that are only a wash of colour, and need no picture."""
_GOLD = (0xE3, 0xC4, 0x89)
_CREAM = (0xF1, 0xEC, 0xDF)
_MUTED = (0x9D, 0xB0, 0xA6)
_FAINT = (0x55, 0x61, 0x5C)
_RAISED = (0x1B, 0x29, 0x25)
_GROOVE = (0x36, 0x46, 0x41)
_DARK = (0x0D, 0x16, 0x14)
_WELL = (0x05, 0x0A, 0x09)
_SKY = (0x6B, 0xD6, 0xFF)
_CORAL = (0xFF, 0x9B, 0x85)
_LABEL_SIZE = 15


def draw_widget(widget: Widget, size: tuple[int, int], scale: float) -> Image.Image:
    sheet = Sheet(size, scale * (widget.amount if widget.plate else 1))
    glow = 0.09 * (widget.is_hovered and widget.is_enabled)
    match widget.kind:
        case "panel":
            sheet.slab(14, _DARK, 1.0, _GOLD, 0.45)
        case "toast" | "refusal" | "status":
            _notice(sheet, widget)
        case "tool" | "tall-tool" | "icon-tool" | "back":
            _tool(sheet, widget, glow)
        case "button" | "primary" | "selected" | "stepper" | "preset" | "chosen-preset":
            _button(sheet, widget, glow)
        case "card" | "enlarged" if widget.face is not None:
            _card(sheet, widget, widget.face)
        case "slider" if not widget.text:
            sheet.slab(9, _RAISED, 0.96, WHITE, 0.16)
            sheet.slab(9, WHITE, glow * 0.6, WHITE, widget.is_focused, pen=2.2)
            _track(sheet, widget, sheet.height / 2)
        case "toggle" | "slider" | "swatch":
            sheet.slab(9, WHITE, glow * 0.6, WHITE, 0.9 * widget.is_focused, pen=1.6)
            {"toggle": _toggle, "slider": _slider, "swatch": _swatch}[widget.kind](sheet, widget)
        case "chart" if widget.chart is not None:
            draw_chart(sheet, widget.chart)
        case "count" | "go":
            _medallion(sheet, widget)
        case "plate" if widget.plate is not None:
            draw_plate(sheet, widget.plate)
        case "slate":
            sheet.slab(10, _DARK, 0.8, _GOLD, 0.25)
        case "cell":
            readouts.draw_cell(sheet, widget, glow)
        case kind if kind in readouts.PAINTERS:
            readouts.PAINTERS[kind](sheet, widget)
        case "tile":
            _tile(sheet, widget)
        case "entry":
            _entry(sheet, widget, glow)
        case _:
            _words(sheet, widget)
    return sheet.picture.convert("RGBA")


def _words(sheet: Sheet, widget: Widget) -> None:
    text = widget.text
    match widget.kind:
        case "title":
            sheet.line(text, _GOLD, TITLE_SIZE, DISPLAY, left=0)
        case "heading":
            sheet.line(text, _GOLD, min(27, sheet.height * 0.6), DISPLAY)
        case "figure":
            size, ink = widget.amount or 15, rgb(widget.colors[0]) if widget.colors else _CREAM
            sheet.line(text, _MUTED, size, left=0)
            sheet.line(widget.detail, ink, size, STRONG, left=drawn_width(text, size) + 6)
        case "badge":
            ink = rgb(widget.colors[0])
            sheet.slab(min(sheet.height / 2, 14), _DARK, 0.9, ink, 0.55)
            size = widget.amount
            if widget.detail:
                x = size * 1.1 if text else sheet.width / 2
                sheet.icon(widget.detail, ink, x, sheet.height / 2, size * 1.3)
            left = size * 1.95 if widget.detail else None
            sheet.line(text, ink, size, STRONG, left=left, is_inked=ink == _CREAM)
        case "logged":
            rows = wrapped(text, widget.box[2] - 4, LOG_SIZE, round(widget.box[3] / LOG_LINE))
            for row, line in enumerate(rows):
                ink = _CREAM if widget.is_enabled else _MUTED
                sheet.line(line, ink, LOG_SIZE, left=0, y=(row + 0.5) * LOG_LINE)
        case "turn":
            sheet.slab(14, _GOLD, 1.0 if widget.amount else 0.0, _GOLD, 0.5)
            sheet.line(text, _DARK if widget.amount else _CREAM, 14, STRONG)
        case "label":
            sheet.line(text, _CREAM, _LABEL_SIZE, left=0)
        case "key":
            sheet.line(text, _GOLD, _LABEL_SIZE, STRONG, right=sheet.width)
        case "note":
            sheet.line(text, _MUTED, 14)
        case "paragraph":
            most = max(1, round(sheet.height / LINE))
            sheet.lines(wrapped(text, widget.box[2], BODY_SIZE, most), _CREAM, BODY_SIZE)


def _card(sheet: Sheet, widget: Widget, face: CardFace) -> None:
    box = sheet.inset(SHADOW)
    radius = CORNER_RADIUS * min(box[2:])
    if widget.is_focused or widget.amount:
        light = _SKY if widget.is_focused else _GOLD
        sheet.halo(box, radius, light, 0.8, SHADOW - 2)
        sheet.slab(radius + 3, light, box=sheet.inset(SHADOW - 3))
    else:
        sheet.halo((box[0], box[1] + 2, *box[2:]), radius, BLACK, 0.6, SHADOW - 2)
    sheet.print(box, radius, functools.partial(_draw_card, face))
    sheet.slab(radius, _DARK, 0.6 * (not widget.is_enabled), box=box)


def _draw_card(face: CardFace, size: tuple[int, int]) -> Image.Image:
    look = face.look
    if face.card is None:
        return draw_back(look.back, size, look.palette)
    parts = () if face.printed is None else (face.printed,)
    return draw_face(face.card, size, look.palette, look.printing, parts)


def _notice(sheet: Sheet, widget: Widget) -> None:
    (left, right), size = NOTICE_MARGINS[widget.kind], BODY_SIZE
    if widget.kind == "status":
        sheet.slab(10, _WELL, 0.5)
        size = STATUS_SIZE
    else:
        sheet.slab(12, _DARK, 1.0, _CORAL if widget.kind == "refusal" else _GOLD, 0.6)
    lines = wrapped(widget.text, widget.box[2] - left - right, size, int(widget.box[3] // LINE))
    if widget.kind == "refusal":
        sheet.icon("refusal", _CORAL, 25, sheet.height / 2, 19)
    sheet.lines(lines, _CREAM, size, left if widget.kind == "refusal" else None)


def _tool(sheet: Sheet, widget: Widget, glow: float) -> None:
    ink, gilt = (_CREAM, _GOLD) if widget.is_enabled else (_FAINT, _FAINT)
    is_back = widget.kind == "back"
    sheet.slab(
        9, WHITE, glow + 0.05 * is_back, _GOLD, 0.5 * is_back, box=sheet.inset(4 + 2 * is_back)
    )
    sheet.slab(9, WHITE, 0.0, WHITE, widget.is_focused, box=sheet.inset(3), pen=1.6)
    if widget.kind == "tall-tool":
        sheet.icon(widget.detail, gilt, sheet.width / 2, 23, 22)
        sheet.line(widget.text, ink, 13, y=46)
    elif sheet.width < sheet.height * 1.2:
        sheet.icon(widget.detail, gilt, sheet.width / 2, sheet.height / 2, 20)
    else:
        sheet.icon(widget.detail, gilt, 23 + 2 * is_back, sheet.height / 2, 18)
        sheet.line(widget.text, ink, 15, left=38 + 2 * is_back)


def _button(sheet: Sheet, widget: Widget, glow: float) -> None:
    ink = _CREAM if widget.is_enabled else _FAINT
    size = min(BODY_SIZE, max(14, widget.box[3] * 0.4))
    size = 14 if widget.kind.endswith("preset") else size
    is_gilt = widget.kind == "primary" and widget.is_enabled
    if is_gilt and widget.is_focused:
        # White alone would not show against gold.
        sheet.slab(9, _DARK)
        sheet.slab(6, _GOLD, box=sheet.inset(4))
    elif is_gilt:
        sheet.slab(9, _GOLD)
    elif widget.kind == "chosen-preset":
        sheet.slab(9, _RAISED, 0.96)
        sheet.slab(9, _GOLD, 0.16, _GOLD, 0.9)
    elif widget.kind == "selected":
        sheet.slab(9, _GOLD, 0.16, _GOLD, 0.9)
    else:
        sheet.slab(9, _RAISED, 0.96, WHITE, 0.16)
    sheet.slab(9, WHITE, glow * 1.5, WHITE, widget.is_focused, pen=2.2)
    if widget.kind == "stepper":
        sheet.icon(widget.detail, ink, sheet.width / 2, sheet.height / 2, 16)
    elif is_gilt:
        sheet.line(widget.text, _DARK, size, STRONG, room=sheet.width - 14)
    else:
        sheet.line(widget.text, ink, size)


def _medallion(sheet: Sheet, widget: Widget) -> None:
    shadow, is_go = sheet.width * 0.09, widget.kind == "go"
    box, radius = sheet.inset(shadow), sheet.width / 2 - shadow
    sheet.halo(box, radius, BLACK, 0.6, shadow)
    sheet.slab(radius, _GOLD if is_go else _DARK, 1.0, _GOLD, 0.45, box=box)
    if is_go:
        sheet.arc(radius * 0.86, radius * 0.025, _DARK)
    else:
        sheet.arc(radius * 0.86, radius * 0.06, _GROOVE)
        sheet.arc(radius * 0.86, radius * 0.06, _GOLD, widget.amount)
    size = round(radius * (0.78 if is_go else 1.15))
    sheet.line(widget.text, _DARK if is_go else _CREAM, size, DISPLAY if is_go else STRONG)


def _tile(sheet: Sheet, widget: Widget) -> None:
    sheet.slab(11, _RAISED, 0.96, WHITE, 0.16)
    sheet.slab(11, _GOLD, 0.13 * widget.is_focused, _GOLD, widget.is_focused, pen=2)
    sheet.line(widget.text, _GOLD, TITLE_SIZE, DISPLAY, left=16, y=24)
    for row, line in enumerate(wrapped(widget.detail, sheet.width - 56, 15, 2)):
        sheet.line(line, _MUTED if row else _CREAM, 15, left=16, y=51 + row * LINE)
    sheet.icon(
        "next", _GOLD if widget.is_focused else _FAINT, sheet.width - 24, sheet.height / 2, 20
    )


def _toggle(sheet: Sheet, widget: Widget) -> None:
    left, top = sheet.width - INDENT - 44, sheet.height / 2 - 12
    sheet.line(widget.text, _CREAM, _LABEL_SIZE, left=INDENT, room=left - INDENT - 6)
    sheet.slab(12, _GOLD if widget.amount else _GROOVE, box=(left, top, 44, 24))
    knob = left + 3 + 20 * widget.amount, top + 3, 18, 18
    sheet.slab(9, _DARK if widget.amount else _MUTED, box=knob)


def _slider(sheet: Sheet, widget: Widget) -> None:
    room = sheet.width - 2 * INDENT - drawn_width(widget.detail) - 8
    sheet.line(widget.text, _CREAM, _LABEL_SIZE, left=INDENT, y=15, room=room)
    sheet.line(widget.detail, _GOLD, _LABEL_SIZE, STRONG, right=sheet.width - INDENT, y=15)
    _track(sheet, widget, sheet.height - 16)


def _track(sheet: Sheet, widget: Widget, y: float) -> None:
    x = TRACK_END + (sheet.width - 2 * TRACK_END) * widget.amount
    length = sheet.width - 2 * INDENT
    if widget.colors:
        shades = [rgb(color) for color in widget.colors]
        sheet.slab(5, shades, 1.0, WHITE, 0.2, box=(INDENT, y - 5, length, 10))
    else:
        sheet.slab(2, _GROOVE, box=(INDENT, y - 2, length, 4))
        sheet.slab(2, _GOLD, box=(INDENT, y - 2, x - INDENT, 4))
    sheet.slab(10, _CREAM, 1.0, _DARK, 1.0, box=(x - 10, y - 10, 20, 20), pen=2)


def _swatch(sheet: Sheet, widget: Widget) -> None:
    chip = INDENT, sheet.height / 2 - 14, 34, 28
    sheet.slab(7, rgb(widget.colors[0]), 1.0, WHITE, 0.4, box=chip)
    sheet.line(widget.text, _CREAM, _LABEL_SIZE, left=INDENT + 42)


def _entry(sheet: Sheet, widget: Widget, glow: float) -> None:
    rim = 1.0 if widget.is_focused else 0.24 + glow * 2
    sheet.slab(9, _WELL, 1.0, WHITE, rim, pen=1.6 if widget.is_focused else 1)
    left, room = 10.0, sheet.width - 22
    if widget.colors:
        chip = sheet.width - 40, 6, 34, sheet.height - 12
        sheet.slab(5, rgb(widget.colors[0]), 1.0, WHITE, 0.4, box=chip)
        room -= 36
    if widget.caret is None:
        if widget.is_focused and widget.text:
            length = min(drawn_width(widget.text), room) + 6
            sheet.slab(3, _GOLD, 0.32, box=(left - 2, sheet.height / 2 - 11, length, 22))
        sheet.line(widget.text, _CREAM, BODY_SIZE, left=left, room=room)
        return
    # Long text slides left, to keep the caret in view.
    before = letters_within(widget.text[: widget.caret][::-1], room)
    text = widget.text[widget.caret - before :]
    text = text[: max(before, letters_within(text, room))]
    # Word by word, since a line is set with its spaces closed up.
    for word in re.finditer(r"\S+", text):
        sheet.line(word[0], _CREAM, BODY_SIZE, left=left + drawn_width(text[: word.start()]))
    caret = left + 1 + drawn_width(text[:before]), sheet.height / 2 - 10, 1.5, 20
    sheet.slab(0, _GOLD, box=caret)
