"""The inspector's state on the stage."""

from msgspec import Struct

from cardecs.protocol.messages import Row
from cardecs.stage.chrome import Chrome

INSPECTOR_WIDTH = 400


def is_beside_the_table(chrome: Chrome) -> bool:
    """In a narrower window it lies over the half that the pointer is not in."""
    return chrome.width > 2 * INSPECTOR_WIDTH + 24


class Authoring(Struct, frozen=True):
    """The game is being played from its file."""


class Pointing(Struct, frozen=True):
    """The pixel where the pointer last was. It is gone once the arrow keys are used."""

    x: float
    y: float


class Inspecting(Struct, frozen=True):
    reveals: bool = False
    page: int = 0


class Inspected(Struct, frozen=True):
    """The rows on show, and all that they follow from. The panel keeps clear of `pixel`."""

    rows: tuple[Row, ...]
    causes: tuple[object, ...]
    pixel: tuple[float, float]
