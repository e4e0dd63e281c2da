"""A panel of rows for an author to read. It is drawn apart from the widgets, which ask the rules
what to show, so that it still appears when the rules are failing.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from cardecs._util.text import printable
from cardecs.art.colors import WHITE, Rgb
from cardecs.art.metrics import BODY, STRONG, Style
from cardecs.protocol.messages import Row
from cardecs.render.meshes import Node, quad
from cardecs.render.textures import exact_texture_of
from cardecs.render.widgets.sheet import Sheet
from cardecs.stage.widgets.text import width_of, wrapped

GOLD = (0xE3, 0xC4, 0x89)
CORAL = (0xFF, 0x9B, 0x85)

_CREAM = (0xF1, 0xEC, 0xDF)
_MUTED = (0x9D, 0xB0, 0xA6)
_MINT = (0x8F, 0xDB, 0xA9)
_DARK = (0x0D, 0x16, 0x14)
_PADDING = 14
_SIZE = 15
_LINE = 20
_GAP = 9
_MOST_LINES_A_ROW = 10
_OVER_THE_WIDGETS = 10_000


class Words(NamedTuple):
    text: str
    left: float
    ink: Rgb = _CREAM
    style: Style = BODY
    size: float = _SIZE


class Block(NamedTuple):
    """A row as it is set: its lines, and whether a rule is drawn above it."""

    lines: tuple[tuple[Words, ...], ...]
    opens: bool = False

    @property
    def height(self) -> float:
        return len(self.lines) * _LINE + 2 + 2 * _GAP * self.opens


def blocks_of(rows: Sequence[Row], width: float, accent: Rgb) -> list[Block]:
    room = width - 2 * _PADDING
    terms = [width_of(row.term, _SIZE, STRONG) for row in rows if row.tone == "plain" and row.text]
    column = min(max(terms, default=0), room * 0.36) + 12
    return [_block(row, room, column, accent) for row in rows]


def in_pages(blocks: Sequence[Block], height: float) -> list[list[Block]]:
    pages: list[list[Block]] = [[]]
    for block in blocks:
        if pages[-1] and height_of([*pages[-1], block]) > height:
            pages.append([])
        pages[-1].append(block)
    return pages


def height_of(blocks: Sequence[Block]) -> float:
    first_rule = 2 * _GAP * blocks[0].opens
    return sum(block.height for block in blocks) - first_rule + 2 * _PADDING


def panel_node(
    blocks: Sequence[Block], corner: tuple[float, float], width: float, scale: float, accent: Rgb
) -> Node:
    size = max(1, round(width * scale)), math.ceil(height_of(blocks) * scale)
    sheet, y = Sheet(size, scale), float(_PADDING)
    sheet.slab(12, _DARK, 1.0, accent, 0.7)
    for index, block in enumerate(blocks):
        if block.opens and index:
            sheet.slab(0, WHITE, 0.14, box=(_PADDING, y + _GAP - 1, width - 2 * _PADDING, 1))
            y += 2 * _GAP
        for line in block.lines:
            for text, left, ink, style, points in line:
                x, room = _PADDING + left, width - 2 * _PADDING - left + 4
                sheet.line(text, ink, points, style, left=x, y=y + _LINE / 2, room=room)
            y += _LINE
        y += 2
    texture, extent = exact_texture_of(sheet.picture.convert("RGBA"))
    node = quad(*size, extent)
    node.set_texture(texture)
    left, top = (round(points * scale) for points in corner)
    node.set_pos(left + size[0] / 2, -top - size[1] / 2, 0)
    node.set_bin("fixed", _OVER_THE_WIDGETS + (accent == CORAL))
    return node


def _block(row: Row, room: float, column: float, accent: Rgb) -> Block:
    term, text = printable(row.term), printable(row.text)
    match row.tone:
        case "heading":
            lead, left = (Words(term, 0, accent, STRONG, 17),), width_of(term, 17, STRONG) + 10
            return Block(_after(lead, left, text, _MUTED, room, 0), opens=True)
        case "note":
            return Block(_lines(term, 0, _MUTED, room))
        case "allowed" | "refused":
            mark, ink = ("✓", _MINT) if row.tone == "allowed" else ("✗", CORAL)
            first, *rest = _lines(term, 20, ink, room)
            said, left = ((Words(mark, 0, ink), *first), *rest), width_of(term, _SIZE) + 30
            return Block(said[:-1] + _after(said[-1], left, text, _CREAM, room, 20))
    if not term:
        return Block(_lines(text, 0, _CREAM, room))
    lead = (Words(term, 0, _CREAM, STRONG),)
    if width_of(term, _SIZE, STRONG) > column - 8:
        return Block((lead, *_lines(text, column, _MUTED, room)))
    first, *rest = _lines(text, column, _CREAM, room) or ((),)
    return Block(((*lead, *first), *rest))


def _lines(text: str, left: float, ink: Rgb, room: float) -> tuple[tuple[Words, ...], ...]:
    lines = wrapped(text, max(room - left, _SIZE), _SIZE, _MOST_LINES_A_ROW)
    return tuple((Words(line, left, ink),) for line in lines)


def _after(
    lead: tuple[Words, ...], left: float, text: str, ink: Rgb, room: float, indent: float
) -> tuple[tuple[Words, ...], ...]:
    """On the same line if it fits, or else on the next."""
    if left + width_of(text, _SIZE) <= room:
        return ((*lead, Words(text, left, ink)),)
    return (lead, *_lines(text, indent, ink, room))
