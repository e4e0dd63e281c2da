"""Making frozen dataclasses without their `__init__`, which sets one field at a time.

`instances.pyx` says the same through Python's C interface, and is compiled in this file's place.
"""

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
