"""The piles and cards of a table, and the few journalled verbs that change them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar, cast

from cardecs.cards.card import Card
from cardecs.cards.chance import Chance
from cardecs.cards.spelling import Spellings
from cardecs.components.layout import Face
from cardecs.errors import InputError, SetupError
from cardecs.rules.bookkeeping import (
    TABLE,
    Contents,
    Directory,
    Drawn,
    InPile,
    Issued,
    Named,
    Score,
    Turn,
)
from cardecs.rules.entities import Entity, Pile, Seat, TableCard, require_component
from cardecs.rules.events import Event, Flipped, Moved, Paid, Shuffled
from cardecs.rules.hiding import hide_search, mint_handles, note_who_has_seen
from cardecs.rules.journal import Journal, Motion
from cardecs.rules.money import after_paying, require_no_chips
from cardecs.text import counted, nearest, quote, unknown
from cardecs.world import World

if TYPE_CHECKING:
    from cardecs.rules.table import Table

T = TypeVar("T")


class Surface(Entity):
    """The half of `Table` that rules read and write."""

    def __init__(self, seats: int, seed: int | None) -> None:
        self.seed = Chance(seed).seed
        self.seats = seats
        self._world = World()
        self._journal = Journal(self._world)
        self._events: list[Event] = []
        self._piles: dict[int, Pile] = {}
        self._cards: dict[int, TableCard] = {}
        self._spellings = Spellings()
        # Only ever grows, so `_with_code` checks each entry: undo may have taken the card away.
        self._by_code: dict[str, dict[int, None]] = {}
        self._world.create(Directory({}), Issued(TABLE + seats), Drawn(), Turn())
        super().__init__(cast("Table", self), TABLE)
        self._seats = [Seat(self.table, self._world.create(Score())) for _ in range(seats)]

    def __repr__(self) -> str:
        return "The table"

    def __getitem__(self, name: str) -> Pile:
        """The pile of that name."""
        number = self._directory.get(name)
        if number is None:
            raise InputError(unknown("pile", name, self._directory))
        return self._piles[number]

    def __contains__(self, name: str) -> bool:
        """Whether there is a pile of that name."""
        return name in self._directory

    def piles(self, group: str | None = None) -> list[Pile]:
        """Every pile in declared order, or those of one group."""
        piles = [self._piles[number] for number in self._directory.values()]
        if group is None:
            return piles
        found = [pile for pile in piles if pile.group == group]
        # A group whose piles come and go may be empty, but a near miss is a slip.
        if not found and (guess := nearest(group, {pile.group for pile in piles}, closeness=0.8)):
            raise InputError(unknown("group of piles", group, [guess]))
        return found

    def card(self, spelling: str) -> TableCard:
        """The card of a `ref`, or the first of a name such as 'KS' or '10♦', hidden or not."""
        if place := re.fullmatch(r"(.+)#([0-9]{1,9})", spelling):
            found = self[place[1]].cards[int(place[2]) :]
        else:
            found = self._with_code(self._spellings.card(spelling).code)
        if not found:
            raise InputError(f"The card {quote(spelling)} is not on the table.")
        return found[0]

    def seat(self, number: int) -> Entity:
        """A seat's entity, to hold a game's components for that player."""
        return self._seats[self._require_seat(number)]

    def position(self) -> dict[str, list[str]]:
        """Every pile as a record writes it: bottom card first, '-' before a face-down one."""
        return {
            pile.name: [card.code if card.face_up else f"-{card.code}" for card in pile]
            for pile in self.piles()
        }

    def pile(self, name: str, *components: object, cards: Iterable[Card] = ()) -> Pile:
        """Declare a pile. Its `cards`, bottom first, lie face down unless it has a `Face`."""
        if not isinstance(name, str) or not name:
            raise SetupError(f"A pile's name comes first, such as 'stock', not {quote(name)}.")
        if name in self._directory:
            raise SetupError(f"There are two piles named {name!r}. Give each a name of its own.")
        number = self._new_entity()
        pile = self._piles.setdefault(number, Pile(self.table, number))
        self._write(number, Named(name, re.sub(r"-\d+$", "", name)))
        self._write(number, Contents())
        self._write(TABLE, Directory({**self._directory, name: number}))
        for component in components:
            if pile.get(type(component)) is not None:
                raise SetupError(f"{pile!r} was given two {type(component).__name__}s. Keep one.")
            pile.set(component)
        if pile.owner is not None:
            self._require_seat(pile.owner)
        self.add_cards(cards, pile)
        return pile

    def remove_pile(self, pile: Pile | str) -> None:
        """Take an empty pile off the table. Events that name it can still be read."""
        pile = self._as_pile(pile)
        if pile:
            raise SetupError(f"{pile!r} still holds {counted(len(pile), 'card')}. Move them first.")
        if pile.chips:
            raise SetupError(f"{pile!r} still holds {pile.chips} in chips. Pay them out first.")
        self._end_beat("none")
        self._write(TABLE, Directory({k: v for k, v in self._directory.items() if k != pile.name}))
        self._end_beat("none")

    def add_cards(self, cards: Iterable[Card], to: Pile | str) -> list[TableCard]:
        """Bring new cards into the game, on top of a pile."""
        pile = self._as_pile(to)
        face = pile.get(Face, Face(up=False))
        added = [self._new_card(card, pile, face) for card in cards]
        self._write(pile._number, Contents((*pile._contents, *(card._number for card in added))))
        mint_handles(self.table, added)
        self._end_beat("none")
        return added

    def remove_cards(self, cards: TableCard | Iterable[TableCard]) -> None:
        """Take cards out of the game."""
        gone = dict.fromkeys(self._as_cards(cards))
        for pile in dict.fromkeys(card.pile for card in gone):
            self._write(pile._number, Contents(tuple(c._number for c in pile if c not in gone)))
        for card in gone:
            card.remove(InPile)
        self._end_beat("none")

    def move(
        self,
        cards: TableCard | Iterable[TableCard],
        to: Pile | str,
        *,
        face_up: bool | None = None,
        at: int | None = None,
    ) -> None:
        """Put cards on top of a pile in the order given, whatever its rules say.

        They are turned to `face_up` if that is given, or else to the pile's `Face` if it has one.
        With `at`, they go in above that many of the pile's other cards: 0 is the bottom.
        """
        by_source: list[list[TableCard]] = []
        for card in dict.fromkeys(self._as_cards(cards)):
            if not by_source or by_source[-1][0].pile is not card.pile:
                by_source.append([])
            by_source[-1].append(card)
        for packet in by_source:
            self._carry(packet, self._as_pile(to), face_up, "move", at)
            at = None if at is None else at + len(packet)

    def deal(
        self,
        source: Pile | str,
        to: Pile | str,
        count: int = 1,
        *,
        face_up: int | bool | None = None,
    ) -> None:
        """Deal from the top, one card at a time.

        `face_up` is as for `move`, or else a number: that many of the last go up, the rest down.
        """
        source, target = self._as_pile(source), self._as_pile(to)
        if not 0 <= count <= len(source):
            raise SetupError(
                f"Cannot deal {counted(count, 'card')} from {source.name!r}, "
                f"which holds {len(source)}. Check len(pile) first."
            )
        for index, card in enumerate([self._cards[n] for n in source._contents[::-1][:count]]):
            is_up = face_up if isinstance(face_up, bool | None) else index >= count - face_up
            self._carry([card], target, is_up, "deal")

    def flip(self, card: TableCard, *, face_up: bool | None = None) -> None:
        """Turn a card over where it lies, or to the side given."""
        (card,) = self._as_cards(card)
        if face_up != card.face_up:
            self._write(card._number, Face(not card.face_up))
            self._end_beat("flip", Flipped(card))

    def shuffle(self, pile: Pile | str) -> None:
        """Shuffle a pile. No seat can follow a card through it."""
        pile = self._as_pile(pile)
        # Every pile that a shuffle's beat touches is riffled, so earlier writes get their own.
        self._end_beat("none")
        cards = self.shuffled(pile.cards)
        self._write(pile._number, Contents(tuple(card._number for card in cards)))
        mint_handles(self.table, cards)
        self._end_beat("shuffle", Shuffled(pile))

    def pay(self, source: Pile | str, target: Pile | str, amount: int) -> None:
        """Move money between two piles that have `Chips`. Paying 0 does nothing."""
        source, target = self._as_pile(source), self._as_pile(target)
        left, gained = after_paying(source, target, amount)
        if amount:
            # The stage reads a payment from its beat, so earlier writes get their own.
            self._end_beat("none")
            self._write(source._number, left)
            self._write(target._number, gained)
            self._end_beat("pay", Paid(amount, source, target))

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """A new list in random order, from the table's own generator."""
        with self._chance() as chance:
            return chance.shuffled(items)

    def pick(self, weights: Mapping[T, float] | Iterable[tuple[T, float]]) -> T | None:
        """One item, as likely as its weight, from the table's own generator."""
        with self._chance() as chance:
            return chance.pick(weights)

    def emit(self, event: Event) -> None:
        """Announce one of a game's own events, to its rule systems and to the seats."""
        if not isinstance(event, Event):
            raise SetupError(f"{quote(event)} is not an event. Emit an instance of an Event class.")
        self._end_beat("none", event)

    @property
    def _directory(self) -> Mapping[str, int]:
        return self._world.need(TABLE, Directory).piles

    def _take_pieces_from(self, other: Surface) -> None:
        for number in range(1, other._world.need(TABLE, Issued).entity + 1):
            if not self._world.exists(number):
                self._world.create()
            for component in other._world.components(number):
                self._world.set(number, component)
        self._piles = {number: Pile(self.table, number) for number in other._piles}
        self._cards = {number: TableCard(self.table, number) for number in other._cards}
        for number, card in self._cards.items():
            if self._world.exists(number) and card.get(Card):
                self._index(card.card, number)

    def _write(self, entity: int, component: object) -> None:
        self._journal.write(entity, type(component), component)

    def _require_seat(self, seat: int) -> int:
        if type(seat) is not int or not 0 <= seat < self.seats:
            raise InputError(
                f"There is no seat {quote(seat)}. "
                f"This table has {counted(self.seats, 'seat')}, numbered from 0."
            )
        return seat

    def _as_pile(self, pile: Pile | str) -> Pile:
        if isinstance(pile, str):
            return self[pile]
        if not isinstance(pile, Pile) or pile.table is not self.table:
            raise SetupError(f"{quote(pile)} is not a pile of this table. Pass one, or its name.")
        if pile._number not in self._directory.values():
            raise SetupError("That pile has been taken off the table. Declare it again to use it.")
        return pile

    def _targets(self, name: str) -> list[Pile]:
        """The pile of that name, or else the piles of that group. There must be some."""
        piles = [self[name]] if name in self else [p for p in self.piles() if p.group == name]
        if not piles:
            known = dict.fromkeys([*self._directory, *(pile.group for pile in self.piles())])
            raise InputError(unknown("pile", name, known))
        return piles

    def _as_cards(self, cards: TableCard | Iterable[TableCard]) -> list[TableCard]:
        found = (
            list(cards) if isinstance(cards, Iterable) and not isinstance(cards, str) else [cards]
        )
        for card in found:
            if not isinstance(card, TableCard) or card.table is not self.table:
                raise SetupError(
                    f"{quote(card)} is not a card on this table. "
                    "Take one from a pile, or find it with table.card('KS')."
                )
        return found

    def _with_code(self, code: str) -> list[TableCard]:
        cards = (self._cards[number] for number in self._by_code.get(code, ()))
        return [card for card in cards if card.get(InPile) and card.code == code]

    def _new_entity(self) -> int:
        issued = self._world.need(TABLE, Issued)
        self._write(TABLE, replace(issued, entity=issued.entity + 1))
        # After an undo the entity is still there, emptied.
        if not self._world.exists(issued.entity + 1):
            self._world.create()
        return issued.entity + 1

    def _new_card(self, card: Card, pile: Pile, face: Face) -> TableCard:
        if not isinstance(card, Card):
            raise SetupError(
                f"{pile!r} was given {quote(card)} for a card. "
                "Give Card values, such as those of standard_deck()."
            )
        require_no_chips(pile)
        number = self._new_entity()
        for component in card.components:
            require_component(component, f"The {card.spoken}")
        printed = replace(card, components=()) if card.components else card
        for component in (printed, InPile(pile._number), face, *card.components):
            self._write(number, component)
        self._index(printed, number)
        return self._cards.setdefault(number, TableCard(self.table, number))

    def _index(self, card: Card, entity: int) -> None:
        self._spellings.add(card)
        self._by_code.setdefault(card.code, {})[entity] = None

    def _carry(
        self,
        cards: list[TableCard],
        target: Pile,
        face_up: bool | None,
        motion: Motion,
        at: int | None = None,
    ) -> None:
        require_no_chips(target)
        source = cards[0].pile
        numbers = [card._number for card in cards]
        hide_search(source, cards)
        self._write(
            source._number, Contents(tuple(n for n in source._contents if n not in numbers))
        )
        self._write(
            target._number,
            Contents(
                (*target._contents[:at], *numbers, *(() if at is None else target._contents[at:]))
            ),
        )
        face = target.get(Face) if face_up is None else Face(face_up)
        for number in numbers:
            self._write(number, InPile(target._number))
            if face is not None:
                self._write(number, face)
        self._end_beat(motion, Moved(tuple(cards), source, target))

    @contextmanager
    def _chance(self) -> Iterator[Chance]:
        chance = Chance(self.seed, self._world.need(TABLE, Drawn).count)
        yield chance
        self._write(TABLE, Drawn(chance.draws))

    def _end_beat(self, motion: Motion, event: Event | None = None) -> None:
        note_who_has_seen(self.table)
        self._journal.end_beat(motion, event)
        if event is not None:
            self._events.append(event)
