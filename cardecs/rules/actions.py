"""What a seat can do, and how a player makes it happen."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from dataclasses import KW_ONLY, MISSING, dataclass, fields, replace
from operator import index
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    Literal,
    Self,
    TypeAlias,
    cast,
    get_args,
    get_type_hints,
)

from cardecs.errors import SetupError
from cardecs.rules.entities import Pile, TableCard
from cardecs.rules.events import words_of
from cardecs.rules.vetting import order_sets, vet_methods
from cardecs.text import listed, quote, unknown

if TYPE_CHECKING:
    from cardecs.rules.table import Table


ButtonStyle = Literal["primary", "plain", "tab", "chosen"]

Elapsed: TypeAlias = Annotated[int, "milliseconds"]
"""The type of an action's field that the stage fills with the milliseconds the player took."""


@dataclass(frozen=True, slots=True)
class Button:
    """The action is made with a button above the table's near edge, or with its key.

    A "plain" one is quieter. A "tab" stands along the far edge, and a "chosen" one is a lit tab.
    """

    label: str
    key: str | None = None
    _: KW_ONLY
    style: ButtonStyle = "primary"

    def __post_init__(self) -> None:
        if self.style not in get_args(ButtonStyle):
            raise SetupError(unknown("button style", self.style, get_args(ButtonStyle)))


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

    Save makes the action as drafted. The action's own `wording` is shown above the fields.
    """

    button: Button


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
        stepped = self._within(
            value + self.step // 2 - (value + self.step // 2 - self.low) % self.step
        )
        named = (stepped, self.high, *(preset for _, preset in self.presets))
        return min(named, key=lambda other: abs(other - value))

    def _value_of(self, action: Action) -> int:
        if self.field not in (names := [field.name for field in fields(cast(Any, action))]):
            raise SetupError(unknown(f"field of {type(action).__name__}", self.field, names))
        value = getattr(action, self.field)
        return value if type(value) is int else self.low

    def _setting(self, action: Action, value: int) -> Action:
        return cast(Action, replace(cast(Any, action), **{self.field: value}))


Gesture = Button | Tap | Drag | Pick | Key | After | Form | Aim | Amount


class Action:
    """Subclass it as a frozen dataclass, and add it to a game with `@game.action`.

    Records store its fields, so they hold plain data: numbers, a pile's name, a card's `ref`.
    Only `apply` may change the table, and it may be run and taken back to find a hint.
    A `frozenset` field takes any iterable, and is read back in sorted order.
    """

    def __init_subclass__(cls, **settings: Any) -> None:
        super().__init_subclass__(**settings)
        vet_methods(cls)
        # `dataclass(slots=True)` makes the class a second time, from the first one's methods.
        if "__dataclass_fields__" not in vars(cls):
            order_sets(cls)

    @classmethod
    def offer(cls, table: Table, seat: int) -> Iterable[Self]:
        """Every action of this kind worth asking about. `refusal` weeds out the illegal ones."""
        if any(f.default is f.default_factory is MISSING for f in fields(cast(Any, cls))):
            raise SetupError(
                f"{cls.__name__} has fields, so it needs a classmethod offer(cls, table, seat) "
                "that yields each one a seat might make."
            )
        return [cls()]

    def refusal(self, table: Table, seat: int) -> str | None:
        """Why the seat may not do this, in the player's words, or None if it may.

        This has the last word, so it must check every field. By default, only what `offer` lists
        is allowed, or for a `Form` any draft of it, or for an `Amount` any of its values.
        """
        offered = list(self.offer(table, seat))
        is_allowed = self in offered or any(
            _can_make(gesture, action, self)
            for action in offered
            for gesture in gestures_of(action, table, seat)
        )
        return None if is_allowed else "That is not one of your choices."

    def apply(self, table: Table, seat: int) -> None:
        """Change the table. It is called only once `refusal` has allowed the action."""
        raise SetupError(f"{type(self).__name__} needs a method apply(self, table, seat).")

    def wording(self, table: Table, seat: int) -> str:
        """The action as advice to the seat, before it is done: 'Raise 20'."""
        values = (getattr(self, field.name) for field in fields(cast(Any, self)))
        said = (listed(v) if isinstance(v, tuple | frozenset) else str(v) for v in values)
        return " ".join([" ".join(words_of(type(self))).capitalize(), *filter(None, said)])

    def warning(self, table: Table, seat: int) -> str | None:
        """A question that a player must say yes to before it is made. Bots are not asked."""
        return None

    def gesture(self, table: Table, seat: int) -> Gesture | tuple[Gesture, ...]:
        """How a player makes it, in one way or several. By default, a button with its wording."""
        return Button(self.wording(table, seat))


def gestures_of(action: Action, table: Table, seat: int) -> tuple[Gesture, ...]:
    made = action.gesture(table, seat)
    return made if isinstance(made, tuple) else (made,)


def _can_make(gesture: Gesture, offered: Action, wanted: Action) -> bool:
    if isinstance(gesture, Amount):
        value = gesture._nearest(gesture._value_of(wanted))
        return gesture._setting(offered, value) == wanted
    return isinstance(gesture, Form)


def record_name(kind: type[Action]) -> str:
    """What a record's "do" calls this kind of action: DoubleDown is 'double-down'."""
    return "-".join(words_of(kind))


def timed_fields(action: Action) -> tuple[str, ...]:
    """The names of its `Elapsed` fields."""
    kind: type = action.__class__
    return _timed_fields(kind)


@functools.lru_cache(maxsize=256)
def _timed_fields(kind: type) -> tuple[str, ...]:
    try:
        hints = get_type_hints(kind, include_extras=True)
    except NameError:
        # A class that was made inside a function may name types that cannot be found from here.
        hints = kind.__annotations__
    return tuple(name for name, hint in hints.items() if hint == Elapsed)
