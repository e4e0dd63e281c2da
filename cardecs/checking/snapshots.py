"""A table's whole state as text, which compares across tables and across processes."""

import dataclasses
import enum
import functools
import operator
import os
import re
import sys
from collections.abc import Iterator, Mapping
from typing import Any

from cardecs.cards.card import Card
from cardecs.components.structure import Contents, Handle, InPile, Named
from cardecs.protocol.views import Components
from cardecs.rules.bookkeeping import Directory, Issued, Known
from cardecs.rules.conditions import Rule
from cardecs.rules.engine import engine_of
from cardecs.rules.entities import Entity, Pile, TableCard, store_of
from cardecs.rules.flow.frame import Frame
from cardecs.rules.table import Table

Snapshot = dict[str, frozenset[str]]
"""The components at each place: 'the table', 'seat 0', "the pile 'stock'", 'the card stock#3'."""

_Seen = dict[Entity, tuple[dict[type, Any] | None, frozenset[str]]]

_TOLD_BY_THE_PLACE = (Contents, Directory, InPile, Named)
_OF_ITS_HISTORY = (Handle, Issued, Known)
_DEEPEST = 12
_MOST_REMEMBERED = 20_000
_LONGEST = 150

# Each entry holds its value, so that the id cannot pass to another.
_remembered: dict[int, tuple[object, str]] = {}


def snapshot(table: Table, *, bare: bool = False) -> Snapshot:
    """A `bare` one leaves out handles and who has seen what, so twin cards are interchangeable."""
    skipped = _TOLD_BY_THE_PLACE + _OF_ITS_HISTORY * bare
    # Most entities are as they last were, and comparing is far cheaper than wording.
    last: _Seen = engine_of(table).cache.setdefault((snapshot, bare), {})
    taken = {}
    for place, entity in _places(table):
        store = store_of(entity)
        held, texts = last.get(entity, (None, frozenset()))
        if held is None or not _holds_the_same(store, held):
            changeable: list[object] = []
            texts = frozenset(
                f"Handle({value})" if kind is Handle else _text(value, changeable, 0)
                for kind, value in store.items()
                if kind not in skipped
            )
            last[entity] = None if changeable else dict(store.items()), texts
        taken[place] = texts
    return taken


def difference(first: Snapshot, second: Snapshot) -> tuple[str, str, str] | None:
    """The first place at which they differ, with what each has there that the other lacks."""
    if first == second:
        return None
    place = next(place for place in first | second if first.get(place) != second.get(place))
    one, other = (set(taken.get(place, ())) for taken in (first, second))
    return place, *contrasted(", ".join(sorted(one - other)), ", ".join(sorted(other - one)))


def contrasted(one: str, other: str) -> tuple[str, str]:
    """Two texts, each cut down to the part in which they begin to differ."""
    start = max(0, len(os.path.commonprefix([one, other])) - _LONGEST // 2)  # noqa: RUF071

    def cut(text: str) -> str:
        if len(text) <= _LONGEST:
            return text or "nothing"
        ending = "..." * (len(text) > start + _LONGEST)
        return "..." * bool(start) + text[start : start + _LONGEST] + ending

    return cut(one), cut(other)


def described(value: object) -> str:
    """Like `repr`, with no addresses, no set order, and none of the fields left at a default."""
    return _text(value, [], 0)


def _holds_the_same(store: Any, held: dict[type, Any]) -> bool:
    """By identity, since `==` passes over a `field(compare=False)`."""
    return len(store) == len(held) and all(map(operator.is_, store.values(), held.values()))


def _places(table: Table) -> Iterator[tuple[str, Entity]]:
    yield "the table", table
    for seat in range(table.seats):
        yield f"seat {seat}", table.seat(seat)
    for pile in table.piles():
        yield f"the pile {pile.name!r}", pile
        yield from zip(_card_places(pile.name, len(pile)), pile, strict=True)


@functools.lru_cache(maxsize=2048)
def _card_places(pile: str, count: int) -> list[str]:
    return [sys.intern(f"the card {pile}#{index}") for index in range(count)]


def _text(value: Any, changeable: list[object], depth: int) -> str:
    if value is None or type(value) in (str, int, bool, float):
        return repr(value)
    if (known := _remembered.get(id(value))) is not None:
        return known[1]
    already = len(changeable)
    text = _worded(value, changeable, depth)
    if len(changeable) == already and not isinstance(value, tuple | Components | Frame):
        if len(_remembered) > _MOST_REMEMBERED:
            _remembered.clear()
        _remembered[id(value)] = value, text
    return text


def _worded(value: Any, changeable: list[object], depth: int) -> str:
    name = type(value).__name__

    def part(inner: object) -> str:
        return _text(inner, changeable, depth + 1) if depth < _DEEPEST else "..."

    if isinstance(value, Card):
        return value.code
    if isinstance(value, enum.Enum):
        return f"{name}.{value.name}"
    if isinstance(value, Rule):
        return f"Rule({value.wording!r})"
    if isinstance(value, tuple | Components):
        return f"({', '.join(map(part, value))})"
    if isinstance(value, Frame):
        return part(tuple((f.step, f.seat, f.count, f.last) for f in value.lineage()))
    if isinstance(value, frozenset):
        return f"{{{', '.join(sorted(map(part, value)))}}}"
    if (fields := _fields(value.__class__)) is not None:
        if not value.__dataclass_params__.frozen:
            changeable.append(value)
        held = ((field, getattr(value, field.name)) for field in fields)
        shown = (f"{f.name}={part(inner)}" for f, inner in held if not _is_default(inner, f))
        return f"{name}({', '.join(shown)})"
    if callable(value):
        return str(getattr(value, "__qualname__", name))
    changeable.append(value)
    if isinstance(value, Pile | TableCard):
        # By its place, since a gesture may point at a card that its seat cannot see.
        return value.name if isinstance(value, Pile) else value.ref
    if isinstance(value, Mapping):
        return f"{{{', '.join(sorted(map(part, value.items())))}}}"
    if isinstance(value, list | set):
        return part(tuple(value) if isinstance(value, list) else frozenset(value))
    if re.search(r" at 0x[0-9a-fA-F]+", text := repr(value)):
        return name + part(getattr(value, "__dict__", {}))
    return text


def _is_default(value: object, field: dataclasses.Field[Any]) -> bool:
    return type(value) is type(field.default) and value == field.default


@functools.lru_cache(maxsize=1024)
def _fields(kind: Any) -> list[dataclasses.Field[Any]] | None:
    return list(dataclasses.fields(kind)) if dataclasses.is_dataclass(kind) else None
