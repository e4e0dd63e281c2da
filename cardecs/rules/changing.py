"""Comparing components, and copying one with some fields changed."""

import dataclasses
import functools
from typing import Any, TypeVar

from cardecs._util.text import quote, unknown
from cardecs.components.chips import Chips
from cardecs.errors import SetupError
from cardecs.rules.instances import copied, copied_slots

C = TypeVar("C")

_PLAIN = frozenset({int, str, bool, float, type(None)})
_MOST_CHIPS = 2**63 - 1
_MOST_SHAPES = 1024
_SHAPES: dict[type, tuple[frozenset[str], str]] = {}


def require_kind(kind: object, verb: str) -> None:
    """Catch a component passed for its class, which would match nothing."""
    if not isinstance(kind, type):
        mend = f"{verb}({type(kind).__name__})" if dataclasses.is_dataclass(kind) else "a class"
        raise SetupError(f"{verb} takes a component's class, not {quote(kind)}. Write {mend}.")


def is_same(one: Any, other: Any) -> bool:
    """Whether writing `other` over `one` would change nothing.

    `==` cannot say: it passes over a `field(compare=False)`, and holds that 1 is True and 1.0.
    """
    if one is other:
        return True
    kind = type(one)
    if kind is not type(other):
        return False
    if kind in _PLAIN:
        return bool(one == other)
    if isinstance(one, tuple):
        return len(one) == len(other) and all(map(is_same, one, other))
    if kind is frozenset:
        return bool(one == other) and is_same(*(tuple(sorted(s, key=hash)) for s in (one, other)))
    if dataclasses.is_dataclass(kind):
        names, _ = _SHAPES.get(kind) or _shape_of(kind)
        return all(is_same(getattr(one, name), getattr(other, name)) for name in names)
    return bool(one == other)


def changed(component: C, changes: dict[str, Any]) -> C:
    """As `dataclasses.replace`, at a fifth of the cost where there is nothing to check."""
    kind: type = type(component)
    names, held_in = _SHAPES.get(kind) or _shape_of(kind)
    if held_in == "dict" and (copy := copied(component, changes)) is not None:
        return copy
    if held_in == "slots" and names.issuperset(changes):
        return copied_slots(component, changes)
    if not changes.keys() <= names:
        stray = min(changes.keys() - names)
        raise SetupError(unknown(f"field of {kind.__name__} called", stray, sorted(names)))
    return dataclasses.replace(component, **changes)  # type: ignore[type-var]


def with_amount(chips: Chips, amount: int) -> Chips:
    """A copy, made without checking all its other fields again."""
    is_usual = type(amount) is int and (amount >= 0 or chips.bank) and abs(amount) < _MOST_CHIPS
    if is_usual:
        return copied_slots(chips, {"amount": amount})
    return dataclasses.replace(chips, amount=amount)


def _shape_of(kind: type) -> tuple[frozenset[str], str]:
    """Its fields, and whether they are all that an instance has, in its "dict" or its "slots".

    It is neither if the class has a check, or caches anything.
    """
    names, bases = frozenset(field.name for field in dataclasses.fields(kind)), kind.__mro__[:-1]
    members = [member for base in bases for member in vars(base).values()]
    held_in = ""
    if not hasattr(kind, "__post_init__"):
        if len(bases) == 1 and frozenset(vars(kind).get("__slots__", [""])) == names:
            held_in = "slots"
        elif not (
            any("__slots__" in vars(base) for base in bases)
            or any(isinstance(member, functools.cached_property) for member in members)
        ):
            held_in = "dict"
    if len(_SHAPES) >= _MOST_SHAPES:
        _SHAPES.clear()
    _SHAPES[kind] = names, held_in
    return _SHAPES[kind]
