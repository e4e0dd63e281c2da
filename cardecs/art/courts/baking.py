"""From a folder of twelve SVGs to a baked set."""

from pathlib import Path

from PIL import Image

from cardecs.art.courts.archive import SIZES, pack
from cardecs.art.courts.naming import court_files
from cardecs.art.courts.parting import lift_figure
from cardecs.art.courts.planes import stored_pictures
from cardecs.art.courts.svg import Drawing, read_drawing, upper_half_in_inks
from cardecs.art.prepared import prepared_from
from cardecs.errors import InputError

_OVERSAMPLING = 3
_PAGE_WIDTH = 4000

# No rule can tell a walled-in pocket of background from a face. These are the ones in Dmitry
# Fomin's public-domain English pattern, the best known free courts.
_KNOWN_POCKETS = {
    "english_pattern_jack_of_clubs": [(0.787, 0.425)],
    "english_pattern_king_of_hearts": [(0.720, 0.408)],
    "english_pattern_queen_of_hearts": [(0.828, 0.626), (0.871, 0.617)],
    "english_pattern_queen_of_spades": [(0.206, 0.715)],
}


def bake_folder(folder: Path) -> bytes:
    """The set's zip file. Every SVG is checked before the slow work starts on any."""
    if prepared := prepared_from(court_files(folder).values()):
        return prepared.read_bytes()
    drawings = {court: read_drawing(path) for court, path in court_files(folder).items()}
    return pack({court: bake_figure(drawing) for court, drawing in drawings.items()})


def bake_figure(drawing: Drawing) -> list[Image.Image]:
    """One court's stored pictures."""
    figure: Image.Image | None
    if drawing.is_ready:
        figure = upper_half_in_inks(drawing, SIZES[-1][0] * _OVERSAMPLING)
    else:
        page = upper_half_in_inks(drawing, _PAGE_WIDTH)
        figure = lift_figure(page, _KNOWN_POCKETS.get(drawing.path.stem.lower(), ()))
    if figure is None or figure.getbbox() is None:
        raise InputError(
            f"{drawing.path} shows no figure in its upper half. Check that it is a court card."
        )
    return stored_pictures(figure, SIZES, _OVERSAMPLING)
