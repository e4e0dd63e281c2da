"""The seats' portraits: eight animals, each drawn on a square of 100 about its middle."""

from PIL import Image

from cardecs.art.cache import PICTURES, kept_in
from cardecs.art.colors import mix, rgb
from cardecs.art.outlines import Plate, both_sides, ellipse, outline, symmetric

_INK = "#24202b"
_CREAM = "#fbf3e4"
_PINK = "#e9959a"
_GOLD = "#e9bd55"


class _Brush:
    """Every face is symmetrical, so only its right half is given."""

    def __init__(self, plate: Plate) -> None:
        self._plate = plate

    def whole(self, ink: str, right_half: str) -> None:
        self._plate.fill(symmetric(right_half), rgb(ink))

    def pair(self, ink: str, path: str) -> None:
        for side in both_sides(outline(path)):
            self._plate.fill(side, rgb(ink))

    def spots(self, ink: str, x: float, y: float, across: float, down: float | None = None) -> None:
        for side in both_sides(ellipse(x, y, across, down)):
            self._plate.fill(side, rgb(ink))

    def lines(self, ink: str, width: float, *paths: str) -> None:
        for path in paths:
            for side in both_sides(outline(path)):
                self._plate.stroke(side, width, rgb(ink))

    def eyes(self, x: float, y: float, size: float = 3.6) -> None:
        self.spots(_INK, x, y, size, size * 1.12)
        for side in (x, -x):
            self._plate.fill(ellipse(side + size * 0.3, y - size * 0.4, size * 0.32), (255,) * 3)

    def coat(self, cloth: str, tie: str) -> None:
        self.whole(cloth, "M0 22 L16 22 C30 28 38 36 42 52 L0 52")
        self.whole(_CREAM, "M0 22 L15 24 L7 52 L0 52")
        self.pair(tie, "M0 39 L10 34 Q12 39 10 44 L0 39")
        self.spots(tie, 0, 39, 2.8)

    def smile(self, y: float, width: float = 7) -> None:
        self.lines(_INK, 1.5, f"M0 {y - 4} L0 {y} Q{width / 2} {y + 4} {width} {y}")


def _fox(brush: _Brush) -> None:
    brush.coat("#2c4a3e", _GOLD)
    brush.pair("#d9662b", "M7 -22 Q17 -38 30 -42 Q35 -24 29 -8")
    brush.pair("#4a2b26", "M15 -22 Q20 -31 27 -34 Q29 -24 26 -15")
    brush.whole(_CREAM, "M0 -10 L30 -8 L38 8 Q22 18 8 28 Q4 31 0 31")
    brush.whole("#ec7d36", "M0 -26 C16 -26 28 -20 32 -6 L38 8 C22 2 9 8 5 23 L0 24")
    brush.eyes(13.5, -2)
    brush.whole(_INK, "M0 19 Q6 19 5.5 22 Q3 27 0 27")


def _owl(brush: _Brush) -> None:
    brush.whole("#6d4a36", "M0 10 L28 10 Q40 28 40 52 L0 52")
    brush.whole("#e8cfa4", "M0 20 Q22 24 24 52 L0 52")
    brush.lines("#a9794e", 1.8, "M0 39 L4 35", "M7 43 L11 47 L15 43", "M9 32 L12 35 L15 32")
    brush.whole("#87593d", "M0 -27 Q12 -28 19 -26 L33 -37 Q35 -24 32 -17 C42 8 28 27 0 27")
    brush.spots("#f3e0bb", 14.5, -1, 17, 18)
    brush.whole("#87593d", "M0 -26 L30 -26 Q8 -20 0 0")
    brush.spots("#f0a52f", 14.5, -1, 9.5)
    brush.eyes(14.5, -1, 5.6)
    brush.whole("#d9822b", "M0 3 Q5 4 5 9 Q3 15 0 20")


def _bear(brush: _Brush) -> None:
    brush.coat("#33507a", "#d8484d")
    brush.spots("#7b4e32", 24, -25, 11)
    brush.spots("#c8966b", 24, -25, 5.8)
    brush.whole("#8f5d3b", "M0 -30 C20 -30 31 -16 33 2 C35 20 18 31 0 31")
    brush.whole("#e6c49a", "M0 0 C10 0 15 10 15 16 C15 24 7 27 0 27")
    brush.eyes(14, -5, 3.3)
    brush.whole(_INK, "M0 6 Q7 6 6.5 9.5 Q4 14 0 14")
    brush.smile(18, 6.5)


def _cat(brush: _Brush) -> None:
    brush.coat("#7c2f45", _GOLD)
    brush.pair("#3d4052", "M6 -22 Q18 -36 29 -39 Q34 -24 31 -6")
    brush.pair(_PINK, "M15 -22 Q21 -30 26.5 -32 Q29 -23 27 -14")
    brush.whole("#474b5f", "M0 -25 C20 -25 33 -14 34 4 C34 20 16 29 0 29")
    brush.whole(_CREAM, "M0 -10 Q3 4 12 9 C22 16 14 29 0 29")
    brush.pair("#c9e065", "M7 1 C8 -9 20 -10 24 -4 C22 4 13 5 7 1")
    brush.spots(_INK, 15, -2.2, 2.4, 5)
    brush.whole(_PINK, "M0 9 L4.5 9 Q3 13 0 14")
    brush.smile(17.5, 6)
    brush.lines(_CREAM, 0.9, "M19 12 L41 9", "M19 16 L40 19")


def _hare(brush: _Brush) -> None:
    brush.coat("#5b3f86", "#f08a7c")
    brush.pair("#efe4d4", "M4 -12 C0 -34 8 -50 17 -50 C27 -46 25 -26 19 -10")
    brush.pair(_PINK, "M10 -16 C7 -30 11 -42 16 -43 C21 -38 19 -26 15 -15")
    brush.whole("#f7eee0", "M0 -20 C16 -20 23 -8 27 8 C31 24 14 31 0 31")
    brush.spots("#f5c4bd", 18, 14, 5.5, 4)
    brush.eyes(12, 2)
    brush.whole("#d9727d", "M0 10 Q5 10 4.2 12 Q2 15.5 0 15.5")
    brush.smile(19, 6)


def _badger(brush: _Brush) -> None:
    brush.coat("#8a5a2b", "#3e7d5a")
    brush.spots(_CREAM, 25, -21, 9)
    brush.spots("#34323d", 25, -21, 5.6)
    brush.whole("#f1ede6", "M0 -28 C20 -28 32 -16 35 4 C28 16 14 30 0 31")
    brush.pair("#34323d", "M7 -27.5 Q17 -26 23 -21 C27 -4 18 12 8 22 C5 8 5 -12 7 -27.5")
    brush.spots("#f1ede6", 14, -2, 4.7, 5.1)
    brush.eyes(14, -2, 3.4)
    brush.whole(_INK, "M0 18 Q7.5 18 7 22 Q4 27 0 27")


def _frog(brush: _Brush) -> None:
    brush.coat("#2d3350", "#d8484d")
    brush.spots("#69ad4c", 18, -18, 13)
    brush.whole("#69ad4c", "M0 -18 C20 -18 37 -8 37 8 C37 23 18 29 0 29")
    brush.whole("#dcebae", "M0 17 Q20 17 35.5 15 C30 25 14 29 0 29")
    brush.spots(_CREAM, 18, -18, 8.8)
    brush.eyes(17.5, -17.5, 4.8)
    brush.spots("#35612c", 4.5, -1, 1.3)
    brush.spots("#eea08c", 28, 4, 4.6, 3.2)
    brush.lines("#2b4d25", 1.8, "M0 16 Q15 16 25 9")


def _stag(brush: _Brush) -> None:
    brush.coat("#8f2f35", "#2d3350")
    antlers = "M8 -18 C12 -30 24 -30 27 -42", "M13 -26 Q9 -34 11 -43", "M21 -32 Q30 -30 35 -34"
    brush.lines("#f3e0bb", 3.6, *antlers)
    brush.pair("#a8693a", "M16 -12 Q28 -24 42 -18 Q36 -2 19 -2")
    brush.pair("#f0cfae", "M22 -9 Q29 -17 36 -15.5 Q32 -7 22 -6")
    brush.whole("#c07d45", "M0 -22 C16 -22 23 -12 22 0 C21 12 14 31 0 31")
    brush.whole(_CREAM, "M0 11 C7 11 12 16 12 21 C10 28 5 31 0 31")
    brush.spots("#f0cfae", 5, -14, 1.7)
    brush.spots("#f0cfae", 0, -9, 1.7)
    brush.eyes(12, 0)
    brush.whole(_INK, "M0 16 Q6.5 16 6 19 Q3.5 24 0 24")


_SITTERS = (
    (_fox, "#7fc4c0"),
    (_owl, "#4c5f9e"),
    (_bear, "#f0c869"),
    (_cat, "#f0a98f"),
    (_hare, "#6fae8c"),
    (_badger, "#c9606a"),
    (_frog, "#c9b3e6"),
    (_stag, "#5b93bd"),
)


@kept_in(PICTURES)
def portrait(number: int, size: tuple[int, int]) -> Image.Image:
    """Past the eighth, the animals come round again on other grounds."""
    lap, index = divmod(number, len(_SITTERS))
    draw, ground = _SITTERS[index][0], rgb(_SITTERS[(index + 3 * lap) % len(_SITTERS)][1])
    plate = Plate(size, size[0] / 100, ground, fineness=4)
    plate.fill(ellipse(0, 0, 41), mix(ground, (255, 255, 255), 0.16))
    draw(_Brush(plate))
    return plate.picture()
