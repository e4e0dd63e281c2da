"""Cuts of clothing that several courts share."""

from tools.courts.cloth import stamp
from tools.courts.pen import GOLD, WHITE, around, at, disc, shape, solid

BROAD = "M-310 620L-310 412C-280 340-180 310-60 284L60 284C180 310 280 340 310 412L310 620"
"""A king's mantle."""
SLOPED = "M-310 620L-310 452C-250 372-150 344-50 312L50 312C150 344 250 372 310 452L310 620"
"""A queen's gown."""
SQUARE = (
    "M-310 620L-310 420C-290 350-230 326-170 326L-50 300"
    "L50 300L170 326C230 326 290 350 310 420L310 620"
)
"""A jack's doublet."""

LEVEL = "M0 0L330 0"
SLANT = "M0 0L330 70"
RISE = "M0 0L330-70"
SWAG = "M0 0C90 60 210 66 330 20"
ARCH = "M0 0C90-56 210-60 330-10"


def rosette(fill: str, color: str, petals: str = WHITE) -> str:
    """A round clasp."""
    rim = around(16, disc(0, -44, 9, petals, 2.4))
    rays = around(8, solid("M0-7Q-9-20 0-30Q9-20 0-7", color)) + disc(0, 0, 5, GOLD, 0)
    return rim + disc(0, 0, 42, GOLD, 3.2) + disc(0, 0, 33, fill) + rays


def buckle(motif: str, fill: str, color: str) -> str:
    """A lozenge-shaped clasp."""
    outer = "M0-56Q24-22 62 0Q24 22 0 56Q-24 22-62 0Q-24-22 0-56"
    inner = at(0, 0, shape(outer, fill, 3.4), scale=0.72)
    return shape(outer, GOLD) + inner + around(2, stamp(motif, 0, -12, 20, color))
