"""How a player makes an action happen."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, fields, replace
from operator import index
from typing import TYPE_CHECKING, Any, cast, get_args

from cardecs._util.text import quote, unknown
from cardecs.errors import SetupError
from cardecs.protocol.gestures import ButtonStyle, nearest_amount
from cardecs.rules.entities import Pile, TableCard

if TYPE_CHECKING:
    from cardecs.rules.actions import Action

_LAST_CELL = 15


@dataclass(frozen=True, slots=True)
class Button:
    """The action is made with a button above the table's near edge, or with its key.

    A "plain" one is quieter. A "tab" stands along the far edge, and a "chosen" one is a lit tab.
    Buttons with a `cell`, a row and a column from 0, stand in one compact box. Their labels may
    use ♠ ♥ ♦ ♣. A row of longer labels, such as Pass and Double, shares the width of the box.
    """

    label: str
    key: str | None = None
    _: KW_ONLY
    style: ButtonStyle = "primary"
    cell: tuple[int, int] | None = None

    def __post_init__(self) -> None:
        if self.cell is not None and not _is_a_cell(self.cell):
            raise SetupError(
                f"{quote(self.cell)} cannot be a button's cell. "
                f"Give a row and a column, each from 0 to {_LAST_CELL}: cell=(0, 3)."
            )
        if self.style not in get_args(ButtonStyle):
            raise SetupError(unknown("button style", self.style, get_args(ButtonStyle)))


def _is_a_cell(cell: object) -> bool:
    is_a_pair = isinstance(cell, tuple) and len(cell) == 2
    return is_a_pair and all(isinstance(n, int) and 0 <= n <= _LAST_CELL for n in cast(Any, cell))


@dataclass(frozen=True, slots=True)
class Key:
    """The action is made with this key, such as 'enter' or '7', and has no button for it."""

    name: str


@dataclass(frozen=True, slots=True)
class After:
    """The stage makes the action once it has been legal this long. Dialogs stop the clock."""

    seconds: float

    def __post_init__(self) -> None:
        if not isinstance(self.seconds, int | float) or not self.seconds >= 0:
            raise SetupError(f"A wait cannot be {quote(self.seconds)}. Give seconds from 0 up.")


@dataclass(frozen=True, slots=True)
class Form:
    """The button opens a draft of the action's fields, which are typed as options are.

    The button `submit` makes it as drafted. The action's own `wording` is shown above the fields.
    """

    button: Button
    _: KW_ONLY
    submit: str = "Save"


@dataclass(frozen=True, slots=True)
class Tap:
    """The action is made by tapping a card, or anywhere on a pile."""

    target: TableCard | Pile

    def __post_init__(self) -> None:
        if not isinstance(self.target, TableCard | Pile):
            raise SetupError(
                f"Tap takes a card or a pile, not {quote(self.target)}. Use table[name]."
            )


@dataclass(frozen=True, slots=True)
class Drag:
    """The action is made by dragging these cards, taken by the first, to a pile."""

    cards: tuple[TableCard, ...]
    to: Pile

    def __post_init__(self) -> None:
        _keep_cards(self)
        if not self.cards or not isinstance(self.to, Pile):
            raise SetupError("Drag takes some cards, and the pile that they go to: table[name].")


@dataclass(frozen=True, slots=True)
class Pick:
    """The action is made by tapping just these cards, and then a button with this label.

    Keep the cards in a `frozenset` field of the action, so that their order never matters.
    """

    cards: tuple[TableCard, ...]
    label: str
    _: KW_ONLY
    key: str | None = None

    def __post_init__(self) -> None:
        _keep_cards(self)


@dataclass(frozen=True, slots=True, kw_only=True)
class PickAny(Pick):
    """The player taps from `least` to `most` of these cards, and then the button."""

    least: int
    most: int


def _keep_cards(gesture: Drag | Pick) -> None:
    given: Any = gesture.cards
    cards = tuple(given) if isinstance(given, Iterable) else (given,)
    if not all(isinstance(card, TableCard) for card in cards):
        name = type(gesture).__name__
        raise SetupError(f"{name} takes cards, not {quote(given)}. Find each with table.card.")
    object.__setattr__(gesture, "cards", cards)


@dataclass(frozen=True, slots=True)
class Slot:
    """A step of an `Aim`: the gap that opens before card `index` of a row, or at its end."""

    pile: Pile
    index: int

    def __post_init__(self) -> None:
        if not isinstance(self.pile, Pile):
            raise SetupError(f"Slot takes a pile, not {quote(self.pile)}. Use table[name].")
        if type(self.index) is not int or not 0 <= self.index <= len(self.pile):
            raise SetupError(
                f"{self.pile!r} has no slot {quote(self.index)}. Give 0 to {len(self.pile)}."
            )


@dataclass(frozen=True, slots=True, init=False)
class Aim:
    """The action is made by selecting a card, and then each step in order, with an arrow.

    With no steps, a tap or a drag out of its pile makes it. Actions whose Aims begin alike are the
    player's choices, and those with the same Aim are told apart by their `wording`. Offer illegal
    ones too, and a wrong pick is answered with their refusal.
    """

    card: TableCard
    steps: tuple[TableCard | Pile | Slot, ...]

    def __init__(self, card: TableCard, *steps: TableCard | Pile | Slot) -> None:
        if not isinstance(card, TableCard):
            raise SetupError(f"Aim takes a card first, not {quote(card)}. Find it with table.card.")
        for step in steps:
            if not isinstance(step, TableCard | Pile | Slot):
                raise SetupError(
                    f"{quote(step)} cannot be a step of an Aim. Give a card, a pile or a Slot."
                )
        object.__setattr__(self, "card", card)
        object.__setattr__(self, "steps", steps)


@dataclass(frozen=True, slots=True)
class Amount:
    """A slider sets the action's `field`, and the button, which shows the value, makes it.

    The values are `low`, each `step` up from it, `high`, and those of the `presets`, which are
    (label, value) and are brought within the range. Offered actions of one kind with the same
    button share a slider, which starts at the first legal one's value.
    """

    button: Button
    field: str
    low: int
    high: int
    _: KW_ONLY
    step: int = 1
    presets: tuple[tuple[str, int], ...] = ()

    def __post_init__(self) -> None:
        if not isinstance(self.button, Button):
            raise SetupError(f"Amount takes a Button first, not {quote(self.button)}.")
        numbers = self.low, self.high, self.step
        if any(type(n) is not int for n in numbers) or self.low > self.high or self.step < 1:
            raise SetupError(
                f"An Amount cannot run from {quote(self.low)} to {quote(self.high)} by "
                f"{quote(self.step)}. Give whole numbers, the lower first, and a step of 1 or more."
            )
        try:
            presets = tuple((str(label), self._within(index(n))) for label, n in self.presets)
        except (TypeError, ValueError):
            raise SetupError(
                f"{quote(self.presets)} cannot be an Amount's presets. "
                "Give pairs of a label and a whole number."
            ) from None
        object.__setattr__(self, "presets", presets)

    def _within(self, value: int) -> int:
        return max(self.low, min(value, self.high))

    def _nearest(self, value: int) -> int:
        return nearest_amount(value, self.low, self.high, self.step, self.presets)

    def _value_of(self, action: Action) -> int:
        if self.field not in (names := [field.name for field in fields(cast(Any, action))]):
            raise SetupError(unknown(f"field of {type(action).__name__}", self.field, names))
        value = getattr(action, self.field)
        return value if type(value) is int else self.low

    def _setting(self, action: Action, value: int) -> Action:
        return cast("Action", replace(cast(Any, action), **{self.field: value}))


Gesture = Button | Tap | Drag | Pick | Key | After | Form | Aim | Amount
