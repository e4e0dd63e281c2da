"""The face of a card that is not a playing card: title, cost, art, rules text and stats."""

import re
from dataclasses import dataclass

from PIL import Image

from cardecs.art.colors import BLACK, WHITE, Rgb, contrast, is_dark, legible_on, mix, rgb, suit_ink
from cardecs.art.glyphs import stamp_suit
from cardecs.art.lettering import stamp_line, stamp_paragraphs, style_for, text_width
from cardecs.art.metrics import Style
from cardecs.art.pictures import illustration, picture_file
from cardecs.art.stock import Box, fill_rounded
from cardecs.cards.card import Card
from cardecs.components.looks import Palette
from cardecs.components.templates import Stat, Template
from cardecs.geometry.shapes import CORNER_RADIUS

_TITLE = Style("cinzel")
_NUMBER = Style("archivo")
_LABEL = Style("jost")
_RULES = Style("jost", weight=460)
_RAISED: Rgb = (16, 112, 52)
_LOWERED: Rgb = (196, 24, 40)

# Lengths are fractions of the card's width, or of less on a squat card.
_MARGIN = 0.03
_FRAME = 0.025
_HEADER = 0.2
_KIND = 0.095
_FOOTER = 0.19
_RULES_SIZE = 0.092
_STATS_A_ROW = 3
_SMALLEST_COST = 0.7


@dataclass(frozen=True, slots=True)
class _Press:
    """The face being printed, with the measures and inks that all its parts share."""

    face: Image.Image
    unit: float
    paper: Rgb
    frame: Rgb

    def pixels(self, length: float) -> int:
        return max(1, round(length * self.unit))

    def inset(self, box: Box, across: float, down: float | None = None) -> Box:
        x, y = self.pixels(across), self.pixels(across if down is None else down)
        return box[0] + x, box[1] + y, box[2] - x, box[3] - y


def print_template(face: Image.Image, card: Card, template: Template, palette: Palette) -> None:
    """Print a template whose placeholders have been filled."""
    own_color = suit_ink(card.suit, palette) if card.suit.name else rgb(palette.court_ink)
    frame = rgb(template.color) if template.color else own_color
    press = _Press(face, min(face.width, face.height / 1.25), rgb(palette.paper), frame)
    outer = press.inset((0, 0, *face.size), _MARGIN)
    fill_rounded(face, frame, outer, max(CORNER_RADIUS * min(face.size) - _MARGIN * press.unit, 1))

    left, _, right, bottom = press.inset(outer, _FRAME)
    top = outer[1] + press.pixels(_HEADER)
    rows = -(-len(template.stats) // _STATS_A_ROW)
    floor = outer[3] - rows * press.pixels(_FOOTER) if rows else bottom
    title = template.title or card.title or card.spoken.capitalize()
    corner = template.cost or template.rank or rank_label(card)
    _print_header(press, (left, outer[1], right, top), title, corner, rgb(palette.court_gold))
    window = _print_body(press, (left, top, right, floor), card, template, title, own_color)
    _print_tags(press, window, template.tags, rgb(palette.court_gold))
    for row in range(rows):
        count = len(template.stats)
        stats = template.stats[row * count // rows : (row + 1) * count // rows]
        above = floor + row * press.pixels(_FOOTER)
        _print_stats(press, (left, above, right, above + press.pixels(_FOOTER)), stats)


def rank_label(card: Card) -> str:
    """Only a suit makes 1 an ace and 11 a jack."""
    return str(card.rank.value) if card.rank and not card.suit.name else card.rank.label


def _print_header(press: _Press, box: Box, title: str, cost: str, gold: Rgb) -> None:
    left, top, right, bottom = box
    if cost:
        # The cost is at the left, where a fanned hand still shows it.
        margin = press.pixels(0.016)
        side = bottom - top - 2 * margin
        size = 0.135 * press.unit
        # A long cost stretches its coin, and does not shrink past reading.
        wanted = text_width(cost, _NUMBER) * size * _SMALLEST_COST + 0.3 * side
        length = round(min(max(side, wanted), 0.45 * (right - left)))
        coin = (left, top + margin, left + length, bottom - margin)
        fill_rounded(press.face, legible_on(press.frame), coin, side / 2)
        fill_rounded(press.face, gold, press.inset(coin, 0.009), side / 2)
        room = length - 0.3 * side
        stamp_line(press.face, cost, _NUMBER, legible_on(gold), _centre(coin), size, room=room)
        left += length
    plate = press.inset((left, top, right, bottom), 0.02, 0.008)
    room, size, ink = plate[2] - plate[0], 0.105 * press.unit, legible_on(press.frame)
    style = style_for(title, _TITLE)
    if text_width(title, style) * size * 0.72 <= room or " " not in title:
        x, y = _centre(plate)
        if cost:
            x = plate[0] + min(text_width(title, style) * size, room) / 2
        stamp_line(press.face, title, style, ink, (x, y), size, room=room)
    else:
        stamp_paragraphs(press.face, title, style, ink, plate, size * 0.72)


def _print_body(
    press: _Press, box: Box, card: Card, template: Template, title: str, suit_color: Rgb
) -> Box:
    """Print the art, the kind and the rules, and return where the art went."""
    left, top, right, bottom = box
    has_text = bool(template.text.strip())
    has_window = bool(template.art or card.suit.name or template.tags or not has_text)
    rules_size = _RULES_SIZE * template.text_size * press.unit
    strip = press.pixels(_KIND) if template.kind else 0
    if has_window and has_text:
        strip = strip or press.pixels(_FRAME)
        # Long rules take room from the art before they give up any size.
        wanted = text_width(template.text, _RULES) * rules_size**2 * 1.7
        room = bottom - top - strip
        split = top + round(
            room * (1 - min(0.68, max(0.44, wanted / max(1, (right - left) * room))))
        )
    else:
        split = bottom - strip if has_window else top
    if has_window:
        _print_window(press, (left, top, right, split), card, template, title, suit_color)
    if template.kind:
        line, ink = (left, split, right, split + strip), legible_on(press.frame)
        size, length = 0.062 * press.unit, (right - left) * 0.94
        style = style_for(template.kind, _LABEL)
        stamp_line(press.face, template.kind, style, ink, _centre(line), size, room=length)
    if has_text:
        panel = (left, split + strip, right, bottom)
        fill_rounded(press.face, press.paper, panel, 0.04 * press.unit)
        area, ink = press.inset(panel, 0.03, 0.015), legible_on(press.paper)
        style = style_for(template.text, _RULES)
        stamp_paragraphs(press.face, template.text, style, ink, area, rules_size)
    return left, top, right, split


def _print_window(
    press: _Press, box: Box, card: Card, template: Template, title: str, suit_color: Rgb
) -> None:
    width, height = max(1, box[2] - box[0]), max(1, box[3] - box[1])
    # Emblems are mostly drawn dark, so their ground is pale on any stock.
    is_emblem_on_dark = template.art and is_dark(press.paper)
    ground = mix(WHITE if is_emblem_on_dark else press.paper, press.frame, 0.16)
    window = Image.new("RGB", (width, height), ground)
    if template.art:
        art = illustration(picture_file(template.art), window.size)
        window.paste(art, mask=art)
    elif card.suit.name:
        stamp_suit(window, card.suit, suit_color, (width / 2, height / 2), 0.7 * min(window.size))
    elif not template.text.strip():
        ink = press.frame if contrast(press.frame, ground) > 3 else legible_on(ground)
        area = press.inset((0, 0, width, height), 0.05)
        size = press.unit * (0.5 if len(title) < 4 else 0.2)
        stamp_paragraphs(window, title, style_for(title, _TITLE), ink, area, size)
    fill_rounded(press.face, window, box, 0.04 * press.unit)


def _print_tags(press: _Press, box: Box, tags: tuple[str, ...], gold: Rgb) -> None:
    """Ribbons run across the top of the art, and shrink together until all are in two rows."""
    left, top, right, bottom = press.inset(box, 0.02)
    if not tags or right <= left or bottom <= top:
        return
    rows = [tags] if len(tags) < 3 else [tags[: len(tags) // 2], tags[len(tags) // 2 :]]
    lengths = {tag: min(text_width(tag, _LABEL), 12) + 1.1 for tag in tags}
    longest_row = max(sum(lengths[tag] + 0.2 for tag in row) for row in rows)
    size = min(0.125 * press.unit, (right - left) / longest_row, (bottom - top) / 1.7 / len(rows))
    for number, row in enumerate(rows):
        x, y = float(left), top + round(number * size * 1.7)
        for tag in row:
            ribbon = (round(x), y, round(x + lengths[tag] * size), y + round(size * 1.5))
            fill_rounded(press.face, mix(gold, BLACK, 0.85), ribbon, size)
            ink = mix(gold, WHITE, 0.5)
            stamp_line(press.face, tag, _LABEL, ink, _centre(ribbon), size, room=12 * size)
            x += (lengths[tag] + 0.2) * size


def _print_stats(press: _Press, box: Box, stats: tuple[Stat, ...]) -> None:
    left, top, right, bottom = box
    gap = press.pixels(0.02)
    wanted = [
        max(
            0.24,
            0.13 + 0.135 * text_width(stat.value, _NUMBER) + 0.06 * text_width(stat.label, _LABEL),
        )
        * press.unit
        for stat in stats
    ]
    scale = min(1.0, (right - left - gap * (len(stats) - 1)) / sum(wanted))
    spare = right - left - sum(wanted) * scale
    # Even a lone stat is at the left, where a fanned hand still shows it.
    x = float(left)
    for stat, width in zip(stats, wanted, strict=True):
        _print_stat(press, (round(x), top + gap, round(x + width * scale), bottom - gap), stat)
        x += width * scale + spare / max(1, len(stats) - 1)


def _print_stat(press: _Press, badge: Box, stat: Stat) -> None:
    left, top, right, bottom = badge
    ground = rgb(stat.color) if stat.color else mix(press.frame, WHITE, 0.94)
    ink = legible_on(ground)
    if stat.usual is not None and re.fullmatch(r"[-+]?\d{1,9}", stat.value):
        change = int(stat.value) - stat.usual
        if change:
            ground = _RAISED if change > 0 else _LOWERED
            ink = WHITE
    radius = 0.05 * press.unit
    fill_rounded(press.face, legible_on(press.frame), badge, radius)
    fill_rounded(press.face, ground, press.inset(badge, 0.008), radius - 0.008 * press.unit)

    room, middle = right - left - 0.06 * press.unit, (top + bottom) / 2
    size, label_size = 0.135 * press.unit, 0.06 * press.unit
    number = min(text_width(stat.value, _NUMBER) * size, room * (0.55 if stat.label else 1))
    gap = 0.025 * press.unit if stat.label else 0
    label = max(0, min(text_width(stat.label, _LABEL) * label_size, room - number - gap))
    x = (left + right - number - gap - label) / 2
    stamp_line(press.face, stat.value, _NUMBER, ink, (x + number / 2, middle), size, room=number)
    centre = (x + number + gap + label / 2, middle)
    stamp_line(press.face, stat.label, _LABEL, ink, centre, label_size, room=label)


def _centre(box: Box) -> tuple[float, float]:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
