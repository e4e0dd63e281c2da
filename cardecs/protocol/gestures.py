"""How a player makes an action, as a viewer is told it: cards by handle, and piles by name."""

from typing import Literal, NamedTuple

from msgspec import Struct

from cardecs.protocol.fields import Field

ButtonStyle = Literal["primary", "plain", "tab", "chosen"]


class _Gesture(Struct, frozen=True, omit_defaults=True, tag=str.lower):
    pass


class Button(_Gesture, frozen=True):
    label: str
    key: str | None = None
    style: ButtonStyle = "primary"
    cell: tuple[int, int] | None = None

    @property
    def is_tab(self) -> bool:
        return self.style in ("tab", "chosen")


class Key(_Gesture, frozen=True):
    name: str


class After(_Gesture, frozen=True):
    """The match makes the action itself, once it has been on show this long."""

    seconds: float


class Form(_Gesture, frozen=True):
    button: Button
    fields: tuple[Field, ...]
    submit: str = "Save"


class Tap(_Gesture, frozen=True):
    """With no `card`, anywhere on the pile."""

    pile: str
    card: int | None = None


class Drag(_Gesture, frozen=True):
    cards: tuple[int, ...]
    to: str


class Pick(_Gesture, frozen=True):
    cards: tuple[int, ...]
    button: Button


class PickAny(Pick, frozen=True):
    """From `least` to `most` of the cards. The `Choose` says which."""

    least: int
    most: int


class Step(NamedTuple):
    """A pile by name, a card in it by its handle, or a slot in it by its index."""

    pile: str
    card: int | None = None
    slot: int | None = None


Path = tuple[Step, ...]
"""The card that was selected, and the steps after it."""


class Aim(_Gesture, frozen=True):
    path: Path


class Amount(_Gesture, frozen=True):
    """A slider, which starts at `value`."""

    button: Button
    low: int
    high: int
    value: int
    step: int = 1
    presets: tuple[tuple[str, int], ...] = ()

    def nearest(self, value: int) -> int:
        return nearest_amount(value, self.low, self.high, self.step, self.presets)


Gesture = Button | Key | After | Form | Tap | Drag | Pick | PickAny | Aim | Amount


def nearest_amount(
    value: int, low: int, high: int, step: int, presets: tuple[tuple[str, int], ...]
) -> int:
    """The closest value that a slider can take."""
    stepped = max(low, min(value + step // 2 - (value + step // 2 - low) % step, high))
    named = (stepped, high, *(preset for _, preset in presets))
    return min(named, key=lambda other: abs(other - value))
