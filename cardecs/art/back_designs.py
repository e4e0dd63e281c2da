"""The six back designs."""

from collections.abc import Callable

from cardecs.art.engraving import Engraving


def _press(plate: Engraving) -> None:
    field = plate.inside(plate.box(0.11, 0.03))
    for diagonal in (plate.x + plate.y, plate.x - plate.y):
        plate.add(plate.lines(diagonal / 0.08, 0.008) * field, 0.7)
    plate.add(plate.rule(plate.box(0.075, 0.06), 0.012))


ENGRAVERS: dict[str, Callable[[Engraving], None]] = {"press": _press}
