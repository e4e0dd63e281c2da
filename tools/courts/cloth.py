"""Ornament: the motifs, and the bands, brocades and hair that are made by repeating marks."""

import math

import numpy as np

from tools.courts.pen import (
    BLACK,
    FINE,
    GOLD,
    INK,
    OUTLINE,
    RED,
    WHITE,
    at,
    brush,
    disc,
    line,
    number,
    panel,
    polyline,
    shape,
    spaced,
    stations,
    traced,
)

# Each motif fills a box from -10 to 10. Along a band, +x is forwards.
SPADE = "M0-11C3-5 10-2 10 3C10 8 3 9 1 4Q1 9 4 11H-4Q-1 9-1 4C-3 9-10 8-10 3C-10-2-3-5 0-11"
HEART = "M0 10C-3 5-10 1-10-4C-10-10-2-11 0-4C2-11 10-10 10-4C10 1 3 5 0 10"
DIAMOND = "M0-11Q3-5 8 0Q3 5 0 11Q-3 5-8 0Q-3-5 0-11"
CLUB = "M-2.6-2A5 5 0 1 1 2.6-2A5 5 0 1 1 1 4Q1 9 4 11H-4Q-1 9-1 4A5 5 0 1 1-2.6-2"
LOZENGE = "M-10 0L0-8L10 0L0 8ZM-4 0L0 3.2L4 0L0-3.2"
DOT = "M-6 0A6 6 0 1 1 6 0A6 6 0 1 1-6 0"
RING = "M-8 0A8 8 0 1 1 8 0A8 8 0 1 1-8 0ZM-4 0A4 4 0 1 0 4 0A4 4 0 1 0-4 0"
CHEVRON = "M-9-10H0L9 0L0 10H-9L0 0"
SAW = "M-10 10L0-10L10 10"
TWIST = "M-12 10C-2 10-4-10 6-10H13C3-10 5 10-5 10"
CHEQUER = "M-10-10H0V0H-10ZM0 0H10V10H0"
LAUREL = "M-9-1Q-5-11 10-9Q5 0-9-1ZM-9 1Q5 0 10 9Q-5 11-9 1"
KEY = "M-10 9V-9H7V3H-3V-2H3V-5H-6V6H10V9"
SCALLOP = "M-10 9C-10-14 10-14 10 9ZM-5 9H5C5-4-5-4-5 9"
STAR = "M0-11Q1.5-1.5 11 0Q1.5 1.5 0 11Q-1.5 1.5-11 0Q-1.5-1.5 0-11"
QUATREFOIL = "M0 0C-11-13 11-13 0 0C13-11 13 11 0 0C11 13-11 13 0 0C-13 11-13-11 0 0"
ERMINE = "M0-4Q1 4 5 9L1.5 8L0 12L-1.5 8L-5 9Q-1 4 0-4ZM0-12l2 3l-2 3l-2-3ZM-4-7l2 2l-2 2l-2-2Z"
ERMINE += "M4-7l2 2l-2 2l-2-2"
LILY = "M0-12Q6-5 1 3C5-5 13-2 9 5Q7 1 3 5L4 7H1L0 12L-1 7H-4L-3 5Q-7 1-9 5C-13-2-5-5-1 3Q-6-5 0-12"


def stamp(motif: str, x: float, y: float, size: float, color: str, turn: float = 0) -> str:
    """A motif `size` across, with no outline."""
    turned = f" rotate({number(turn)})" if turn else ""
    transform = f"translate({number(x)} {number(y)}){turned} scale({size / 20:.3g})"
    return f'<path d="{motif}Z" fill="{color}" transform="{transform}"/>\n'


def jewel(motif: str, x: float, y: float, size: float, color: str, turn: float = 0) -> str:
    """A motif with an ink outline."""
    outlined = shape(motif, color, round(56 / size, 2))
    return at(x, y, outlined, scale=size / 20, turn=turn)


def border(d: str, motif: str, size: float, color: str, pitch: float = 1, turn: float = 0) -> str:
    """A motif repeated along a path, `pitch` times its size apart."""
    places = stations(d, size * pitch)
    return "".join(stamp(motif, x, y, size, color, heading + turn) for x, y, heading in places)


def band(d: str, width: float, fill: str, edge: str | None = None) -> str:
    """An outlined ribbon along a path, piped at both sides if it has an `edge` colour."""
    layers = [(width + OUTLINE, INK), (width - OUTLINE, edge or fill)]
    if edge:
        if fill not in (INK, BLACK) and edge not in (INK, BLACK):
            layers.append((width - 14, INK))
        layers.append((width - 14 - 2 * FINE if len(layers) > 2 else width - 15, fill))
    return "".join(line(d, round(breadth, 1), color, "butt") for breadth, color in layers)


def trim(
    d: str,
    width: float,
    fill: str,
    motif: str,
    color: str,
    *,
    edge: str | None = None,
    pitch: float = 1,
    turn: float = 0,
) -> str:
    """A band that carries a motif."""
    size = width - (23 if edge else 9)
    return band(d, width, fill, edge) + border(d, motif, size, color, pitch, turn)


def fur(d: str, width: float) -> str:
    """A band of ermine, whose tails hang straight down."""
    tails = (stamp(ERMINE, x, y, 23, BLACK) for x, y, _ in stations(d, 38))
    return band(d, width, WHITE) + "".join(tails)


def beads(d: str, radius: float, fill: str = WHITE, gap: float = 0) -> str:
    return "".join(disc(x, y, radius, fill, FINE) for x, y, _ in stations(d, 2 * radius + gap))


def powder(d: str, motif: str, size: float, color: str, pitch: float) -> str:
    """Staggered rows of a motif over the box round a path, centred on x = 0."""
    (left, top), (right, bottom) = traced(d).min(axis=0), traced(d).max(axis=0)
    half = pitch / 2
    return "".join(
        stamp(motif, column * half, row * half, size, color)
        for row in range(math.floor(top / half), math.ceil(bottom / half) + 1)
        for column in range(math.floor(left / half), math.ceil(right / half) + 1)
        if (row + column) % 2 == 0
    )


def brocade(d: str, fill: str, motif: str, color: str, size: float = 22, pitch: float = 54) -> str:
    return panel(d, fill, powder(d, motif, size, color, pitch))


def lattice(pitch: float, width: float, color: str) -> str:
    """Diagonal lines both ways, which pass between the motifs of `powder` at the same pitch."""
    reach = range(-round(950 / pitch), round(950 / pitch))
    starts = [number((i + 0.5) * pitch) for i in reach]
    return line("".join(f"M{x} 0l650 650M{x} 0l-650 650" for x in starts), width, color)


def between(first: str, last: str, count: int) -> list[str]:
    """Paths that blend from one guide to the other, the guides included."""
    a, b = spaced(first, 28), spaced(last, 28)
    return [polyline(a + (b - a) * share) for share in np.linspace(0, 1, count)]


def strand_color(fill: str) -> str:
    return {BLACK: WHITE, INK: WHITE, RED: GOLD}.get(fill, INK)


def tress(first: str, last: str, fill: str, strands: int, color: str | None = None) -> str:
    """Hair or pleats that flow between two guides."""
    outline = polyline(np.concatenate([spaced(first, 40), spaced(last, 40)[::-1]]))
    width = 2.8 if strand_color(fill) == INK else 2
    inner = between(first, last, strands + 2)[1:-1]
    return shape(outline, fill) + "".join(
        brush(d, width, color or strand_color(fill)) for d in inner
    )


def curl(x: float, y: float, radius: float, fill: str, turn: float = 0, flip: bool = False) -> str:
    angles = np.linspace(0, 2.7 * math.pi, 120)
    reach = np.linspace(0.8, 0.1, 120) * radius
    spiral = polyline(np.column_stack([np.cos(angles) * reach, np.sin(angles) * reach]))
    coil = brush(spiral, 2.2 if fill == BLACK else 3, strand_color(fill), 45)
    return at(x, y, disc(0, 0, radius, fill, 3), coil, turn=turn, flip=flip)


def curls(d: str, radius: float, fill: str, flip: bool = False) -> str:
    places = stations(d, radius * 1.8)
    return "".join(curl(x, y, radius, fill, heading, flip) for x, y, heading in places)


def plait(d: str, size: float, fill: str = GOLD) -> str:
    link = shape("M-13-5C-12-15 4-12 12 3C2 7-13 4-13-5", fill, 1.5)
    link += brush("M-9-6Q0-6 7 1", 1.5, strand_color(fill))
    twin = at(8, 0, link, turn=180, flip=True)
    places = reversed(stations(d, size * 0.8))
    return "".join(at(x, y, twin, link, scale=size / 20, turn=way) for x, y, way in places)
