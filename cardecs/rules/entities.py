"""Live references to a table's entities: reading one always gives its state now."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, NoReturn, Protocol, TypeVar, overload

from cardecs.cards.card import Card, Rank, Suit
from cardecs.components.chips import Chips
from cardecs.components.layout import Face
from cardecs.components.readouts import Figures
from cardecs.components.roles import Owner, Private
from cardecs.components.seating import Plate, Team
from cardecs.components.structure import Contents, InPile, Named
from cardecs.components.validation import Derived, Live, require_component
from cardecs.errors import SetupError
from cardecs.rules.bookkeeping import TABLE, Score
from cardecs.rules.changing import changed, is_same, require_kind, with_amount
from cardecs.rules.journal import Journal
from cardecs.rules.readonly import CardList

if TYPE_CHECKING:
    import typing_extensions

    from cardecs.rules.table import Table

    D = typing_extensions.TypeVar("D", default=None)

C = TypeVar("C")

_SIGHT = frozenset({Face, Owner, Private, Card})
"""The components that decide who sees a card, and what they see."""
_SPECIAL = _SIGHT | {Chips}


class Store(Protocol):
    """An entity's dict of components, with the type of each."""

    @overload
    def __getitem__(self, kind: type[Contents], /) -> tuple[TableCard, ...]: ...
    @overload
    def __getitem__(self, kind: type[C], /) -> C: ...
    def __setitem__(self, kind: type, value: Any, /) -> None: ...
    def __contains__(self, kind: type, /) -> bool: ...
    def __iter__(self) -> Iterator[type]: ...
    def get(self, kind: type[C], default: C | None = None, /) -> C | None: ...
    def items(self) -> Iterable[tuple[type, Any]]: ...


class Entity:
    """Anything that holds components: a card, a pile, a seat, or the table itself."""

    # With no dict, an attribute that undo would miss cannot be hung on one.
    __slots__ = ("_journal", "_number", "_store", "table")

    def __init__(self, table: Table, number: int, journal: Journal) -> None:
        self.table = table
        self._number = number
        self._journal = journal
        self._store: Store = journal.stores[number]

    def get(self, kind: type[C], default: D = None) -> C | D:  # type: ignore[assignment]
        """The component of that type, or else the default."""
        if type(kind) is not type:
            require_kind(kind, "get")
            if issubclass(kind, Derived):
                return kind.of(self)
        return self._store.get(kind, default)  # type: ignore[return-value]

    def need(self, kind: type[C]) -> C:
        """The component of that type, which must be there."""
        try:
            return self._store[kind]
        except KeyError:
            if isinstance(kind, type) and issubclass(kind, Derived):
                return kind.of(self)
            name = getattr(kind, "__name__", kind)
            raise SetupError(f"{self!r} has no {name}. Set one first, or ask with get.") from None

    def set(self, component: object) -> None:
        """Add a component, or replace the one of its type."""
        kind = type(component)
        if self._journal.is_watched:
            if component is not None and is_same(self._store.get(kind), component):
                self._journal.require_open()
                return
            require_component(component, self)
        self._write(kind, component)
        if kind in _SPECIAL:
            self._note_change_of(kind)

    def update(self, kind: type[C], /, **fields: Any) -> C:
        """Change some fields of a component, and return it as it now is."""
        component = changed(self.need(kind), fields)
        if self._journal.is_watched or kind in self._journal.shaping or kind in _SPECIAL:
            self.set(component)
        else:
            self._journal.require_open()
            self._replace(kind, component)
        return component

    def remove(self, kind: type) -> None:
        """Take away the component of that type, if there is one."""
        if kind not in self._store:
            require_kind(kind, "remove")
            self._journal.require_open()
            return
        self._write(kind, None)
        if kind in _SIGHT:
            self._note_change_of(kind)

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            f"{self!r} cannot be copied. To try an action, do it on an imagined table, and undo it."
        )

    def _write(self, kind: type, value: object | None) -> None:
        """Set a value with no checks, or with None remove it."""
        self._journal.write(self._number, kind, value)

    def _replace(self, kind: type, value: object) -> None:
        """Write over what is there already, and shapes nothing, within a transaction."""
        if self._journal.remembers:
            self._journal.pending.append((self._number, kind, self._store[kind], value))
        self._store[kind] = value

    def _note_change_of(self, kind: type) -> None:
        pass


class Player(Entity):
    """A seat, and whoever plays it. Its own piles are attributes: `player.hand` is 'hand-2'.

    It stands for its number wherever a seat or an index is wanted.
    """

    __slots__ = ()

    @property
    def seat(self) -> int:
        return self._number - TABLE - 1

    @property
    def score(self) -> int:
        return self._store[Score].points

    @property
    def left(self) -> Player:
        """The next player clockwise."""
        return self.table._pieces.seats[(self.seat + 1) % self.table.seats]

    @property
    def right(self) -> Player:
        return self.table._pieces.seats[self.seat - 1]

    @property
    def across(self) -> Player:
        """The player opposite, who among two teams of two is the partner."""
        return self.table._pieces.seats[(self.seat + self.table.seats // 2) % self.table.seats]

    @property
    def team(self) -> int:
        """Its place in `table.teams`. Without teams, each player is one."""
        team = self._store.get(Team)
        return self.seat if team is None else team.number

    def show(self, name: str, value: object) -> None:
        """Put a figure, such as a bid, on the player's plate for all to see. None takes it off."""
        if self._journal.is_watched:
            shown = {figure.name: figure.value for figure in self.get(Plate, Plate()).figures}
            figures = {k: v for k, v in (shown | {name: value}).items() if v is not None}
            self.set(Plate(Figures(figures).top))

    def __getattr__(self, group: str) -> Pile:
        if not group.startswith("_") and f"{group}-{self.seat}" in self.table:
            return self.table[f"{group}-{self.seat}"]
        raise AttributeError(
            f"A player has no {group!r}, and the table has no pile '{group}-{self.seat}'."
        )

    def __index__(self) -> int:
        return self.seat

    def __repr__(self) -> str:
        return f"Seat {self.seat}"


class Pile(Entity):
    """A named pile. It has a length, is false when empty, and iterates bottom card first."""

    __slots__ = ("_within",)

    def __init__(self, table: Table, number: int, journal: Journal) -> None:
        Entity.__init__(self, table, number, journal)
        self._within = InPile(number)

    @property
    def name(self) -> str:
        return self._store[Named].name

    @property
    def group(self) -> str:
        """The name without its number: 'column' for 'column-3'."""
        return self._store[Named].group

    @property
    def cards(self) -> list[TableCard]:
        """The cards as they lie now, bottom first. It is read-only: `table.move` moves them."""
        return CardList(self._store[Contents])

    @property
    def top(self) -> TableCard | None:
        contents = self._store[Contents]
        return contents[-1] if contents else None

    @property
    def owner(self) -> int | None:
        owner = self._store.get(Owner)
        return None if owner is None else owner.seat

    @property
    def chips(self) -> int:
        """The money in it, which is 0 unless it has `Chips`. A rule may set it, as for a rebuy."""
        chips = self._store.get(Chips)
        return 0 if chips is None else chips.amount

    @chips.setter
    def chips(self, amount: int) -> None:
        self.set(with_amount(self.need(Chips), amount))

    def _note_change_of(self, kind: type) -> None:
        if kind is Chips and self:
            raise SetupError(f"{self!r} holds cards, so it takes no chips. Use another pile.")
        if kind is Owner and Owner in self._store:
            self.table._pieces.require_seat(self._store[Owner].seat)
        if kind in (Owner, Private):
            self.table._transaction.note_new_holder(self)

    def _renew(self) -> None:
        self._replace(Contents, (*self._store[Contents],))

    def __len__(self) -> int:
        return len(self._store[Contents])

    def __iter__(self) -> Iterator[TableCard]:
        return iter(self._store[Contents])

    def __repr__(self) -> str:
        return f"Pile {self.name!r}"


class TableCard(Entity):
    """One card on a table. Twins from two packs have equal `card`s, and are different entities.

    Setting a `Card` on it turns it into that card.
    """

    __slots__ = ()

    @property
    def card(self) -> Card:
        return self._store[Card]

    @property
    def rank(self) -> Rank:
        return self._store[Card].rank

    @property
    def suit(self) -> Suit:
        return self._store[Card].suit

    @property
    def color(self) -> str | None:
        return self._store[Card].suit.color

    @property
    def code(self) -> str:
        return self._store[Card].code

    @property
    def ref(self) -> str:
        """This very card by where it lies now, for an action's field: 'hand#2'.

        Unlike `code`, it tells twins apart and gives away nothing hidden. `table.card` reads it.
        """
        pile = self.pile._store
        return f"{pile[Named].name}#{pile[Contents].index(self)}"

    @property
    def spoken(self) -> str:
        return self.card.spoken

    @property
    def face_up(self) -> bool:
        return self._store[Face].up

    @property
    def pile(self) -> Pile:
        return self.table._pieces.piles[self._store[InPile].pile]

    def is_seen_by(self, seat: int) -> bool:
        """Whether the seat has its face in sight now."""
        store = self._store
        if not store[Face].up:
            return False
        pile = self.table._pieces.piles[store[InPile].pile]
        return (Private not in pile._store and Private not in store) or pile.owner == seat

    def _note_change_of(self, kind: type) -> None:
        if kind is Card:
            self.table._pieces.index(self.card, self._number)
        if InPile in self._store:
            self.table._transaction.exposed.append(self)
            pile = self.pile
            pile._renew()

    def __repr__(self) -> str:
        return f"Card {self.code}"


def store_of(entity: Entity) -> Store:
    """The entity's own dict of components, for a busy loop to read. Never write to it."""
    return entity._store


def components_of(entity: Entity) -> list[object]:
    """Its components, less the bare values of `Contents` and `Handle`."""
    return [held for kind, held in entity._store.items() if isinstance(held, kind)]


Live.register(Entity)
