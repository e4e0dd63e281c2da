"""Making frozen dataclasses without their `__init__`, which sets one field at a time.

`instances.pyx` says the same through Python's C interface, and is compiled in this file's place.
"""

import functools
from typing import Any, TypeVar

C = TypeVar("C")


def holding(kind: type[C], fields: dict[str, Any]) -> C:
    made = object.__new__(kind)
    object.__setattr__(made, "__dict__", fields)
    return made


def copied(original: C, changes: dict[str, Any]) -> C | None:
    """None if a change names no field."""
    # A plain `copy` would share its keys with the class, and Python reads those more slowly.
    fields = {**original.__dict__, **changes}
    return holding(type(original), fields) if len(fields) == len(original.__dict__) else None


def copied_slots(original: C, changes: dict[str, Any]) -> C:
    """For a class whose own `__slots__` are all that it holds."""
    made = object.__new__(type(original))
    for name, write in _slots_of(original.__class__):  # type: ignore[arg-type]
        write(made, changes[name] if name in changes else getattr(original, name))
    return made


@functools.lru_cache(maxsize=1024)
def _slots_of(kind: Any) -> list[tuple[str, Any]]:
    return [(name, vars(kind)[name].__set__) for name in kind.__slots__]
