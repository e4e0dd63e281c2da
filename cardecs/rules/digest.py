"""A mark of where a game stands, by which a save can tell that the rules have changed.

It is part of the stored format, and leaves out all of cardecs's own that is only shown.
"""

import dataclasses
import enum
import functools
import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from numbers import Number

from cardecs.cards.card import Card
from cardecs.components.chips import Chips
from cardecs.components.roles import Redeals
from cardecs.rules.entities import Entity, Pile, TableCard
from cardecs.rules.table import Table

_DEEPEST = 12


def is_digest_of(table: Table, digest: str) -> bool:
    """Whether it is the table's, now or as it was before the game retired some components."""
    if digest == digest_of(table):
        return True
    retired = table.game._declaration.retired
    return retired is not None and digest == digest_of(table, retired(table))


def digest_of(table: Table, retired: Mapping[str, Mapping[str, object]] | None = None) -> str:
    piles = sorted((name, cards) for name, cards in table.position().items() if cards)
    more = [("table", _fields_text(name, held.items())) for name, held in (retired or {}).items()]
    values = sorted([*_values(table), *more])
    standing = [piles, table.scores, table.turn, table.over, table.winners, values]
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
        return _fields_text(name, held, part)
    return str(value) if isinstance(value, Number) else name


def _fields_text(
    name: str, fields: Iterable[tuple[str, object]], part: Callable[[object], str] = _text
) -> str:
    said = sorted(f"{field}={part(inner)}" for field, inner in fields if not _is_blank(inner))
    return f"{name}({','.join(said)})"


def _is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str | int | float | tuple | Set) and not value)
