"""The piece of card itself: its size in pixels, the hairline round it, and rounded panels."""

import math

import numpy as np
from PIL import Image

from cardecs.art.cache import MASKS, kept_in
from cardecs.art.colors import BLACK, Rgb, is_dark, mix, rgb
from cardecs.components.looks import Palette
from cardecs.errors import InputError
from cardecs.geometry.shapes import CORNER_RADIUS

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""

LONGEST_SIDE = 4800


def require_pixels(size: tuple[int, int]) -> None:
    if not all(1 <= side <= LONGEST_SIDE for side in size):
        raise InputError(
            f"A card cannot be drawn {size[0]} by {size[1]} pixels. "
            f"Keep each side from 1 to {LONGEST_SIDE}."
        )


def edge_color(palette: Palette) -> Rgb:
    """A shade of the stock. Dark stock gets a lighter line, or a fan would be one black shape."""
    paper = rgb(palette.paper)
    return (
        mix(paper, rgb(palette.black_suits), 0.55) if is_dark(paper) else mix(BLACK, paper, 0.846)
    )


def draw_edge(card: Image.Image, color: Rgb) -> None:
    """Draw the hairline, and fill the corners beyond it so that filtering finds no other colour."""
    width, height = card.size
    line = max(1, round(min(width, height) / 130))
    for side in (
        (0, 0, width, line),
        (0, height - line, width, height),
        (0, 0, line, height),
        (width - line, 0, width, height),
    ):
        card.paste(color, side)
    _cover_corners(card, color, _corner(CORNER_RADIUS * min(width, height), line))


def fill_rounded(card: Image.Image, ink: Rgb | Image.Image, box: Box, radius: float) -> None:
    """Print a rounded rectangle of one colour, or of a picture that is the size of `box`."""
    left, top, right, bottom = box
    if right > left and bottom > top:
        card.paste(ink, box, _rounded(right - left, bottom - top, radius))


@kept_in(MASKS)
def _rounded(width: int, height: int, radius: float) -> Image.Image:
    mask = Image.new("L", (width, height), 255)
    _cover_corners(mask, 0, _corner(max(0.5, min(radius, width / 2, height / 2)), 0))
    return mask


def _cover_corners(picture: Image.Image, ink: Rgb | int, corner: Image.Image) -> None:
    right, bottom = picture.width - corner.width, picture.height - corner.height
    for place in ((0, 0), (0, bottom), (right, bottom), (right, 0)):
        picture.paste(ink, place, corner)
        corner = corner.transpose(Image.Transpose.ROTATE_90)


@kept_in(MASKS)
def _corner(radius: float, line: int) -> Image.Image:
    reach = np.maximum(radius - 0.5 - np.arange(math.ceil(radius)), 0)
    beyond = np.hypot(reach, reach[:, None]) - (radius - line) + 0.5
    return Image.fromarray((np.clip(beyond, 0, 1) * 255).round().astype(np.uint8))
