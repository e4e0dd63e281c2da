"""The one seam for input: a window and the test driver both speak in these. Units are pixels."""

import math
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class PointerMoved:
    x: float
    y: float


@dataclass(frozen=True, slots=True)
class Pressed:
    x: float
    y: float


@dataclass(frozen=True, slots=True)
class Released:
    x: float
    y: float


@dataclass(frozen=True, slots=True)
class SecondPressed:
    """The right button went down."""


@dataclass(frozen=True, slots=True)
class Key:
    """Named in lower case, modifiers first: 'h', 'left', 'enter', 'ctrl+shift+z'."""

    name: str
    is_repeat: bool = field(default=False, compare=False)
    """It is only being held. Keys that press, answer or close things never come so."""


@dataclass(frozen=True, slots=True)
class Typed:
    """A character, as the keyboard's layout made it. Its Key comes too, before or after it."""

    text: str


@dataclass(frozen=True, slots=True)
class Orbited:
    """The pointer moved this far, with the right or the middle button held."""

    dx: float
    dy: float


@dataclass(frozen=True, slots=True)
class Scrolled:
    """The wheel turned with the pointer here. `steps` is positive away from the player."""

    x: float
    y: float
    steps: int


@dataclass(frozen=True, slots=True)
class FocusLost:
    pass


@dataclass(frozen=True, slots=True)
class Resized:
    width: int
    height: int


_Pointing = PointerMoved | Pressed | Released | SecondPressed | Orbited | Scrolled
Input = _Pointing | Key | Typed | FocusLost | Resized


def is_double_click(
    first: tuple[float, float], second: tuple[float, float], seconds: float
) -> bool:
    return seconds < 0.35 and math.dist(first, second) <= 7
