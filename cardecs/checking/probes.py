"""Actions that a game did not offer: those that a player can still make, and those to refuse."""

import dataclasses
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

import msgspec

from cardecs.cards.chance import Chance
from cardecs.errors import CardecsError
from cardecs.protocol.fields import Between, Option
from cardecs.rules.actions import Action, gestures_of, timed_fields
from cardecs.rules.declaration import declaration_of
from cardecs.rules.gestures import Amount, Form
from cardecs.rules.options import describe_options
from cardecs.rules.table import Table

T = TypeVar("T")

_FAR = 1000
_SLOWEST_MILLISECONDS = 5000


def any_of(items: Sequence[T], chance: Chance) -> T:
    return items[chance.below(len(items))]


def any_value(option: Option, chance: Chance) -> object:
    """Of an option that has choices. Faults gather at the ends of a range, so those come often."""
    match option.choices:
        case range() as span:
            return any_of([span[0], span[-1], any_of(span, chance)], chance)
        case Between(low, high):
            return any_of([low, high, min(low + (high - low) * chance.random(), high)], chance)
        case tuple() as choices:
            return any_of(choices, chance)
    return f"#{chance.below(1 << 24):06x}"


def as_a_player_might(action: Action, table: Table, seat: int, chance: Chance) -> Action:
    """With its slider moved, a field of its form changed, and some time taken."""
    changes: dict[str, object] = {}
    if not fields_of(action):
        return action
    for gesture in gestures_of(action, table, seat):
        if isinstance(gesture, Amount):
            values = range(gesture.low, gesture.high + 1, gesture.step)
            # Mostly low, or every game of stakes would be over in one bet.
            changes[gesture.field] = any_of(
                [*values[:8], any_of(values, chance), gesture.high], chance
            )
        elif isinstance(gesture, Form):
            options = [o for o in describe_options(type(action)).values() if o.choices is not None]
            if options:
                option = any_of(options, chance)
                changes[option.name] = any_value(option, chance)
    for name in timed_fields(action):
        changes[name] = chance.below(_SLOWEST_MILLISECONDS)
    return (changes and _changed(action, changes)) or action


def has_form(action: Action, table: Table, seat: int) -> bool:
    return any(isinstance(gesture, Form) for gesture in gestures_of(action, table, seat))


def fields_of(action: Any) -> dict[str, Any]:
    return {field.name: getattr(action, field.name) for field in dataclasses.fields(action)}


class Probes:
    """Remembers the actions of other positions and seats, to try them where they do not belong."""

    def __init__(self, actions: Sequence[Action]) -> None:
        self._by_kind: dict[type, list[Action]] = defaultdict(list)
        for action in actions:
            self._by_kind[type(action)].append(action)

    def near(
        self, offered: Sequence[Action], table: Table, chance: Chance, each: int
    ) -> Iterator[Action]:
        """Of every kind, `each` from elsewhere and `each` with one field changed."""
        for kind in declaration_of(table.game).actions.values():
            elsewhere = self._by_kind.get(kind, [])
            here = [action for action in offered if type(action) is kind] or elsewhere
            if not here:
                yield from _with_defaults(kind)
                continue
            names = list(fields_of(here[0]))
            for _ in range(each if names else 1):
                other = any_of(elsewhere or here, chance)
                yield other
                if names:
                    action, name = any_of(here, chance), any_of(names, chance)
                    values = _other_values(getattr(action, name), table, chance)
                    value = any_of([getattr(other, name), *values], chance)
                    if changed := _changed(action, {name: value}):
                        yield changed


def _with_defaults(kind: Any) -> list[Action]:
    needed = [f for f in dataclasses.fields(kind) if f.default is dataclasses.MISSING]
    return [] if needed else [kind()]


def _other_values(value: object, table: Table, chance: Chance) -> list[object]:
    """Values of the same sort: a pile for a pile, a card for a card."""
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int | float):
        return [value - 1, value + 1, -value, type(value)(-1), type(value)(0), value + _FAR]
    if isinstance(value, tuple) and value:
        others = _other_values(value[0], table, chance)
        return [(), value[1:], value + value[:1], *((other, *value[1:]) for other in others[:2])]
    if isinstance(value, str):
        if value in table:
            return [any_of(table.piles(), chance).name for _ in range(3)]
        cards = [card for pile in table.piles() for card in pile]
        some = [any_of(cards, chance) for _ in range(3 * bool(cards))]
        if value.rpartition("#")[0] in table:
            return [card.ref for card in some]
        if any(card.code == value for card in cards):
            return [card.code for card in some]
    return []


def _changed(action: Action, changes: dict[str, object]) -> Action | None:
    """None if no record could hold it, since then it can never reach the rules."""
    try:
        return msgspec.convert(msgspec.to_builtins(fields_of(action) | changes), type(action))
    except (TypeError, ValueError, CardecsError):
        return None
