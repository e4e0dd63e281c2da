"""Comparing components, and copying one with some fields changed."""

import dataclasses
import functools
from typing import Any, TypeVar

from cardecs._util.text import quote, unknown
from cardecs.errors import SetupError
from cardecs.rules.instances import copied

C = TypeVar("C")

_PLAIN = frozenset({int, str, bool, float, type(None)})
_MOST_SHAPES = 1024
_SHAPES: dict[type, tuple[frozenset[str], bool]] = {}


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
    names, is_bare = _SHAPES.get(kind) or _shape_of(kind)
    if is_bare and (copy := copied(component, changes)) is not None:
        return copy
    if not changes.keys() <= names:
        stray = min(changes.keys() - names)
        raise SetupError(unknown(f"field of {kind.__name__} called", stray, sorted(names)))
    return dataclasses.replace(component, **changes)  # type: ignore[type-var]


def _shape_of(kind: type) -> tuple[frozenset[str], bool]:
    """Its fields, and whether an instance is those alone, with no check and nothing cached."""
    members = [member for base in kind.__mro__[:-1] for member in vars(base).values()]
    is_bare = not (
        hasattr(kind, "__post_init__")
        or any("__slots__" in vars(base) for base in kind.__mro__)
        or any(isinstance(member, functools.cached_property) for member in members)
    )
    if len(_SHAPES) >= _MOST_SHAPES:
        _SHAPES.clear()
    _SHAPES[kind] = frozenset(field.name for field in dataclasses.fields(kind)), is_bare
    return _SHAPES[kind]
