"""A seat's legal card moves, worked out again only for the piles that have changed.

A set of cards is an int with a bit for each. A pile that gives has the set that can lead a move
from it, and one that accepts has the set that it wants, so most pairs are ruled out by one `&`.
"""

from __future__ import annotations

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


class _Spot:
    """What is known of one pile, as of the tuple `held`."""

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
        self.leads = self.wants = self.lowest_lead = 0
        self.gives_surely = self.accepts_surely = True
        """False where a rule reads more than the faces, and so has to be asked every time."""
        self.moves: Sequence[Move] | None = None
        self.moves_here: dict[int, Move] = {}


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
        self._deck: dict[int, Card] = {}
        self._whole_deck = 0
        self.is_idle = not (self._sources and self._targets)
        if not self.is_idle:
            cards = [card._store.get(Card) for card in table._cards.values()]
            self._deck = {card._bit: card for card in cards if card is not None}
            self._whole_deck = sum(self._deck)

    def moves(self) -> list[Move]:
        affected = 0
        for spot in self._spots:
            if spot.store[Contents] is not spot.held:
                held = spot.held = spot.store[Contents]
                if spot.gives is not None:
                    self._find_leads(spot, spot.gives, held)
                if spot.accepts is not None:
                    affected |= spot.wants
                    self._find_wants(spot, spot.accepts, held)
                    affected |= spot.wants
        if affected:
            wanted = 0
            for spot in self._targets:
                wanted |= spot.wants
            self._wanted = wanted
        found: list[Move] = []
        for spot in self._sources:
            moves = spot.moves
            if moves is None or (affected and spot.leads & affected):
                if spot.leads & self._wanted:
                    moves = self._moves_from(spot)
                else:
                    moves = spot.moves = ()
            if moves:
                found += moves
        return found

    def _fits(self, rule: Rule, under: Card | None) -> int | None:
        """The cards that obey the rule, or None if it reads more than their faces."""
        key = under._bit if under is not None and rule._compares else 0
        try:
            return self._fitting[rule][key]
        except KeyError:
            found = rule._fitting(under if key else None, self._deck, self._whole_deck)
            self._fitting.setdefault(rule, {})[key] = found
            return found

    def _find_leads(self, spot: _Spot, gives: Gives, held: tuple[TableCard, ...]) -> None:
        spot.moves = None
        index = len(held)
        lowest = max(0, index - gives.at_once) if gives.at_once else 0
        if gives.face_down:
            spot.leads, spot.lowest_lead, spot.gives_surely = _ANY if held else 0, lowest, False
            return
        leads, is_sure, above = 0, True, 0
        is_a_run = gives.run is not any_card and not gives.singly
        while index > lowest and spot.is_in_sight:
            store = held[index - 1]._store
            if store[Face].up and (spot.is_owner or Private not in store):
                card = store[Card]
                if above and is_a_run:
                    fitting = self._fits(gives.run, card)
                    if fitting is None:
                        is_sure = False
                    elif not fitting & above:
                        break
                above = card._bit
                leads |= above
            elif gives.singly:
                is_sure = False
            else:
                break
            index -= 1
        if gives.only is not any_card:
            allowed = self._fits(gives.only, None)
            leads, is_sure = (leads, False) if allowed is None else (leads & allowed, is_sure)
        spot.leads, spot.lowest_lead, spot.gives_surely = leads, index, is_sure

    def _find_wants(self, spot: _Spot, accepts: Accepts, held: tuple[TableCard, ...]) -> None:
        rule, under, wants = accepts.first, None, None
        if held:
            rule, store = accepts.then, held[-1]._store
            under = store[Card]
            is_seen = store[Face].up and (
                spot.is_owner or (spot.is_in_sight and Private not in store)
            )
            if not is_seen and rule is not None and rule._compares:
                rule = None
        if rule is None or (accepts.capacity is not None and len(held) >= accepts.capacity):
            wants = 0
        else:
            wants = self._fits(rule, under)
        spot.wants = _ANY if wants is None else wants
        spot.accepts_surely = wants is not None and not callable(accepts.at_once)

    def _moves_from(self, source: _Spot) -> list[Move]:
        held, gives, seat = source.store[Contents], source.gives, self._seat
        assert gives is not None
        moves: list[Move] = []
        will_hold = source.gives_surely
        hits = source.leads & self._wanted
        for index in range(source.lowest_lead, len(held)):
            lead = held[index]
            card = lead._store[Card]
            bit = card._bit
            if not bit & hits:
                continue
            cards = (lead,) if gives.singly else held[index:]
            if not source.gives_surely and gives._fault(source.pile, cards, seat) is not None:
                continue
            is_plain = source.gives_surely and len(self._table._by_code[card.code]) == 1
            for target in self._targets:
                if not target.wants & bit or target is source:
                    continue
                takes = self._takes(target, cards) if source.gives_surely else None
                if takes is None:
                    will_hold = False
                    takes = target.store[Accepts]._fault(target.pile, cards, seat) is None
                if not takes:
                    continue
                if not is_plain:
                    will_hold = False
                    moves.append(self._kind._naming(lead, target.pile, seat))
                elif (move := target.moves_here.get(bit)) is not None:
                    moves.append(move)
                else:
                    moves.append(self._kind(card.code, target.pile.name))
                    target.moves_here[bit] = moves[-1]
        source.moves = moves if will_hold else None
        return moves

    def _takes(self, target: _Spot, cards: tuple[TableCard, ...]) -> bool | None:
        """Whether a pile that wants the first card takes all, or None if it has to be asked."""
        if not target.accepts_surely:
            return None
        accepts, count = target.store[Accepts], len(cards)
        if isinstance(accepts.at_once, int) and count > accepts.at_once:
            return False
        if count == 1:
            return True
        if accepts.capacity is not None and len(target.store[Contents]) + count > accepts.capacity:
            return False
        if accepts.lead_only:
            return True
        if accepts.then is None:
            return False
        under = cards[0]._store[Card]
        for above in cards[1:]:
            card, fitting = above._store[Card], self._fits(accepts.then, under)
            if fitting is None or not fitting & card._bit:
                return None if fitting is None else False
            under = card
        return True
