"""What an author's frame system sets on a card to change how it is drawn."""

from dataclasses import dataclass

from cardecs.components.checks import require_between, require_color


@dataclass(frozen=True, slots=True, kw_only=True)
class Nudge:
    """Holds a resting card away from its place, and the pointer finds it there.

    `x`, `y` and `z` are in table units, and `angle` is in degrees clockwise. A change is not eased.
    """

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    angle: float = 0.0

    def __post_init__(self) -> None:
        for name in ("x", "y"):
            require_between(self, name, -1000, 1000)
        require_between(self, "z", 0, 4)
        require_between(self, "angle", -1e9, 1e9)


@dataclass(frozen=True, slots=True)
class Tint:
    """Shows a card under light of this colour, "#rrggbb": not at all at `amount` 0, wholly at 1."""

    color: str
    amount: float = 1.0

    def __post_init__(self) -> None:
        require_color(self.color, "a Tint's color")
        require_between(self, "amount", 0, 1)
