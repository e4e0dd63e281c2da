"""How cards are printed.

Each of these may sit on a card, on its pile or on the table. The nearest wins, and with none the
player's theme applies. Colours are written "#rrggbb".
"""

from dataclasses import dataclass

from cardecs.components.secrecy import public
from cardecs.geometry.shapes import CARD_HEIGHT, CARD_WIDTH


@public
@dataclass(frozen=True, slots=True)
class Palette:
    """The stock and the inks. Ink never changes what colour a suit counts as.

    `suit_inks` holds (suit name, colour) pairs that override `red_suits` and `black_suits`.
    `highlight` is the white within a court figure: keep it light on a dark `paper`.
    """

    paper: str = "#fdfdfd"
    red_suits: str = "#cf2436"
    black_suits: str = "#1a1a1a"
    suit_inks: tuple[tuple[str, str], ...] = ()
    court_ink: str = "#4a4892"
    court_gold: str = "#e8b422"
    court_red: str = "#cf2436"
    highlight: str = "#fdfdfd"


@public
@dataclass(frozen=True, slots=True)
class Back:
    """A back design, printed in pale ink over any colour."""

    design: str = "press"
    color: str = "#2a5866"


@public
@dataclass(frozen=True, slots=True)
class Printing:
    """The layout of the faces ("mobile", "standard" or "jumbo") and the set of court figures."""

    face: str = "mobile"
    courts: str = "cardecs"


@public
@dataclass(frozen=True, slots=True)
class Size:
    """A card's width and height, in table units."""

    width: float = CARD_WIDTH
    height: float = CARD_HEIGHT
