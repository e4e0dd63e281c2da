"""Painting a seat's plate: wide, with its portrait at the left, or narrow, with it on top."""

import functools

from cardecs.art.colors import BLACK, WHITE, mix, rgb
from cardecs.art.metrics import STRONG
from cardecs.art.portraits import portrait
from cardecs.components.readouts import Figure
from cardecs.render.widgets.sheet import Sheet, drawn_width
from cardecs.stage.widgets.model import Box
from cardecs.stage.widgets.plates import (
    FIGURE_GAP,
    FIGURE_LINE,
    FIGURE_SIZE,
    GLOW,
    NamePlate,
    figure_width,
    narrow_height,
    narrow_rows,
    row_width,
)

_GOLD = (0xE3, 0xC4, 0x89)
_LIGHT = (0xFF, 0xD9, 0x7A)
_CREAM = (0xF1, 0xEC, 0xDF)
_MUTED = (0xA9, 0xBA, 0xB1)
_DARK = (0x0D, 0x16, 0x14)
_NARROW_PORTRAIT = 46
_BUTTON = 21
_SMALLEST_FIGURES = 0.78


def draw_plate(sheet: Sheet, plate: NamePlate) -> None:
    left, top, width, height = sheet.inset(GLOW)
    if width > height * 2:
        _wide(sheet, plate, (left, top, width, height))
    else:
        _narrow(sheet, plate, (left, top, width, height))


def _wide(sheet: Sheet, plate: NamePlate, box: Box) -> None:
    left, top, width, side = box
    _backing(sheet, plate, (left + side / 2, top + 4, width - side / 2, side - 8), box[:2], side)
    x, right = left + side + 7, left + width - 10
    y = top + (18.5 if plate.figures else side / 2)
    score = drawn_width(plate.score, 18, STRONG)
    sheet.line(plate.name, _CREAM, 16, STRONG, left=x, y=y, room=right - x - score - 6)
    sheet.line(plate.score, _GOLD, 18, STRONG, right=right, y=y)
    _figures(sheet, plate.figures, x, top + 37, right - x)
    if plate.is_dealer:
        _dealers_button(sheet, left - 4, top + side - _BUTTON + 3)


def _narrow(sheet: Sheet, plate: NamePlate, box: Box) -> None:
    (left, top, width, _), side = box, _NARROW_PORTRAIT
    rows, corner = narrow_rows(plate.figures), (left + (width - side) / 2, top)
    slab = left, top + side - 10, width, narrow_height(len(rows)) - side + 12
    _backing(sheet, plate, slab, corner, side)
    y, score = top + side + 9, drawn_width(plate.score, 16, STRONG)
    if plate.score:
        sheet.line(plate.name, _CREAM, 15, STRONG, left=left + 7, y=y, room=width - score - 20)
        sheet.line(plate.score, _GOLD, 16, STRONG, right=left + width - 7, y=y)
    else:
        sheet.line(plate.name, _CREAM, 15, STRONG, y=y, room=width - 12)
    for depth, row in enumerate(rows, 1):
        x = left + max(5, (width - row_width(row)) / 2)
        _figures(sheet, row, x, y + depth * FIGURE_LINE, width - 10)
    if plate.is_dealer:
        _dealers_button(sheet, corner[0] - _BUTTON + 6, top + side - _BUTTON - 8)


def _backing(sheet: Sheet, plate: NamePlate, slab: Box, at: tuple[float, ...], side: float) -> None:
    """The slab and the portrait, which glow together."""
    is_lit, ring = plate.is_lit or plate.has_won, (at[0], at[1], side, side)
    team = rgb(plate.color) if plate.color else None
    for box, radius in ((slab, 11), (ring, side / 2)):
        sheet.halo(box, radius, _LIGHT if is_lit else BLACK, 0.85 if is_lit else 0.35, GLOW)
    fill = _DARK if team is None else mix(_DARK, team, 0.13)
    rim = _LIGHT if is_lit else team or WHITE
    sheet.slab(
        11, fill, 1.0, rim, 1.0 if is_lit else 0.5 if team else 0.2, box=slab, pen=1 + is_lit
    )
    sheet.slab(side / 2, team or (_LIGHT if is_lit else mix(_GOLD, _DARK, 0.35)), box=ring)
    sheet.slab(side / 2, _DARK, box=(at[0] + 2.5, at[1] + 2.5, side - 5, side - 5))
    inner = at[0] + 3.5, at[1] + 3.5, side - 7, side - 7
    sheet.print(inner, side / 2 - 3.5, functools.partial(portrait, plate.portrait))


def _figures(sheet: Sheet, figures: tuple[Figure, ...], x: float, y: float, room: float) -> None:
    """They shrink together, and then the last are cut short."""
    shrinking = max(_SMALLEST_FIGURES, min(1.0, room / max(row_width(figures), 1)))
    size, end = FIGURE_SIZE * shrinking, x + room + 2
    for figure in figures:
        value = drawn_width(figure.value, size, STRONG)
        width = min(figure_width(figure) * shrinking, end - x)
        if width < size / 3:
            break
        if width - value > size:
            sheet.line(figure.name, _MUTED, size, left=x, y=y, room=width - value)
        ink = rgb(figure.color)
        sheet.line(figure.value, ink, size, STRONG, right=x + width + 2, y=y, room=width + 2)
        x += width + FIGURE_GAP * shrinking


def _dealers_button(sheet: Sheet, left: float, top: float) -> None:
    sheet.slab(_BUTTON / 2, _CREAM, 1.0, _DARK, 1.0, box=(left, top, _BUTTON, _BUTTON), pen=1.4)
    x = left + (_BUTTON - drawn_width("D", 13, STRONG)) / 2 - 0.5
    sheet.line("D", _DARK, 13, STRONG, left=x, y=top + _BUTTON / 2)
