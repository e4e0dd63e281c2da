"""Drawing a widget with Pillow, at the very pixels it will cover."""

import math

import numpy as np
from PIL import Image

from cardecs.art.colors import Rgb
from cardecs.art.lettering import Style, stamp_line, stamp_paragraphs, text_width
from cardecs.stage.icons import icon
from cardecs.stage.widgets import Widget

BODY_SIZE = 16
LINE = 1.3
GOLD = (0xE3, 0xC4, 0x89)
_CREAM = (0xF1, 0xEC, 0xDF)
_MUTED = (0x9D, 0xB0, 0xA6)
_FAINT = (0x55, 0x61, 0x5C)
_DARK = (0x0D, 0x16, 0x14)
_CORAL = (0xFF, 0x9B, 0x85)
_WHITE = (255, 255, 255)
_BODY = Style("jost", 450)
_STRONG = Style("jost", 600)
_DISPLAY = Style("cinzel")

TINTS = {"bar": (0.035, 0.043, 0.043, 0.94), "scrim": (0.0, 0.02, 0.01, 0.55)}
"""The kinds that are only a wash of colour, and need no picture."""


def body_width(text: str) -> float:
    return text_width(text, _BODY) * BODY_SIZE


def line_count(text: str, width: float) -> int:
    """About how many lines a paragraph wraps to. If it is more, the type shrinks a little."""
    lengths = (body_width(line) for line in text.splitlines())
    return sum(1 if length < width - 8 else math.ceil(length / (width * 0.9)) for length in lengths)


def draw_widget(widget: Widget, size: tuple[int, int], scale: float) -> Image.Image:
    sheet = _Sheet(size, scale)
    width, height = sheet.width, sheet.height
    ink = _CREAM if widget.is_enabled else _FAINT
    glow = 0.09 * (widget.is_hovered and widget.is_enabled)
    match widget.kind:
        case "panel":
            sheet.slab(14, _DARK, 1.0, GOLD, 0.45)
        case "toast" | "refusal":
            is_refusal = widget.kind == "refusal"
            sheet.slab(12, _DARK, 0.96, _CORAL if is_refusal else GOLD, 0.6)
            if is_refusal:
                sheet.icon("refusal", _CORAL, 25, height / 2, 19)
            sheet.paragraph(widget.text, _CREAM, 40 if is_refusal else 14, width - 14, 6)
        case "tool":
            sheet.slab(9, _WHITE, glow, inset=5)
            sheet.icon(widget.detail, GOLD if widget.is_enabled else _FAINT, 23, height / 2, 18)
            sheet.line(widget.text, _BODY, ink, 15, left=38)
        case "tall-tool":
            sheet.slab(9, _WHITE, glow, inset=3)
            sheet.icon(widget.detail, GOLD if widget.is_enabled else _FAINT, width / 2, 23, 22)
            sheet.line(widget.text, _BODY, ink, 13, y=46)
        case "button" | "primary" | "selected":
            _draw_button(sheet, widget, glow)
        case "title":
            sheet.line(widget.text, _DISPLAY, GOLD, 21, left=0)
        case "heading":
            sheet.line(widget.text, _DISPLAY, GOLD, 27)
        case "figure":
            sheet.line(widget.text, _BODY, _MUTED, 15, left=0)
            sheet.line(widget.detail, _STRONG, _CREAM, 15, left=body_width(widget.text) + 4)
        case "label":
            sheet.line(widget.text, _BODY, _CREAM, min(BODY_SIZE, height * 0.7), left=0)
        case "key":
            sheet.line(widget.text, _STRONG, GOLD, min(15, height * 0.66), right=width)
        case "paragraph":
            sheet.paragraph(widget.text, _CREAM, 0, width, 0)
    return sheet.picture.convert("RGBA")


def _draw_button(sheet: "_Sheet", widget: Widget, glow: float) -> None:
    if widget.kind == "primary" and widget.is_enabled:
        sheet.slab(9, GOLD, 1.0)
        ink = _DARK
    elif widget.kind == "selected":
        sheet.slab(9, GOLD, 0.16, GOLD, 0.9)
        ink = _CREAM
    else:
        sheet.slab(9, (0x1B, 0x29, 0x25), 0.96, _WHITE, 0.16)
        ink = _CREAM if widget.is_enabled else _FAINT
    sheet.slab(9, _WHITE, glow * 1.5)
    if widget.is_focused:
        sheet.slab(9, _WHITE, 0, _WHITE, 1.0, pen=2.2)
    if widget.detail:
        sheet.icon(widget.detail, ink, sheet.width / 2, sheet.height / 2, 18)
    sheet.line(widget.text, _STRONG if widget.kind == "primary" else _BODY, ink, BODY_SIZE)


class _Sheet:
    """A clear picture to draw on in points. Its alpha is premultiplied, so pastes lie over."""

    def __init__(self, size: tuple[int, int], scale: float) -> None:
        self.picture = Image.new("RGBa", size)
        self.width, self.height = size[0] / scale, size[1] / scale
        self._scale = scale

    def slab(
        self,
        radius: float,
        fill: Rgb,
        opacity: float,
        rim: Rgb = _WHITE,
        rim_opacity: float = 0.0,
        *,
        inset: float = 0.0,
        pen: float = 1.0,
    ) -> None:
        if not (opacity or rim_opacity):
            return
        corner = radius * self._scale
        x, y = (
            np.maximum(
                abs(np.arange(side) + 0.5 - side / 2)
                - side / 2
                + corner
                + round(inset * self._scale),
                0,
            )
            for side in self.picture.size
        )
        inside = corner - np.hypot(x[None, :], y[:, None])
        whole = np.clip(inside + 0.5, 0, 1)
        border = whole - np.clip(inside + 0.5 - max(1, round(pen * self._scale)), 0, 1)
        for color, coverage in ((fill, whole * opacity), (rim, border * rim_opacity)):
            self.picture.paste(
                (*color, 255), mask=Image.fromarray((coverage * 255).astype(np.uint8))
            )

    def icon(self, name: str, ink: Rgb, x: float, y: float, size: float) -> None:
        side = max(1, round(size * self._scale))
        corner = round(x * self._scale - side / 2), round(y * self._scale - side / 2)
        self.picture.paste((*ink, 255), corner, icon(name, side))

    def line(
        self,
        text: str,
        style: Style,
        ink: Rgb,
        size: float,
        *,
        left: float | None = None,
        right: float | None = None,
        y: float | None = None,
    ) -> None:
        room = self.width - (left or 0) - (8 if left is right is None else 2)
        length = min(text_width(text, style) * size, room)
        x = self.width / 2
        if left is not None:
            x = left + 1 + length / 2
        elif right is not None:
            x = right - 1 - length / 2
        scale = self._scale
        middle = (self.height / 2 if y is None else y) * scale
        # A baseline on a whole pixel keeps small type sharp.
        half_cap = 0.35 * size * scale
        centre = x * scale, round(middle + half_cap) - half_cap
        stamp_line(self.picture, text, style, ink, centre, size * scale, room=room * scale)

    def paragraph(self, text: str, ink: Rgb, left: float, right: float, margin: float) -> None:
        x0, y0, x1, y1 = (
            round(v * self._scale) for v in (left, margin, right, self.height - margin)
        )
        stamp_paragraphs(self.picture, text, _BODY, ink, (x0, y0, x1, y1), BODY_SIZE * self._scale)
