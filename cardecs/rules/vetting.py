"""Catching the usual slips in an action's class where they are made."""

import dataclasses
import functools
import weakref
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, get_args, get_origin

from cardecs._util.introspection import annotations_so_far
from cardecs._util.text import quote
from cardecs.cards.card import Card
from cardecs.errors import SetupError
from cardecs.rules.callbacks import WRONG, one, several, vet_method, vet_result
from cardecs.rules.entities import Pile, TableCard
from cardecs.rules.gestures import Gesture

_METHODS = ("refusal", "apply", "wording", "warning", "is_long_shot", "gesture")
_INSTANCES_VETTED = 64

added: weakref.WeakSet[type] = weakref.WeakSet()
"""The kinds of action that some game has."""


class InOrder(frozenset[Any]):
    """A frozenset that is read in sorted order. A plain one's order differs in each process."""

    __slots__ = ()

    def __iter__(self) -> Iterator[Any]:
        try:
            return iter(sorted(super().__iter__()))
        except TypeError:
            return iter(sorted(super().__iter__(), key=repr))

    def __repr__(self) -> str:
        return f"{{{', '.join(map(repr, self))}}}" if self else "frozenset()"


def vet_methods(kind: type, base: type) -> None:
    """`base` is Action."""
    vet_method(kind, "offer", "cls", "table", "seat")
    for name in _METHODS:
        vet_method(kind, name, "self", "table", "seat")
    vet_result(kind, "offer", several(base), "a list of actions, such as [cls()], or else []")
    vet_result(kind, "wording", one(str), "the action in words")
    vet_result(kind, "warning", one(str | None), "a question, or None")
    vet_result(kind, "gesture", _gestures, "one such as Button('Go'), or a tuple of them")


def order_sets(kind: Any) -> None:
    """Let each `frozenset` field take any iterable. It runs before `dataclass` does."""
    names = [name for name, hint in annotations_so_far(kind).items() if _is_a_set(hint)]
    if not names:
        return
    own = getattr(kind, "__post_init__", None)

    def settle(action: Any) -> None:
        for name in names:
            given = getattr(action, name)
            if isinstance(given, str) or not isinstance(given, Iterable):
                raise SetupError(
                    f"{kind.__name__}.{name} is a set, and was given {quote(given)}. "
                    f"Give it several together: [{quote(given)}, ...]."
                )
            object.__setattr__(action, name, InOrder(given))
        if own is not None:
            own(action)

    kind.__post_init__ = settle


def vet_fields(kind: Any) -> None:
    """Look at the first few actions of this kind as they are made, and then get out of the way."""
    if kind in added:
        return
    added.add(kind)
    plain, left = kind.__init__, _INSTANCES_VETTED

    @functools.wraps(plain)
    def vetted(action: Any, /, *values: Any, **named: Any) -> None:
        nonlocal left
        plain(action, *values, **named)
        for field in dataclasses.fields(action):
            if problem := _problem(getattr(action, field.name)):
                raise SetupError(f"{kind.__name__}.{field.name} was given {problem}")
        left -= 1
        if left <= 0:
            kind.__init__ = plain

    kind.__init__ = vetted


def _gestures(given: object) -> object:
    made = given if isinstance(given, tuple) else (given,)
    return given if all(isinstance(each, Gesture) for each in made) else WRONG


def _is_a_set(hint: object) -> bool:
    if get_origin(hint) is Annotated:
        hint = get_args(hint)[0]
    name = hint if isinstance(hint, str) else getattr(hint, "__name__", "")
    return name.partition("[")[0].lower() == "frozenset" and "|" not in name


def _problem(value: object) -> str | None:
    match value:
        case TableCard():
            return "a card itself, which cannot be saved. Give card.code or card.ref."
        case Card():
            return "a card itself, which cannot be saved. Give card.code."
        case Pile():
            return "a pile itself, which cannot be saved. Give pile.name."
        case list() | set() | dict():
            return (
                f"a {type(value).__name__}, which can change. Give it a tuple, "
                "or declare it a frozenset if the order does not matter."
            )
        case Iterator():
            return "an iterator, which can be read only once. Give it a tuple."
        case tuple() | frozenset():
            return next(filter(None, map(_problem, value)), None)
    return None
