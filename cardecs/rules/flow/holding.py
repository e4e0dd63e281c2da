"""What a step holds on to, in its settings and in its functions."""

import functools
from collections.abc import Iterable, Iterator
from types import FunctionType, MethodType
from typing import Any

from cardecs.rules.flow.steps import Step


def held_by(value: object, seen: set[int] | None = None) -> Iterator[object]:
    """The value and all that it holds. A function holds its closure and defaults, not globals."""
    seen = set() if seen is None else seen
    if id(value) not in seen:
        seen.add(id(value))
        yield value
        for part in _parts_of(value):
            yield from held_by(part, seen)


def _parts_of(value: object) -> Iterable[object]:
    if isinstance(value, Step):
        return list(vars(value).values())
    if isinstance(value, tuple | list | set | frozenset):
        return value
    if isinstance(value, dict):
        return [*value, *value.values()]
    if isinstance(value, functools.partial):
        return value.func, value.args, value.keywords
    if isinstance(value, MethodType):
        return (value.__self__,)
    if isinstance(value, FunctionType):
        return [value.__defaults__, value.__kwdefaults__, *map(_contents, value.__closure__ or ())]
    return ()


def _contents(cell: Any) -> object:
    try:
        return cell.cell_contents
    except ValueError:
        return None
