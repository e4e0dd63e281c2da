"""The inspector's state on the stage."""

from dataclasses import dataclass

from cardecs.play.authoring.inspection import Row
from cardecs.stage.chrome import Chrome

INSPECTOR_WIDTH = 400


def is_beside_the_table(chrome: Chrome) -> bool:
    """In a narrower window it lies over the half that the pointer is not in."""
    return chrome.width > 2 * INSPECTOR_WIDTH + 24


@dataclass(frozen=True, slots=True)
class Authoring:
    """The game is being played from its file."""


@dataclass(frozen=True, slots=True)
class Pointing:
    """The pixel where the pointer last was. It is gone once the arrow keys are used."""

    x: float
    y: float


@dataclass(frozen=True, slots=True)
class Inspecting:
    reveals: bool = False
    page: int = 0


@dataclass(frozen=True, slots=True)
class Inspected:
    """The rows on show, and all that they follow from. The panel keeps clear of `pixel`."""

    rows: tuple[Row, ...]
    causes: tuple[object, ...]
    pixel: tuple[float, float]
