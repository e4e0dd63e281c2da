"""The shapes of the suits, as ink coverage."""

from PIL import Image

from cardecs.art.cache import mask_cache
from cardecs.art.outlines import Plate, symmetric
from cardecs.cards.card import Suit

_STEM = "C 3.4,31 7.5,40 16.5,44.4 L 16.5,46.5 L 0,46.5"
SUIT_OUTLINES = {
    "spades": symmetric(
        "M 0,-47.5 C 6,-36.5 15.5,-27.5 25,-19 C 34,-11 41.5,-2.5 41.5,8.5"
        "C 41.5,20.5 33,28.5 22.5,28.5 C 14,28.5 7,24.5 3,17.5" + _STEM
    ),
    "hearts": symmetric(
        "M 0,-26 C 3,-38 11.5,-45 22,-45 C 34.5,-45 43.5,-35.5 43.5,-22"
        "C 43.5,-9 36,1 26.5,12 C 17,23 6.5,34 0,47"
    ),
    "diamonds": symmetric("M 0,-48 Q 16.5,-22 37.5,0 Q 16.5,22 0,48"),
    "clubs": symmetric(
        "M 0,-47 C 11.8,-47 20.5,-38.3 20.5,-27 C 20.5,-19 16.5,-13.5 10,-6.5"
        "C 15,-10.5 19.5,-12.5 25,-12.5 C 36.5,-12.5 44.5,-3.5 44.5,8"
        "C 44.5,19.8 35.8,28.5 24.5,28.5 C 15,28.5 7.5,24 3,16" + _STEM
    ),
}
"""Each within a square of side 100 about the origin."""

_FINENESS = 4


def suit_mask(suit: Suit, size: int) -> Image.Image:
    """The suit's glyph in a square of `size` pixels: 255 is ink. Do not draw on it."""
    return _mask(suit.name, size, 0, 0, size * _FINENESS)


def stamp_suit(
    card: Image.Image,
    suit: Suit,
    ink: tuple[int, int, int],
    x: float,
    y: float,
    size: float,
    *,
    upside_down: bool = False,
) -> None:
    """Print the glyph centred on x, y, to a quarter of a pixel, so small cards stay symmetric."""
    fine = max(2, 2 * round(size * _FINENESS / 2))
    left, across = divmod(round(x * _FINENESS) - fine // 2, _FINENESS)
    top, down = divmod(round(y * _FINENESS) - fine // 2, _FINENESS)
    side = fine // _FINENESS + 2
    card.paste(ink, (left, top), _mask(suit.name, side, across, down, fine, upside_down))


@mask_cache
def _mask(
    name: str, side: int, across: int, down: int, fine: int, upside_down: bool = False
) -> Image.Image:
    glyph = _glyph(name, fine)
    sheet = Image.new("L", (side * _FINENESS,) * 2)
    sheet.paste(glyph.rotate(180) if upside_down else glyph, (across, down))
    return sheet.reduce(_FINENESS)


def _glyph(name: str, side: int) -> Image.Image:
    plate = Plate((side, side), side / 100, fineness=2 if side < 256 else 1)
    plate.fill(SUIT_OUTLINES.get(name, SUIT_OUTLINES["diamonds"]))
    return plate.picture()
