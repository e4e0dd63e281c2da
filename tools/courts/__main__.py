"""Write the twelve SVGs, bake their ink planes, and redraw the manual's picture.

Run it from the root of the checkout: python -m tools.courts
"""

from pathlib import Path

from PIL import Image

from cardecs.art.courts import BUILT_IN, court_picture
from cardecs.art.courts.archive import COURTS
from cardecs.art.courts.baking import bake_folder
from cardecs.art.courts.sets import BUILT_IN_FILE
from cardecs.components.looks import Palette
from cardecs.files import write_atomically
from tools.courts.deck import svg_files

_PICTURE = Path(__file__).resolve().parents[2] / "docs" / "pictures" / "courts.png"


def contact_sheet() -> Image.Image:
    width, height, gap = 240, 384, 12
    sheet = Image.new("RGB", (6 * (width + gap) + gap, 2 * (height + gap) + gap), "#2a5866")
    for i, court in enumerate(reversed(COURTS)):
        size = (width, height)
        picture = court_picture(BUILT_IN, court.rank, court.suit.name, Palette(), "full", size)
        sheet.paste(picture, (gap + i % 6 * (width + gap), gap + i // 6 * (height + gap)))
    return sheet


def main() -> None:
    for name, text in svg_files().items():
        write_atomically(BUILT_IN_FILE.with_name(name), text.encode())
    write_atomically(BUILT_IN_FILE, bake_folder(BUILT_IN_FILE.parent))
    _PICTURE.parent.mkdir(parents=True, exist_ok=True)
    contact_sheet().quantize(128, dither=Image.Dither.NONE).save(_PICTURE, optimize=True)


if __name__ == "__main__":
    main()
