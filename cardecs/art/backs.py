"""The back of any card, and the colours that tell seats apart."""

from PIL import Image

from cardecs.art.back_designs import ENGRAVERS
from cardecs.art.cache import mask_cache
from cardecs.art.colors import rgb
from cardecs.art.engraving import Engraving
from cardecs.art.stock import draw_edge, edge_color
from cardecs.components.looks import Back, Palette

DESIGNS = ("classic", "press", "antique", "millionaire", "matrix", "neon")
BACK_COLORS = {
    "petrol": "#2a5866",
    "oxblood": "#7a2e35",
    "moss": "#4f6b38",
    "plum": "#5e3a5c",
    "navy": "#1f3a5f",
    "tobacco": "#6b4a2a",
    "phosphor": "#0a1410",
    "ultraviolet": "#1b0a2b",
}
_SEAT_COLORS = ("petrol", "oxblood", "moss", "plum")


def seat_color(seat: int) -> str:
    """The back colour of a seat's own deck. Seats past the fourth share plum."""
    return BACK_COLORS[_SEAT_COLORS[seat if 0 <= seat < len(_SEAT_COLORS) else -1]]


def draw_back(back: Back, size: tuple[int, int], palette: Palette) -> Image.Image:
    """The back as opaque RGB, filling `size`."""
    card = Image.new("RGB", size, rgb(back.color))
    card.paste((250, 244, 232), mask=_engraved("press", size))
    draw_edge(card, edge_color(palette))
    return card


@mask_cache
def _engraved(design: str, size: tuple[int, int]) -> Image.Image:
    plate = Engraving(size)
    ENGRAVERS[design](plate)
    return plate.picture()
