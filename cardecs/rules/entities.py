"""Live references to a table's entities: reading one always gives its state now."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from typing import TYPE_CHECKING, Any, TypeVar, overload

from cardecs.cards.card import Card, Rank, Suit
from cardecs.components.chips import Chips
from cardecs.components.layout import Face
from cardecs.components.roles import Owner, Private
from cardecs.errors import SetupError
from cardecs.rules.bookkeeping import Contents, InPile, Named
from cardecs.text import quote
from cardecs.world import World

if TYPE_CHECKING:
    from cardecs.rules.table import Table

C = TypeVar("C")


def require_component(component: object, holder: str) -> None:
    """Catch what no query would match, and what could change behind the journal's back."""
    if isinstance(component, type):
        name = component.__name__
        raise SetupError(f"{holder} was given the class {name}. Call it to make one: {name}(...).")
    if not is_dataclass(component):
        raise SetupError(
            f"{holder} was given {quote(component)}, which is not a component. "
            "A component is an instance of a frozen dataclass."
        )
    settings: Any = getattr(component, "__dataclass_params__", None)
    if not settings.frozen:
        raise SetupError(
            f"{holder} was given a {type(component).__name__}, which can be changed in place, "
            "where undo would miss it. Declare it with @dataclass(frozen=True)."
        )
    _require_plain(component, f"{holder} was given a {type(component).__name__} that holds")


def _require_plain(value: object, opening: str) -> None:
    if isinstance(value, list | dict | set):
        raise SetupError(
            f"{opening} a {type(value).__name__}, which can be changed where undo would miss it. "
            "Use a tuple or a frozenset."
        )
    if isinstance(value, Entity):
        raise SetupError(
            f"{opening} {value!r}, which every seat could then read. Keep a pile's name. "
            "To remember a card, set a component on it, and find it with table.query."
        )
    if is_dataclass(value):
        value = tuple(getattr(value, field.name) for field in fields(value))
    for part in value if isinstance(value, tuple | frozenset) else ():
        _require_plain(part, opening)


class Entity:
    """Anything that holds components: a card, a pile, a seat, or the table itself."""

    def __init__(self, table: Table, number: int) -> None:
        self.table = table
        self._number = number
        self._world: World = table._world

    @overload
    def get(self, kind: type[C]) -> C | None: ...
    @overload
    def get(self, kind: type[C], default: C) -> C: ...
    def get(self, kind: type[C], default: C | None = None) -> C | None:
        """The component of that type, if there is one."""
        found = self._world.get(self._number, kind)
        return default if found is None else found

    def set(self, component: object) -> None:
        """Add a component, or replace the one of its type."""
        if component is None or self._world.get(self._number, type(component)) != component:
            require_component(component, repr(self))
        self.table._journal.write(self._number, type(component), component)

    def remove(self, kind: type) -> None:
        """Take away the component of that type, if there is one."""
        self.table._journal.write(self._number, kind, None)


class Seat(Entity):
    def __repr__(self) -> str:
        return f"Seat {self.table._seats.index(self)}"


class Pile(Entity):
    """A named pile. Like a list of its cards, bottom first, it is false when empty."""

    @property
    def name(self) -> str:
        return self._world.need(self._number, Named).name

    @property
    def group(self) -> str:
        """The name without its number: 'column' for 'column-3'."""
        return self._world.need(self._number, Named).group

    @property
    def cards(self) -> list[TableCard]:
        cards = self.table._cards
        return [cards[number] for number in self._contents]

    @property
    def top(self) -> TableCard | None:
        contents = self._contents
        return self.table._cards[contents[-1]] if contents else None

    @property
    def owner(self) -> int | None:
        owner = self.get(Owner)
        return None if owner is None else owner.seat

    @property
    def chips(self) -> int:
        """The money in it, which is 0 unless it has `Chips`."""
        chips = self.get(Chips)
        return 0 if chips is None else chips.amount

    def set(self, component: object) -> None:
        if isinstance(component, Chips) and self:
            raise SetupError(f"{self!r} holds cards, so it takes no chips. Use another pile.")
        super().set(component)

    @property
    def _contents(self) -> tuple[int, ...]:
        return self._world.need(self._number, Contents).cards

    def __len__(self) -> int:
        return len(self._contents)

    def __iter__(self) -> Iterator[TableCard]:
        return iter(self.cards)

    def __repr__(self) -> str:
        return f"Pile {self.name!r}"


class TableCard(Entity):
    """One card on a table. Twins from two packs have equal `card`s, and are different entities."""

    @property
    def card(self) -> Card:
        return self._world.need(self._number, Card)

    @property
    def rank(self) -> Rank:
        return self._world.need(self._number, Card).rank

    @property
    def suit(self) -> Suit:
        return self._world.need(self._number, Card).suit

    @property
    def color(self) -> str | None:
        return self.suit.color

    @property
    def code(self) -> str:
        return self.card.code

    @property
    def ref(self) -> str:
        """This very card by where it lies now, for an action's field: 'hand#2'.

        Unlike `code`, it tells twins apart and gives away nothing hidden. `table.card` reads it.
        """
        return f"{self.pile.name}#{self.pile._contents.index(self._number)}"

    @property
    def spoken(self) -> str:
        return self.card.spoken

    @property
    def face_up(self) -> bool:
        return self._world.need(self._number, Face).up

    @property
    def pile(self) -> Pile:
        return self.table._piles[self._world.need(self._number, InPile).pile]

    def set(self, component: object) -> None:
        """Add or replace a component. A `Card` turns this card into that one."""
        super().set(component)
        if isinstance(component, Card):
            self.table._index(component, self._number)

    def is_seen_by(self, seat: int) -> bool:
        if not self.face_up:
            return False
        pile = self.pile
        return (pile.get(Private) is None and self.get(Private) is None) or pile.owner == seat

    def __repr__(self) -> str:
        return f"Card {self.code}"
