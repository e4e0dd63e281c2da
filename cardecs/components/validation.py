"""Checking that what an author gives as a component is one."""

import dataclasses
from abc import ABC, abstractmethod
from collections.abc import Iterator, MutableMapping, MutableSequence, MutableSet
from types import MethodType
from typing import Any, Self

from cardecs._util.text import quote
from cardecs.errors import SetupError

_PLAIN = frozenset({int, str, bool, float, type(None)})
_CHANGEABLE = MutableSequence, MutableMapping, MutableSet, Iterator


class Live(ABC):  # noqa: B024
    """What refers to a table, and so may not be kept in a component. Entity is registered."""


class Derived(ABC):
    """A component that is never stored: `get` and `need` work it out with its classmethod `of`.

    So it cannot disagree with the piles that it counts. It is in no view and no query.
    """

    @classmethod
    @abstractmethod
    def of(cls, entity: Any) -> Self:
        """Its value now, for the table, seat, pile or card that was asked."""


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
    if Derived in type(component).__mro__:
        raise SetupError(f"{name} is worked out, so it cannot be set. Change what it is made from.")
    if not settings.frozen:
        raise SetupError(
            f"{holder} was given a {name}, which can be changed in place, "
            "where undo would miss it. Declare it with @dataclass(frozen=True)."
        )
    if (fault := _fault_in(component)) is not None:
        raise SetupError(f"{holder} was given a {name} that holds {fault}")


def _is_a_changeable_dataclass(value: object) -> bool:
    settings = getattr(type(value), "__dataclass_params__", None)
    return settings is not None and not settings.frozen


def _fault_in(value: object) -> str | None:
    parts: Any = ()
    if isinstance(value, tuple | frozenset):
        parts = value
    elif isinstance(value, _CHANGEABLE) or _is_a_changeable_dataclass(value):
        name = "list" if isinstance(value, list) else type(value).__name__
        return (
            f"a {name}, which can be changed where undo would miss it. "
            "Use a tuple, a frozenset or a frozen dataclass."
        )
    elif isinstance(value, Live):
        return (
            f"{value!r}, which every seat could then read. Keep a pile's name. "
            "To remember a card, set a component on it, and find it with table.query."
        )
    elif dataclasses.is_dataclass(value) and not isinstance(value, type):
        parts = [getattr(value, field.name) for field in dataclasses.fields(value)]
    for part in parts:
        if type(part) not in _PLAIN and (fault := _fault_in(part)) is not None:
            return fault
    return None
