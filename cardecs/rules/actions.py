"""What a seat can do."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from dataclasses import MISSING, fields
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self, TypeAlias, cast

from cardecs._util.introspection import field_types
from cardecs._util.text import listed
from cardecs.errors import InputError, SetupError
from cardecs.rules.events import words_of
from cardecs.rules.gestures import Amount, Button, Form, Gesture
from cardecs.rules.vetting import order_sets, vet_methods

if TYPE_CHECKING:
    from cardecs.rules.table import Table


Elapsed: TypeAlias = Annotated[int, "milliseconds"]
"""The type of an action's field that the stage fills with the milliseconds the player took."""


class Action:
    """Subclass it as a frozen dataclass, and add it to a game with `@game.action`.

    Records store its fields, so they hold plain data: numbers, a pile's name, a card's `ref`.
    Only `apply` may change the table, and it may be run and taken back to find a hint.
    A `frozenset` field takes any iterable, and is read back in sorted order.
    """

    offers_are_legal: ClassVar[bool] = False
    """Set it where `refusal` allows all that `offer` gives, and listing them will not ask it."""

    def __init_subclass__(cls, **settings: Any) -> None:
        super().__init_subclass__(**settings)
        vet_methods(cls, Action)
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
            )._suspecting(cls)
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
        mend = f"{type(self).__name__} needs a method apply(self, table, seat)."
        raise SetupError(mend)._suspecting(self)

    def wording(self, table: Table, seat: int) -> str:
        """The action as advice to the seat, before it is done: 'Raise 20'."""
        values = (getattr(self, field.name) for field in fields(cast(Any, self)))
        said = (_in_words(value, table, seat) for value in values)
        return " ".join([" ".join(words_of(type(self))).capitalize(), *filter(None, said)])

    def warning(self, table: Table, seat: int) -> str | None:
        """A question that a player must say yes to before it is made. Bots are not asked."""
        return None

    def is_long_shot(self, table: Table, seat: int) -> bool:
        """Whether players seldom choose it, as with a jump bid.

        The search bot may make it, but imagines no seat making it while there is another choice.
        """
        return False

    def gesture(self, table: Table, seat: int) -> Gesture | tuple[Gesture, ...]:
        """How a player makes it, in one way or several. By default, a button with its wording."""
        return Button(self.wording(table, seat))


def _in_words(value: object, table: Table, seat: int) -> str:
    """A `ref` is said as its card's name, or as its place if the seat cannot see that card."""
    if isinstance(value, tuple | frozenset):
        return listed(_in_words(each, table, seat) for each in value)
    if not isinstance(value, str) or "#" not in value:
        return str(value)
    pile, _, place = value.rpartition("#")
    if pile not in table or not place.isdigit():
        return value
    try:
        card = table.card(value)
    except InputError:
        return value
    if card.is_seen_by(seat):
        return f"the {card.spoken}"
    return f"card {int(place) + 1} of {pile}"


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
    return vars(kind).get("_record_name") or "-".join(words_of(kind))


def timed_fields(action: Action) -> tuple[str, ...]:
    """The names of its `Elapsed` fields."""
    kind: type = action.__class__
    return _timed_fields(kind)


@functools.lru_cache(maxsize=256)
def _timed_fields(kind: type) -> tuple[str, ...]:
    return tuple(name for name, hint in field_types(kind).items() if hint == Elapsed)
