"""From a folder of twelve SVGs to a baked set."""

from pathlib import Path

from PIL import Image

from cardecs.art.courts.archive import SIZES, pack
from cardecs.art.courts.naming import court_files
from cardecs.art.courts.planes import stored_pictures
from cardecs.art.courts.svg import Drawing, read_drawing, upper_half_in_inks
from cardecs.cards.card import Card

_OVERSAMPLING = 3


def bake_folder(folder: Path) -> bytes:
    """The set's zip file. Every SVG is checked before the slow work starts on any."""
    drawings = {court: read_drawing(path) for court, path in court_files(folder).items()}
    return pack({court: bake_figure(court, drawing) for court, drawing in drawings.items()})


def bake_figure(court: Card, drawing: Drawing) -> list[Image.Image]:
    """One court's stored pictures."""
    inks = upper_half_in_inks(drawing, SIZES[-1][0] * _OVERSAMPLING)
    return stored_pictures(inks, (0, 0, *inks.size), SIZES, _OVERSAMPLING)
