"""The components in which a table keeps its own state, so that undo can miss none of it."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass

from cardecs.components.secrecy import internal

TABLE = 1
"""The entity of the table itself. The seats' entities follow it."""


@internal
@dataclass(frozen=True, slots=True)
class Known:
    """The seats, one bit each, that have seen this card and know which pile it is in."""

    seats: int


@internal
@dataclass(frozen=True, slots=True)
class Directory:
    """Every pile's entity by its name, in declared order."""

    piles: Mapping[str, int]


@internal
@dataclass(frozen=True, slots=True)
class Issued:
    """The last entity and the last handle given out."""

    entity: int
    handle: int = 0


@internal
@dataclass(frozen=True, slots=True)
class Drawn:
    """How many random numbers have been used: with the seed, the generator's whole state."""

    count: int = 0


@internal
@dataclass(frozen=True, slots=True)
class Score:
    points: int = 0


@internal
@dataclass(frozen=True, slots=True)
class Turn:
    """The seat to act, or None if any may."""

    seat: int | None = 0


turn_of = functools.lru_cache(maxsize=64)(Turn)


@internal
@dataclass(frozen=True, slots=True)
class Outcome:
    winners: tuple[int, ...]
