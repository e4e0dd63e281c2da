"""Checking the components that authors give, and copying one with some fields changed."""

import dataclasses
import functools
from types import MethodType
from typing import Any, NoReturn, TypeVar

from cardecs.errors import SetupError
from cardecs.rules.instances import copied
from cardecs.text import quote, unknown

C = TypeVar("C")

_PLAIN = frozenset({int, str, bool, float, type(None)})
_MOST_SHAPES = 1024
_SHAPES: dict[type, tuple[frozenset[str], bool]] = {}


class Live:
    """The base of what refers to a table, and so may not be kept in a component."""

    __slots__ = ()


class ScoreList(list[int]):
    """In a plain list, `table.scores[0] += 1` would change a copy, and say nothing."""

    def __setitem__(self, seat: Any, points: Any) -> NoReturn:
        raise SetupError(
            "table.scores cannot be changed. Add points with table.score(points, seat=seat), "
            "or work on a copy: list(table.scores)."
        )


def require_component(component: object, holder: object) -> None:
    """Catch what no query would match, and what could change behind the journal's back."""
    if isinstance(component, type):
        name = component.__name__
        raise SetupError(f"{holder} was given the class {name}. Call it to make one: {name}(...).")
    if isinstance(component, MethodType):
        name = component.__qualname__
        raise SetupError(f"{holder} was given {name} itself. Call it to make one: {name}(...).")
    if not dataclasses.is_dataclass(component):
        raise SetupError(
            f"{holder} was given {quote(component)}, which is not a component. "
            "A component is an instance of a frozen dataclass."
        )
    settings: Any = getattr(component, "__dataclass_params__", None)
    name = type(component).__name__
    if not settings.frozen:
        raise SetupError(
            f"{holder} was given a {name}, which can be changed in place, "
            "where undo would miss it. Declare it with @dataclass(frozen=True)."
        )
    if (fault := _fault_in(component)) is not None:
        raise SetupError(f"{holder} was given a {name} that holds {fault}")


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


def _fault_in(value: object) -> str | None:
    parts: Any = ()
    if isinstance(value, tuple | frozenset):
        parts = value
    elif isinstance(value, list | dict | set):
        return (
            f"a {type(value).__name__}, which can be changed where undo would miss it. "
            "Use a tuple or a frozenset."
        )
    elif isinstance(value, Live):
        return (
            f"{value!r}, which every seat could then read. Keep a pile's name. "
            "To remember a card, set a component on it, and find it with table.query."
        )
    elif dataclasses.is_dataclass(value) and not isinstance(value, type):
        names, _ = _SHAPES.get(type(value)) or _shape_of(type(value))
        parts = [getattr(value, name) for name in names]
    for part in parts:
        if type(part) not in _PLAIN and (fault := _fault_in(part)) is not None:
            return fault
    return None
