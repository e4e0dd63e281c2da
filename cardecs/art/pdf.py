"""Just enough PDF for print-and-play: lossless pictures and filled rectangles.

Pillow's own writer makes each page one JPEG, which blurs fine type and repeats every copy.
"""

import zlib
from typing import NamedTuple

from PIL import Image

from cardecs.art.colors import Rgb

_POINTS_A_MILLIMETRE = 72 / 25.4
_CATALOG, _PAGE_TREE = 1, 2


class Area(NamedTuple):
    """Millimetres from the top left of the page."""

    left: float
    top: float
    width: float
    height: float


class Document:
    """Pages of one size. Draw on a page, then call `end_page`."""

    def __init__(self, width: float, height: float) -> None:
        self._size = width, height
        self._objects = [b"", b""]
        self._pages: list[int] = []
        self._marks: list[str] = []
        self._shown: set[int] = set()

    def add_picture(self, picture: Image.Image) -> int:
        """Store an RGB picture once, and return the number by which to place it."""
        return self._add_stream(
            f"/Subtype /Image /Width {picture.width} /Height {picture.height} "
            "/ColorSpace /DeviceRGB /BitsPerComponent 8",
            picture.tobytes(),
        )

    def place(self, picture: int, area: Area) -> None:
        x, y = self._corner(area)
        self._marks.append(
            f"q {area.width:.3f} 0 0 {area.height:.3f} {x:.3f} {y:.3f} cm /P{picture} Do Q"
        )
        self._shown.add(picture)

    def fill(self, area: Area, color: Rgb) -> None:
        x, y = self._corner(area)
        levels = " ".join(f"{channel / 255:.4f}" for channel in color)
        self._marks.append(f"{levels} rg {x:.3f} {y:.3f} {area.width:.3f} {area.height:.3f} re f")

    def end_page(self) -> None:
        scale = f"{_POINTS_A_MILLIMETRE:.6f}"
        marks = "\n".join([f"{scale} 0 0 {scale} 0 0 cm", *self._marks])
        width, height = (side * _POINTS_A_MILLIMETRE for side in self._size)
        pictures = " ".join(f"/P{number} {number} 0 R" for number in sorted(self._shown))
        contents = self._add_stream("", marks.encode())
        self._objects.append(
            f"<< /Type /Page /Parent {_PAGE_TREE} 0 R /MediaBox [0 0 {width:.2f} {height:.2f}] "
            f"/Resources << /XObject << {pictures} >> >> /Contents {contents} 0 R >>".encode()
        )
        self._pages.append(len(self._objects))
        self._marks, self._shown = [], set()

    def to_bytes(self) -> bytes:
        pages = " ".join(f"{number} 0 R" for number in self._pages)
        # Viewers shrink a page to fit the printer unless they are told not to.
        self._objects[_CATALOG - 1] = (
            f"<< /Type /Catalog /Pages {_PAGE_TREE} 0 R "
            "/ViewerPreferences << /PrintScaling /None >> >>"
        ).encode()
        self._objects[_PAGE_TREE - 1] = (
            f"<< /Type /Pages /Kids [{pages}] /Count {len(self._pages)} >>".encode()
        )
        file = bytearray(b"%PDF-1.6\n%\xff\xff\xff\xff\n")
        index = [b"0000000000 65535 f \n"]
        for number, body in enumerate(self._objects, 1):
            index.append(b"%010d 00000 n \n" % len(file))
            file += b"%d 0 obj\n%b\nendobj\n" % (number, body)
        start = len(file)
        file += b"xref\n0 %d\n%b" % (len(index), b"".join(index))
        file += b"trailer\n<< /Size %d /Root %d 0 R >>\n" % (len(index), _CATALOG)
        return bytes(file + b"startxref\n%d\n%%%%EOF\n" % start)

    def _corner(self, area: Area) -> tuple[float, float]:
        return area.left, self._size[1] - area.top - area.height

    def _add_stream(self, entries: str, data: bytes) -> int:
        packed = zlib.compress(data, 4)
        opening = f"<< {entries} /Filter /FlateDecode /Length {len(packed)} >>\nstream\n"
        self._objects.append(opening.encode() + packed + b"\nendstream")
        return len(self._objects)
