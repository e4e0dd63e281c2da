"""A mark of where a game stands, by which a save can tell that the rules have changed.

It is part of the stored format, and leaves out all of cardecs's own that is only shown.
"""

import dataclasses
import enum
import functools
import hashlib
import json
from collections.abc import Iterator, Mapping, Set
from numbers import Number

from cardecs.cards.card import Card
from cardecs.components.chips import Chips
from cardecs.components.roles import Redeals
from cardecs.rules.entities import Entity, Pile, TableCard
from cardecs.rules.table import Table

_DEEPEST = 12


def digest_of(table: Table) -> str:
    piles = sorted((name, cards) for name, cards in table.position().items() if cards)
    standing = [piles, table.scores, table.turn, table.over, table.winners, sorted(_values(table))]
    return hashlib.sha256(json.dumps(standing, default=str).encode()).hexdigest()[:16]


def whole_state(table: Table) -> object:
    """What a digest covers, and all that it leaves out after a checkpoint."""
    return table.position(), table.scores, table.turn, table.round, sorted(_all_values(table))


def _values(table: Table) -> Iterator[tuple[str, str]]:
    """Each value that the rules keep, with its place."""
    game = table.game
    if table._history.origin.checkpoint is not None:
        # The game has said that these are all of its state. Resuming sets the rest up afresh.
        kinds = *game._declaration.kept_kinds, *(game._declaration.saving.checkpoint or ())
        held = (table.get(kind) for kind in kinds if kind is not game._declaration.options_class)
        yield from (("table", _text(component)) for component in held if component is not None)
    else:
        yield from _all_values(table)


def _all_values(table: Table) -> Iterator[tuple[str, str]]:
    game = table.game
    for place, entity in _places(table):
        for kind, component in entity._store.items():
            if kind is Chips and component.amount:
                yield place, f"Chips {component.amount}"
            elif kind is Redeals and component.count:
                yield place, f"Redeals {component.count}"
            elif _is_a_games_own(kind) and kind is not game._declaration.options_class:
                yield place, _text(component)


def _places(table: Table) -> Iterator[tuple[str, Entity]]:
    yield "table", table
    for seat in range(table.seats):
        yield f"seat {seat}", table.seat(seat)
    for pile in table.piles():
        yield f"pile {pile.name}", pile
        for index, card in enumerate(pile):
            yield f"card {index} {pile.name}", card


@functools.lru_cache(maxsize=1024)
def _is_a_games_own(kind: type) -> bool:
    module = kind.__module__
    return module.startswith("cardecs.games.") or not module.startswith("cardecs.")


def _text(value: object, depth: int = 0) -> str:
    """The same in every process. A field that is zero or empty is left out, so may be added."""

    def part(inner: object) -> str:
        return _text(inner, depth + 1) if depth < _DEEPEST else ""

    name = type(value).__name__
    if isinstance(value, enum.Enum):
        return f"{name}.{value.name}"
    if value is None or isinstance(value, str | int | float | bytes):
        return json.dumps(value, default=bytes.hex)
    if isinstance(value, Card):
        return value.code
    if isinstance(value, Pile):
        return value.name
    if isinstance(value, TableCard):
        return value.code
    if isinstance(value, tuple | list):
        return f"({','.join(map(part, value))})"
    if isinstance(value, Set | Mapping):
        items = value.items() if isinstance(value, Mapping) else value
        return f"{{{','.join(sorted(map(part, items)))}}}"
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        held = ((f.name, getattr(value, f.name)) for f in dataclasses.fields(value) if f.compare)
        said = sorted(f"{field}={part(inner)}" for field, inner in held if not _is_blank(inner))
        return f"{name}({','.join(said)})"
    return str(value) if isinstance(value, Number) else name


def _is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str | int | float | tuple | Set) and not value)
