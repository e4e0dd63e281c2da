"""Painting a row of a table of text, a cell of the button box, a saying and a peg board."""

import numpy as np
from PIL import Image, ImageDraw

from cardecs.art.colors import BLACK, WHITE, Rgb, rgb
from cardecs.art.metrics import BODY, STRONG
from cardecs.geometry.peg_track import Track
from cardecs.render.widgets.inks import CREAM, DARK, FAINT, GOLD, MUTED, RAISED, SKY
from cardecs.render.widgets.sheet import Sheet, drawn_width
from cardecs.stage.hud.button_box import CELL_SIZE
from cardecs.stage.widgets.model import NOTICE_MARGINS, TAIL, Widget
from cardecs.stage.widgets.text import BODY_SIZE, LINE, wrapped

_INKS = {"heading": MUTED, "detail": MUTED, "total": GOLD, "best": GOLD}
_WOOD = (0xC4, 0x93, 0x5A), (0xE2, 0xBE, 0x8A)
_BURNT = (0x4A, 0x2C, 0x12)
_FINENESS = 3


def draw_row(sheet: Sheet, widget: Widget) -> None:
    tone, size, y = widget.detail, widget.amount, sheet.height / 2
    if tone == "heading":
        sheet.slab(0, WHITE, 0.16, box=(4, sheet.height - 1, sheet.width - 8, 1))
    elif tone == "total":
        sheet.slab(0, GOLD, 0.5, box=(4, 3, sheet.width - 8, 1))
        y += 3
    size += {"heading": -1, "detail": -2, "total": 2}.get(tone, 0)
    ink, style = _INKS.get(tone, CREAM), BODY if tone in ("plain", "detail") else STRONG
    for column, (text, left, width, align) in enumerate(widget.cells):
        indent = 10 * (tone == "detail" and not column)
        room = width + 8 - indent
        spare = max(width - drawn_width(text, size, style), -8)
        sheet.line(text, ink, size, style, left=left + indent + spare * align - 1, y=y, room=room)


def draw_cell(sheet: Sheet, widget: Widget, glow: float) -> None:
    """Ivory, as the cards of a bidding box are, so that the suits keep their colours."""
    if not widget.is_enabled:
        sheet.slab(6, RAISED, 0.7)
    else:
        sheet.slab(6, CREAM)
        sheet.slab(6, GOLD, 1.0 if glow or widget.is_focused else 0.0)
    if widget.is_focused:
        sheet.slab(6, WHITE, 0.0, DARK, 1.0, pen=4.5)
        sheet.slab(6, WHITE, 0.0, SKY, 1.0, pen=2.5)
    is_a_symbol = len(widget.text) == 1 and not widget.text.isalnum()
    size = min(CELL_SIZE, sheet.height * 0.52) * (1.45 if is_a_symbol else 1)
    ink = DARK if widget.is_enabled else FAINT
    sheet.line(widget.text, ink, size, STRONG, room=sheet.width - 6, is_inked=widget.is_enabled)


def draw_legend(sheet: Sheet, widget: Widget) -> None:
    y = sheet.height / 2 + 2
    sheet.slab(5, rgb(widget.colors[0]), 1.0, WHITE, 0.7, box=(8, y - 5, 10, 10))
    figure = drawn_width(widget.detail, 15, STRONG)
    room = sheet.width - figure - 38
    sheet.line(widget.text, CREAM, 14, left=23, y=y, room=room)
    left = 30 + min(drawn_width(widget.text, 14), room)
    sheet.line(widget.detail, GOLD, 15, STRONG, left=left, y=y)


def draw_peg(sheet: Sheet, widget: Widget) -> None:
    """The front peg has a bright rim."""
    box, color = sheet.inset(3 if widget.amount else 4), rgb(widget.colors[0])
    left, top, side, _ = box
    sheet.halo((left + 0.5, top + 1, side, side), side / 2, BLACK, 0.8, 2.5)
    sheet.slab(side, color, 1.0, WHITE if widget.amount else DARK, 0.95, box=box, pen=1.4)
    glint = left + side * 0.26, top + side * 0.22, side * 0.28, side * 0.28
    sheet.slab(side, WHITE, 0.55, box=glint)


def draw_board(sheet: Sheet, widget: Widget) -> None:
    track, is_upright = Track(int(widget.amount), len(widget.colors)), sheet.height > sheet.width
    pitch = max(sheet.width, sheet.height) / track.size[0]

    def place(point: tuple[float, float]) -> tuple[float, float]:
        along, across = point[0] * pitch, point[1] * pitch
        return (across, sheet.height - along) if is_upright else (along, across)

    def paint(size: tuple[int, int]) -> Image.Image:
        picture = _planed(size, is_upright).resize((size[0] * _FINENESS, size[1] * _FINENESS))
        pen, unit = ImageDraw.Draw(picture, "RGBA"), size[0] * _FINENESS / sheet.width

        def dot(point: tuple[float, float], radius: float, ink: Rgb) -> None:
            x, y = place(point)
            pen.circle((x * unit, y * unit), radius * pitch * unit, ink)

        for lane, color in enumerate(widget.colors):
            wash = tuple(round(0.5 * a + 0.5 * b) for a, b in zip(rgb(color), CREAM, strict=True))
            line = track.lane_line(lane)
            points = [(x * unit, y * unit) for x, y in map(place, line)]
            pen.line(points, wash, round(pitch * unit), joint="curve")
            for end in (line[0], line[-1]):
                dot(end, 0.5, (wash[0], wash[1], wash[2]))
        dot(track.hole(track.holes, 0), 0.85, _BURNT)
        dot(track.hole(track.holes, 0), 0.72, GOLD)
        for lane in range(track.lanes):
            for number in range(-1, track.holes + 1):
                dot(track.hole(number, lane), 0.23, _BURNT)
        return picture.reduce(_FINENESS)

    sheet.print(sheet.inset(0), 1.6 * pitch, paint)
    sheet.slab(1.6 * pitch, WHITE, 0.0, _BURNT, 0.9, pen=2)
    for number in range(10, track.holes - 1, 10):
        holes = [track.hole(number, lane) for lane in range(track.lanes)]
        beside = 1.15 if number < 100 else 1.35
        x, y = place((holes[0][0], max(across for _, across in holes) + beside))
        text, size = str(number), min(pitch * 0.95, 10)
        left = x - drawn_width(text, size, STRONG) / 2 - 1
        sheet.line(text, _BURNT, size, STRONG, left=left, y=y, room=40)


def _planed(size: tuple[int, int], is_upright: bool) -> Image.Image:
    """Maple, with its grain along the board."""
    along, across = (np.linspace(0, 1, n) for n in (size[::-1] if is_upright else size))
    rings = across[:, None] + 0.02 * np.sin(along * 7 + across[:, None] * 5)
    grain = np.interp(rings, np.linspace(0, 1, 4), [0.2, 0.9, 0.5, 0.8])
    grain += 0.16 * np.sin(rings * 90) * np.sin(rings * 37)
    dark, light = np.array(_WOOD[0]), np.array(_WOOD[-1])
    pixels = (dark + (light - dark) * grain[..., None]).astype(np.uint8)
    return Image.fromarray(pixels.transpose(1, 0, 2) if is_upright else pixels)


def draw_bubble(sheet: Sheet, widget: Widget) -> None:
    """By a plate it is ivory, with a tail towards it. The table's own is dark."""
    box, side, margins = sheet.inset(TAIL), widget.detail, sum(NOTICE_MARGINS["bubble"])
    sheet.halo((box[0], box[1] + 1.5, *box[2:]), 12, BLACK, 0.55, TAIL - 2)
    sheet.slab(12, CREAM if side else DARK, 1.0, GOLD, 0.8 * (not side), box=box)
    if side:
        is_beside = side in ("left", "right")
        length, depth = (sheet.height, sheet.width) if is_beside else (sheet.width, sheet.height)
        along = max(TAIL + 15, min(widget.amount, length - TAIL - 15))
        tip, base = (depth, depth - TAIL - 3) if side in ("above", "left") else (0, TAIL + 3)
        corners = [(along - 8, base), (along, tip), (along + 8, base)]
        sheet.polygon([(b, a) if is_beside else (a, b) for a, b in corners], CREAM)
    lines = wrapped(widget.text, widget.box[2] - margins, BODY_SIZE, int(box[3] // LINE))
    sheet.lines(lines, DARK if side else CREAM, BODY_SIZE)


PAINTERS = {
    "row": draw_row,
    "legend": draw_legend,
    "peg": draw_peg,
    "board": draw_board,
    "bubble": draw_bubble,
}
