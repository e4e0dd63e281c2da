"""A seat's legal card moves, worked out again only for the piles that have changed.

A set of cards is an int with a bit for each. A pile that gives has the set that can lead a move
from it, and one that accepts has the set that it wants, so most pairs are ruled out by one `&`.
"""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import TYPE_CHECKING

from cardecs.cards.card import Card
from cardecs.components.layout import Face
from cardecs.components.roles import Private
from cardecs.rules.bookkeeping import Contents
from cardecs.rules.conditions import Rule, any_card
from cardecs.rules.entities import Pile, TableCard
from cardecs.rules.pile_rules import Accepts, Gives

if TYPE_CHECKING:
    from cardecs.rules.moves import Move
    from cardecs.rules.table import Table

_ANY = -1
_MOST_REMEMBERED = 256


class _Reading:
    """What a pile offers and wants while it holds certain cards, turned a certain way."""

    __slots__ = ("accepts_surely", "faces", "gives_surely", "leads", "lowest", "moves", "wants")

    def __init__(self) -> None:
        self.faces: list[Face] = []
        """Of the cards that were looked at, from the top down."""
        self.leads = self.wants = self.lowest = 0
        self.gives_surely = self.accepts_surely = True
        """False where a rule reads more than the faces, and so has to be asked every time."""
        self.moves: dict[tuple[_Spot, int], Sequence[Move]] = {}
        """By the target, and the leads that it wants."""


class _Spot:
    """One pile, as of the tuple `held`."""

    def __init__(self, pile: Pile, seat: int, singly: bool) -> None:
        gives, is_owner = pile.get(Gives), pile.owner == seat
        is_source = gives is not None and gives.singly == singly and pile.owner in (None, seat)
        self.pile = pile
        self.store = pile._store
        self.gives = gives if is_source else None
        self.accepts = pile.get(Accepts)
        self.is_owner = is_owner
        self.is_in_sight = is_owner or Private not in pile._store
        self.held: tuple[TableCard, ...] | None = None
        self.readings: dict[tuple[TableCard, ...], _Reading] = {}
        self.reading = _Reading()
        self.leads = self.wants = 0
        self.moves: Sequence[Move] | None = None
        self.name = pile.name


class MoveIndex:
    """Good until a pile's rules change. It lists what `Move.refusal` allows, and no more."""

    def __init__(self, table: Table, seat: int, kind: type[Move]) -> None:
        self._table = table
        self._seat = seat
        self._kind = kind
        spots = [_Spot(pile, seat, kind._singly) for pile in table.piles()]
        self._sources = [spot for spot in spots if spot.gives is not None]
        self._targets = [spot for spot in spots if spot.accepts is not None]
        self._spots = [spot for spot in spots if spot.gives or spot.accepts]
        self._wanted = 0
        self._fitting: dict[Rule, dict[int, int | None]] = {}
        self.is_idle = not (self._sources and self._targets)
        if not self.is_idle:
            table._journal.shaping |= {Card, Private}
        cards = () if self.is_idle else (card.get(Card) for card in table._cards.values())
        self._deck = {card._bit: card for card in cards if card is not None}
        self._whole_deck = sum(self._deck)

    def moves(self) -> list[Move]:
        affected = 0
        for spot in self._spots:
            if spot.store[Contents] is spot.held:
                continue
            held = spot.held = spot.store[Contents]
            # Cards go to and fro, so a pile is often as it has been before.
            reading = spot.readings.get(held)
            index = len(held)
            for face in () if reading is None else reading.faces:
                index -= 1
                if held[index]._store[Face] is not face:
                    reading = None
                    break
            spot.reading = reading = reading or self._read(spot, held)
            affected |= spot.wants | reading.wants
            spot.leads, spot.wants, spot.moves = reading.leads, reading.wants, None
        if affected:
            wanted = 0
            for spot in self._targets:
                wanted |= spot.wants
            self._wanted = wanted
        found: list[Move] = []
        for spot in self._sources:
            moves = spot.moves
            if moves is None or (affected and spot.leads & affected):
                moves = spot.moves = ()
                if leads := spot.leads & self._wanted:
                    moves = spot.moves = []
                    known = spot.reading.moves
                    for target in self._targets:
                        if (hits := target.wants & leads) and target is not spot:
                            some = (
                                known.get((target, hits)) if target.reading.accepts_surely else None
                            )
                            moves += self._between(spot, target, hits) if some is None else some
            if moves:
                found += moves
        return found

    def forget(self) -> None:
        for spot in self._spots:
            spot.readings.clear()
            spot.reading.moves.clear()

    def _fits(self, rule: Rule, under: Card | None) -> int | None:
        """The cards that obey the rule, or None if it reads more than their faces."""
        key = under._bit if under is not None and rule._compares else 0
        try:
            return self._fitting[rule][key]
        except KeyError:
            found = rule._fitting(under if key else None, self._deck, self._whole_deck)
            self._fitting.setdefault(rule, {})[key] = found
            return found

    def _read(self, spot: _Spot, held: tuple[TableCard, ...]) -> _Reading:
        if len(spot.readings) > _MOST_REMEMBERED:
            spot.readings.clear()
        reading = spot.readings[held] = _Reading()
        if spot.gives is not None:
            self._find_leads(spot, spot.gives, held, reading)
        if spot.accepts is not None:
            self._find_wants(spot, spot.accepts, held, reading)
        return reading

    def _find_leads(
        self, spot: _Spot, gives: Gives, held: tuple[TableCard, ...], reading: _Reading
    ) -> None:
        index = len(held)
        lowest = index - gives.at_once if gives.at_once and gives.at_once < index else 0
        if gives.face_down:
            reading.leads, reading.lowest, reading.gives_surely = _ANY if held else 0, lowest, False
            return
        leads = above = 0
        is_a_run = gives.run is not any_card and not gives.singly
        while index > lowest and spot.is_in_sight:
            store = held[index - 1]._store
            reading.faces.append(store[Face])
            if store[Face].up and (spot.is_owner or Private not in store):
                card = store[Card]
                if above and is_a_run:
                    fitting = self._fits(gives.run, card)
                    if fitting is None:
                        reading.gives_surely = False
                    elif not fitting & above:
                        break
                above = card._bit
                leads |= above
            elif gives.singly:
                reading.gives_surely = False
            else:
                break
            index -= 1
        allowed = _ANY if gives.only is any_card else self._fits(gives.only, None)
        if allowed is None:
            reading.gives_surely, allowed = False, _ANY
        reading.leads, reading.lowest = leads & allowed, index

    def _find_wants(
        self, spot: _Spot, accepts: Accepts, held: tuple[TableCard, ...], reading: _Reading
    ) -> None:
        rule, under = accepts.then if held else accepts.first, None
        if held and rule is not None and rule._compares:
            store = held[-1]._store
            reading.faces = reading.faces or [store[Face]]
            is_in_sight = spot.is_owner or (spot.is_in_sight and Private not in store)
            rule, under = rule if store[Face].up and is_in_sight else None, store[Card]
        if rule is not None and (accepts.capacity is None or len(held) < accepts.capacity):
            wants = self._fits(rule, under)
            reading.wants = _ANY if wants is None else wants
            reading.accepts_surely = wants is not None

    def _between(self, source: _Spot, target: _Spot, hits: int) -> list[Move]:
        """The moves from one pile to another, remembered if nothing else can alter them."""
        held, reading, seat = source.store[Contents], source.reading, self._seat
        gives, accepts = source.store[Gives], target.store[Accepts]
        is_sure = reading.gives_surely and target.reading.accepts_surely
        will_hold = is_sure
        moves = []
        for index in range(reading.lowest, len(held)):
            lead = held[index]
            card = lead._store[Card]
            if not card._bit & hits:
                continue
            cards = (lead,) if gives.singly else held[index:]
            takes = self._takes(accepts, cards) if is_sure else None
            if takes is None:
                will_hold = False
                is_given = reading.gives_surely or gives._fault(source.pile, cards, seat) is None
                takes = is_given and accepts._fault(target.pile, cards, seat) is None
            if takes and reading.gives_surely and len(self._table._by_code[card.code]) == 1:
                moves.append(_move(self._kind, card.code, target.name))  # type: ignore[arg-type]
            elif takes:
                # How a twin is named depends on where the others lie.
                will_hold = False
                moves.append(self._kind._naming(lead, target.pile, seat))
        if will_hold:
            reading.moves[target, hits] = moves
        else:
            source.moves = None
        return moves

    def _takes(self, accepts: Accepts, cards: tuple[TableCard, ...]) -> bool | None:
        """Whether a pile that wants the first card takes all, or None if it has to be asked."""
        if callable(accepts.at_once):
            return None
        if accepts.at_once is not None and len(cards) > accepts.at_once:
            return False
        if len(cards) > 1 and accepts.capacity is not None:
            return None
        if len(cards) == 1 or accepts.lead_only:
            return True
        under = cards[0]._store[Card]
        for above in cards[1:]:
            card = above._store[Card]
            fitting = 0 if accepts.then is None else self._fits(accepts.then, under)
            if fitting is None or not fitting & card._bit:
                return None if fitting is None else False
            under = card
        return True


@functools.lru_cache(maxsize=8192)
def _move(kind: type[Move], code: str, to: str) -> Move:
    return kind(code, to)
