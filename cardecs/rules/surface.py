"""The few journalled verbs that change a table."""

from __future__ import annotations

import itertools
import re
from collections.abc import Container, Iterable, Mapping
from typing import TypeVar

from cardecs.cards.card import Card
from cardecs.cards.chance import Chance
from cardecs.cards.deck import MOST_CARDS
from cardecs.components.chips import Chips
from cardecs.components.layout import Face
from cardecs.errors import SetupError
from cardecs.rules.bookkeeping import (
    TABLE,
    Contents,
    Directory,
    Drawn,
    Handle,
    InPile,
    Issued,
    Known,
    Named,
)
from cardecs.rules.changing import require_component
from cardecs.rules.entities import Pile, TableCard
from cardecs.rules.events import Event, Flipped, Moved, Paid, Shuffled
from cardecs.rules.hiding import UNSEEN, hide_search, mint_handles, note_who_sees
from cardecs.rules.journal import Beat, Motion
from cardecs.rules.money import holding, refuse_cards, refuse_payment
from cardecs.rules.pieces import Pieces
from cardecs.text import counted, quote

T = TypeVar("T")

_FACES = Face(up=False), Face(up=True)
MOST_PILES = 2000
_BOUND_IT = "If an option sets their number, give it a range."
_NUMBER = re.compile(r"-\d+$")
_new_tuple = tuple.__new__


class Surface(Pieces):
    """The part of `Table` that rules write."""

    def __init__(self, seats: int, seed: int | None, heard: Container[type]) -> None:
        super().__init__(seats)
        self.seed = Chance(seed).seed
        """The number that deals this game again."""
        self._everyone = (1 << seats) - 1
        self._heard = heard
        """The kinds of event that some system runs on."""
        self._is_watched = True
        self._events: list[Event] = []
        self._exposed: list[TableCard] = []
        """The cards that this beat may have put in someone's sight."""

    def pile(self, name: str, *components: object, cards: Iterable[Card] = ()) -> Pile:
        """Declare a pile. Its `cards`, bottom first, lie face down unless it has a `Face`."""
        if not isinstance(name, str) or not name:
            raise SetupError(f"A pile's name comes first, such as 'stock', not {quote(name)}.")
        if name in self:
            raise SetupError(f"There are two piles named {name!r}. Give each a name of its own.")
        if len(self._directory) >= MOST_PILES:
            raise SetupError(f"A table holds at most {MOST_PILES:,} piles. {_BOUND_IT}")
        number = self._issue(1, 0).entity + 1
        self._journal.create(number, {Named: Named(name, _NUMBER.sub("", name))})
        self._journal.write(number, Contents, ())
        pile = self._piles.setdefault(number, Pile(self.table, number))
        self._write(TABLE, Directory({**self._directory, name: number}))
        for component in components:
            if type(component) in pile._store:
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
        pile, cards = self._as_pile(to), list(itertools.islice(cards, MOST_CARDS + 1))
        if len(pile) + len(cards) > MOST_CARDS:
            raise SetupError(f"A pile holds at most {MOST_CARDS:,} cards. {_BOUND_IT}")
        added = []
        if cards:
            issued = self._issue(len(cards), len(cards))
            added = [
                self._new_card(card, pile, issued.entity + index, issued.handle + index)
                for index, card in enumerate(cards, 1)
            ]
            self._journal.write(pile._number, Contents, (*pile._store[Contents], *added))
            self._exposed += added
        self._end_beat("none")
        return added

    def remove_cards(self, cards: TableCard | Iterable[TableCard]) -> None:
        """Take cards out of the game."""
        gone = dict.fromkeys(self._as_cards(cards))
        for pile in dict.fromkeys(card.pile for card in gone):
            self._journal.write(pile._number, Contents, tuple(c for c in pile if c not in gone))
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
        target = self._as_pile(to)
        if type(cards) is Pile and cards.table is self.table and at is None:
            if held := cards._store[Contents]:
                self._carry(held, cards, target, face_up, "move")
            return
        packets: list[tuple[Pile, list[TableCard]]] = []
        for card in dict.fromkeys(self._as_cards(cards)):
            if InPile not in card._store:
                raise SetupError(f"{card!r} has been taken out of the game. Add a new one.")
            if not packets or packets[-1][0] is not card.pile:
                packets.append((card.pile, []))
            packets[-1][1].append(card)
        if at is not None and (type(at) is not int or not 0 <= at <= len(target)):
            raise SetupError(
                f"Cards cannot go in at {quote(at)} of {target!r}. Give 0 to {len(target)}."
            )
        for source, packet in packets:
            self._carry(tuple(packet), source, target, face_up, "move", at)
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
        held = source._store[Contents]
        if not 0 <= count <= len(held):
            raise SetupError(
                f"Cannot deal {counted(count, 'card')} from {source.name!r}, "
                f"which holds {len(source)}. Check len(pile) first."
            )
        is_plain = face_up is None or face_up is True or face_up is False
        is_unheard = not self._is_watched and Moved not in self._heard
        if count > 1 and is_plain and is_unheard and source is not target:
            self._carry(held[:~count:-1], source, target, face_up, "deal")  # type: ignore[arg-type]
            return
        for index in range(count):
            is_up = face_up if is_plain else index >= count - (face_up or 0)
            self._carry((held[~index],), source, target, is_up, "deal")  # type: ignore[arg-type]

    def flip(self, card: TableCard, *, face_up: bool | None = None) -> None:
        """Turn a card over where it lies, or to the side given."""
        (card,) = self._as_cards(card)
        if face_up != card.face_up:
            self._journal.write(card._number, Face, _FACES[not card.face_up])
            card._note_change_of(Face)
            self._end_beat("flip", Flipped(card))

    def shuffle(self, pile: Pile | str) -> None:
        """Shuffle a pile. No seat can follow a card through it."""
        pile = self._as_pile(pile)
        # Every pile that a shuffle's beat touches is riffled, so earlier writes get their own.
        self._end_beat("none")
        cards = self.shuffled(pile._store[Contents])
        self._journal.write(pile._number, Contents, tuple(cards))
        mint_handles(self.table, cards)
        self._end_beat("shuffle", Shuffled(pile))

    def pay(self, source: Pile | str, target: Pile | str, amount: int) -> None:
        """Move money between two piles that have `Chips`. Paying 0 does nothing."""
        source, target = self._as_pile(source), self._as_pile(target)
        paying, paid = source._store.get(Chips), target._store.get(Chips)
        if paying is None or paid is None or source is target or type(amount) is not int:
            refuse_payment(source, target, amount)
        if amount < 0 or (amount > paying.amount and not paying.bank):
            refuse_payment(source, target, amount)
        if amount:
            # The stage reads a payment from its beat, so earlier writes get their own.
            if self._is_watched or self._journal.beats is None:
                self._end_beat("none")
            left, gained = (
                holding(paying, paying.amount - amount),
                holding(paid, paid.amount + amount),
            )
            self._journal.pending += (
                (source._number, Chips, paying, left),
                (target._number, Chips, paid, gained),
            )
            source._store[Chips], target._store[Chips] = left, gained
            is_news = self._is_watched or Paid in self._heard
            self._end_beat("pay", Paid(amount, source, target) if is_news else None)

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """A new list in random order, from the table's own generator."""
        chance = Chance(self.seed, self._store[Drawn].count)
        order = chance.shuffled(items)
        self.set(Drawn(chance.draws))
        return order

    def pick(self, weights: Mapping[T, float] | Iterable[tuple[T, float]]) -> T | None:
        """One item, as likely as its weight, from the table's own generator."""
        chance = Chance(self.seed, self._store[Drawn].count)
        item = chance.pick(weights)
        self.set(Drawn(chance.draws))
        return item

    def emit(self, event: Event) -> None:
        """Announce one of a game's own events, to its rule systems and to the seats."""
        if not isinstance(event, Event):
            raise SetupError(f"{quote(event)} is not an event. Emit an instance of an Event class.")
        self._end_beat("none", event)

    def _write(self, entity: int, component: object) -> None:
        self._journal.write(entity, type(component), component)

    def _issue(self, entities: int, handles: int) -> Issued:
        """Take the next numbers, and return the last that were given out before."""
        issued = self.need(Issued)
        self._write(TABLE, Issued(issued.entity + entities, issued.handle + handles))
        return issued

    def _new_card(self, card: Card, pile: Pile, number: int, handle: int) -> TableCard:
        if not isinstance(card, Card):
            raise SetupError(
                f"{pile!r} was given {quote(card)} for a card. "
                "Give Card values, such as those of standard_deck()."
            )
        if Chips in pile._store:
            refuse_cards(pile)
        face = pile._store.get(Face, _FACES[False])
        components = {Card: card._bare, InPile: pile._within, Face: face, Known: UNSEEN}
        for component in card.components:
            if self._is_watched:
                require_component(component, f"The {card.spoken}")
            components[type(component)] = component
        self._journal.create(number, components)
        self._journal.write(number, Handle, handle)
        self._index(card._bare, number)
        return self._cards.setdefault(number, TableCard(self.table, number))

    def _carry(
        self,
        cards: tuple[TableCard, ...],
        source: Pile,
        target: Pile,
        face_up: bool | None,
        motion: Motion,
        at: int | None = None,
    ) -> None:
        """Every card that moves comes through here, so it writes to the stores itself."""
        journal, out_of, into = self._journal, source._store, target._store
        if journal.beats is None:
            journal.require_open()
        if Chips in into:
            refuse_cards(target)
        held = out_of[Contents]
        top = held[-len(cards) :]
        if top == cards or top[::-1] == cards:
            left = held[: -len(cards)]
        else:
            hide_search(source, cards)
            gone = set(cards)
            left = tuple([card for card in held if card not in gone])
        pending = journal.pending
        pending.append((source._number, Contents, held, left))
        out_of[Contents] = left
        held = into[Contents]
        into[Contents] = grown = held + cards if at is None else held[:at] + cards + held[at:]
        pending.append((target._number, Contents, held, grown))
        face, within = into.get(Face) if face_up is None else _FACES[bool(face_up)], target._within
        for card in cards:
            store = card._store
            pending.append((card._number, InPile, store[InPile], within))
            store[InPile] = within
            if face is not None and face.up is not store[Face].up:
                pending.append((card._number, Face, store[Face], face))
                store[Face] = face
            if store[Known].seats != self._everyone and store[Face].up:
                self._exposed.append(card)
        is_news = self._is_watched or Moved in self._heard
        self._end_beat(motion, Moved(cards, source, target) if is_news else None)

    def _end_beat(self, motion: Motion, event: Event | None = None) -> None:
        journal = self._journal
        beats = journal.beats if journal.beats is not None else journal.require_open()
        if self._exposed:
            note_who_sees(self.table, self._exposed)
            self._exposed.clear()
        if event is not None:
            self._events.append(event)
        elif not journal.pending or not self._is_watched:
            # With nobody to see them apart, these changes may as well join the next.
            return
        # Beat(...) would cost a third as much again as the rest of this.
        beats.append(_new_tuple(Beat, (motion, journal.pending, event)))
        journal.pending = []
