"""A baked set of courts: one zip file, and the two cuts that are taken from it.

The zip holds `format.json` and, for each court, its upper figure at three widths, as in
`spades-K-400.png`. A figure is 60 by 50.4, and its bottom edge is the middle of the card. Each
byte of a PNG numbers a mix of inks (see `planes`).
"""

import io
import json
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngImageFile

from cardecs.art.courts.planes import Mixes, resample_stored
from cardecs.cards.card import SUITS, Card, Rank
from cardecs.errors import InputError

Cut = Literal["half", "full"]

FORMAT = 1
COURTS = tuple(Card(rank, suit) for suit in SUITS for rank in (Rank.JACK, Rank.QUEEN, Rank.KING))
FIGURE_HEIGHT = 0.84
"""The upper figure's height, in widths."""
MARGIN = 0.04
"""The strip above the figure, in widths. The half cut shows it and the full cut does not."""
SIZES = [(width, round(width * FIGURE_HEIGHT)) for width in (200, 400, 1200)]

_MANIFEST = "format.json"
_LARGEST_PICTURE = 4 << 20


def pack(figures: Mapping[Card, list[Image.Image]]) -> bytes:
    """Zip each court's stored pictures. The same pictures always give the same bytes."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(zipfile.ZipInfo(_MANIFEST), json.dumps({"format": FORMAT}))
        for court, pictures in figures.items():
            for picture in pictures:
                png = io.BytesIO()
                # Labelled as a palette image, it is not filtered, and comes out a third smaller.
                picture.putpalette(bytes(level for level in range(256) for _ in "rgb"))
                picture.save(png, "PNG")
                archive.writestr(zipfile.ZipInfo(_entry(court, picture.width)), png.getvalue())
    return data.getvalue()


def require_readable(source: Path | bytes) -> None:
    """Raise an InputError unless this version of cardecs can use the set."""
    _read(source, COURTS[-1], SIZES[0])


def cut_mixes(source: Path | bytes, court: Card, cut: Cut, size: tuple[int, int]) -> Mixes:
    """One cut of one court at exactly that size."""
    width, height = size
    stored = _read(source, court, next((each for each in SIZES if each[0] >= width), SIZES[-1]))
    if cut == "half":
        return resample_stored(stored, (0, 0, *stored.size), size)
    box = (0, stored.width * MARGIN, *stored.size)
    upper = resample_stored(stored, box, (width, (height + 1) // 2))
    # With an odd height, the two ends share the middle row.
    return np.concatenate([upper, upper[: height // 2][::-1, ::-1]])


def _entry(court: Card, width: int) -> str:
    return f"{court.id}-{width}.png"


def _member(zipped: zipfile.ZipFile, name: str, most: int) -> bytes:
    """No more than `most` bytes, whatever it would unpack to."""
    with zipped.open(name) as member:
        return member.read(most)


def _read(source: Path | bytes, court: Card, size: tuple[int, int]) -> Image.Image:
    try:
        with zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source) as zipped:
            version = json.loads(_member(zipped, _MANIFEST, 256))["format"]
            if version != FORMAT:
                raise InputError(
                    f"The courts in {source!s} are in format {version!r}, and this cardecs reads "
                    f"format {FORMAT}. Import their SVGs again."
                )
            png = _member(zipped, _entry(court, size[0]), _LARGEST_PICTURE)
        # Image.open would first import the readers of four other formats, at every start.
        picture = PngImageFile(io.BytesIO(png))
        if (picture.size, picture.mode) != (size, "P"):
            raise ValueError
        picture.load()
    except InputError:
        raise
    # zipfile and Pillow each have a dozen errors for a damaged file, and share no base.
    except Exception:
        raise InputError(
            f"The courts in {source!s} are damaged or unreadable. Import their SVGs again."
        ) from None
    return picture
