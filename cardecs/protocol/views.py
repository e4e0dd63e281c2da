"""What one viewer may know of a table: plain data, with hidden cards as bare handles."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar, cast, overload

from msgspec import Raw, Struct

from cardecs._util.text import unknown
from cardecs.cards.card import Card
from cardecs.errors import InputError, SetupError
from cardecs.protocol.data import is_identical

C = TypeVar("C")

_UNWRITTEN = None, Raw()


class Components:
    """The components of one entity that a seat may see."""

    __slots__ = ("_by_type", "_encoded")

    def __init__(self, components: Iterable[object] = ()) -> None:
        # Sorted, because the order in which they were added could hint at a card's history.
        ordered = sorted(components, key=lambda component: type(component).__qualname__)
        self._by_type: dict[type, Any] = {type(component): component for component in ordered}
        self._encoded: tuple[object, Raw] = _UNWRITTEN
        """The last encoder to have written them, and what it wrote."""

    @overload
    def get(self, kind: type[C]) -> C | None: ...
    @overload
    def get(self, kind: type[C], default: C) -> C: ...
    def get(self, kind: type[C], default: C | None = None) -> C | None:
        """The component of that type, if the seat sees one."""
        return self._by_type.get(kind, default)

    def need(self, kind: type[C]) -> C:
        """The component of that type, which must be there to see."""
        if kind not in self._by_type:
            raise SetupError(f"This seat sees no {kind.__name__} here. Ask with get instead.")
        return cast(C, self._by_type[kind])

    def __iter__(self) -> Iterator[object]:
        return iter(self._by_type.values())

    def __eq__(self, other: object) -> bool:
        if self is other:
            return True
        if not isinstance(other, Components) or self._by_type != other._by_type:
            return False
        return all(is_identical(held, other.get(type(held))) for held in self)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return f"Components({list(self)})"


class CardView(Struct, frozen=True):
    """A card as one seat sees it. `card` is None if that is only its back.

    `handle` is this seat's name for it, until it is shuffled or enters another seat's hand.
    """

    handle: int
    card: Card | None
    components: Components


class PileView(Struct, frozen=True):
    """A pile as one seat sees it, bottom card first."""

    name: str
    cards: tuple[CardView, ...]
    components: Components


class Status(Struct, frozen=True):
    """The table apart from its piles. Each seat has components in `seats`, and one of `names`."""

    turn: int | None
    moves: int
    scores: tuple[int, ...]
    over: bool
    winners: tuple[int, ...]
    seats: tuple[Components, ...]
    components: Components
    names: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class View:
    """All that one seat may know of a table. `Table.view` makes it."""

    seat: int
    piles: tuple[PileView, ...]
    status: Status

    def __getitem__(self, name: str) -> PileView:
        """The pile of that name."""
        for pile in self.piles:
            if pile.name == name:
                return pile
        raise InputError(unknown("pile", name, (pile.name for pile in self.piles)))
