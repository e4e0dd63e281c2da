"""The front of any card."""

from collections.abc import Hashable

from PIL import Image, ImageDraw

from cardecs.art.colors import rgb, suit_ink
from cardecs.art.fonts import font
from cardecs.art.glyphs import stamp_suit
from cardecs.art.stock import draw_edge, edge_color
from cardecs.cards.card import Card
from cardecs.components.looks import Palette, Printing
from cardecs.geometry.faces import face_metrics


def draw_face(
    card: Card,
    size: tuple[int, int],
    palette: Palette,
    printing: Printing,
    components: tuple[object, ...] = (),
) -> Image.Image:
    """The card's face as opaque RGB, filling `size`."""
    width, height = size
    face = Image.new("RGB", size, rgb(palette.paper))
    metrics = face_metrics("mobile", height / width)
    index, big, ink = metrics.index, metrics.big_suit, suit_ink(card.suit, palette)
    rank = font("archivo", index.font_size * width, bold=True)
    x, y = (0.5 + index.left) * width, height / 2 + index.rank_y * width
    ImageDraw.Draw(face).text((x, y), card.rank.label, ink, rank, "lm")
    x += rank.getlength(card.rank.label) + (index.gap + index.suit_size / 2) * width
    stamp_suit(face, card.suit, ink, x, y, index.suit_size * width)
    stamp_suit(face, card.suit, ink, width / 2, height / 2 + big.y * width, big.size * width)
    draw_edge(face, edge_color(palette))
    return face


def printed_parts(components: tuple[object, ...]) -> Hashable:
    """What of a card's components shows on its face."""
    return None
