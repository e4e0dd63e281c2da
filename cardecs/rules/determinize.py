"""Tables that a seat cannot tell from the real one, for bots to think on."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

from cardecs.cards.chance import Chance
from cardecs.components.layout import Face
from cardecs.components.looks import Back, Size
from cardecs.components.roles import Private
from cardecs.components.secrecy import secrecy
from cardecs.components.structure import Contents, Handle, InPile
from cardecs.errors import SetupError
from cardecs.rules.bookkeeping import TABLE, Known
from cardecs.rules.entities import Entity, Pile, TableCard
from cardecs.rules.flow.redrawing import redraw_answers
from cardecs.rules.hiding import handle_of, known_to
from cardecs.rules.history import Undo
from cardecs.rules.starting import start_unwatched

if TYPE_CHECKING:
    from cardecs.rules.table import Table

_OF_THE_PLACE = (InPile, Face, Handle, Known, Private)


def imagined(table: Table, seat: int, chance: Chance) -> Table:
    """A copy with the seat's unknowns drawn afresh: hidden cards, secrets and future luck."""
    copy = table._engine.copy(is_watched=False)
    copy.seed = chance.below(1 << 32)
    copy.options, copy._history.undo_policy = options_in_view(table), Undo.FREELY
    if not table._history.reads:
        # Another seat's action may name a card that it kept hidden.
        copy._history.forget()

    def redraw() -> None:
        _blur_hands(copy, seat, chance)
        unknowns = Unknowns(copy, seat)
        redraw_secrets(copy, seat)
        unknowns.deal(chance)

    copy._engine.attempt_change(redraw)
    if copy._transaction.flow is not None:
        redraw_answers(copy, seat, chance)
    return copy


def options_in_view(table: Table) -> Any:
    """Without the text of any file, which may tell where every card lies."""
    files = table.game._declaration.file_options
    return replace(table.options, **dict.fromkeys(files, "")) if files else table.options


class Unknowns:
    """The cards that a seat has not seen, or has lost track of, and where each might lie."""

    def __init__(self, table: Table, seat: int) -> None:
        alike: dict[object, list[TableCard]] = defaultdict(list)
        for pile in table.piles():
            for card in pile:
                if not card.need(Known).seats >> seat & 1:
                    alike[card.get(Back), card.get(Size)].append(card)
        self._pools = [_Pool(table, cards) for cards in alike.values() if len(cards) > 1]

    def deal(self, chance: Chance) -> None:
        """Within a transaction, on the position that this was made from."""
        standing_in: dict[TableCard, TableCard] = {}
        piles: dict[Pile, None] = {}
        for pool in self._pools:
            piles |= pool.piles
            for place, outside, card in zip(
                pool.places, pool.outsides, pool.drawn(chance), strict=True
            ):
                standing_in[place] = card
                for kind, component in outside:
                    card._write(kind, component)
        for pile in piles:
            pile._write(Contents, tuple(standing_in.get(c, c) for c in pile))


class _Pool:
    """Hidden cards with the same back."""

    def __init__(self, table: Table, places: list[TableCard]) -> None:
        self.places = places
        self.piles = dict.fromkeys(card.pile for card in places)
        kinds = _kinds_of_the_place(places)
        self.outsides = [[(kind, card.get(kind)) for kind in kinds] for card in places]
        self._cards = _by_what_they_are(places, kinds)
        self._allowed: list[list[TableCard]] | None = None
        if could_be := table.game._declaration.could_be:
            self._name = " with ".join(getattr(each, "__name__", "could_be") for each in could_be)
            # A could_be may tell places apart only by their pile and their public components.
            by_likeness: dict[object, list[TableCard]] = {}
            self._allowed = []
            for place in places:
                likeness = place.pile, repr([place.get(k) for k in kinds if secrecy(k) == "public"])
                if likeness not in by_likeness:
                    cards = self._cards
                    for narrow in could_be:
                        cards = [card for card in cards if narrow(table, place, card)]
                    by_likeness[likeness] = cards
                self._allowed.append(by_likeness[likeness])

    def drawn(self, chance: Chance) -> list[TableCard]:
        """A card for each place."""
        order = chance.shuffled(self._cards)
        if self._allowed is None:
            return order
        rank = {card: index for index, card in enumerate(order)}
        wishes = [sorted(allowed, key=rank.__getitem__) for allowed in self._allowed]
        taken: dict[TableCard, int] = {}
        # The choosiest places go first, so that few have to be seated again.
        for place in sorted(chance.shuffled(range(len(wishes))), key=lambda p: len(wishes[p])):
            if not _seat(place, wishes, taken, set()):
                raise SetupError(
                    f"{self._name} leaves no way to lay out the hidden cards. "
                    "It must allow at least the card that really lies in each place."
                )
        return sorted(taken, key=taken.__getitem__)


def _seat(
    place: int, wishes: Sequence[list[TableCard]], taken: dict[TableCard, int], seen: set[TableCard]
) -> bool:
    """Give the place a free card, or else one whose holder can be given another."""
    for card in wishes[place]:
        if card not in taken:
            taken[card] = place
            return True
    for card in wishes[place]:
        if card not in seen:
            seen.add(card)
            if _seat(taken[card], wishes, taken, seen):
                taken[card] = place
                return True
    return False


def _blur_hands(table: Table, seat: int, chance: Chance) -> None:
    """Take out all that was followed through others' hands: handles, and where known cards lie."""
    for pile in table.piles():
        for card in pile:
            if handle_of(card, (seat,)) == (public := handle_of(card, ())):
                card._replace(Handle, public)
        if Private not in pile._store or pile.owner == seat:
            continue
        places: dict[object, list[TableCard]] = defaultdict(list)
        for card in pile:
            places[card.get(Back), card.get(Size)].append(card)
        for alike in places.values():
            _scatter(alike, seat, chance)


def _scatter(cards: list[TableCard], seat: int, chance: Chance) -> None:
    """Put those of a hand's cards that the seat knows in random places among the others."""
    pile, bit = cards[0].pile, 1 << seat
    known = dict.fromkeys(card for card in cards if card.need(Known).seats & bit)
    kinds = _kinds_of_the_place(cards)
    outsides = [[(kind, card.get(kind)) for kind in kinds] for card in cards]
    order = [card for card in cards if card not in known]
    for card in _by_what_they_are(known, kinds):
        order.insert(chance.below(len(order) + 1), card)
    for card, outside in zip(order, outsides, strict=True):
        for kind, component in outside:
            card._write(kind, component)
        holder = 1 << pile.owner if pile.owner is not None and card.face_up else 0
        card._replace(Known, known_to(holder | bit * (card in known)))
    standing_in = dict(zip(cards, order, strict=True))
    pile._replace(Contents, tuple(standing_in.get(card, card) for card in pile))


def _kinds_of_the_place(cards: Iterable[TableCard]) -> dict[type, None]:
    public = [kind for card in cards for kind in card._store if secrecy(kind) == "public"]
    return dict.fromkeys([*_OF_THE_PLACE, *public])


def _by_what_they_are(cards: Iterable[TableCard], but_for: Container[type]) -> list[TableCard]:
    """Any order that was taken from the table would tell where they lie."""
    return sorted(
        cards, key=lambda card: sorted(repr(c) for k, c in card._store.items() if k not in but_for)
    )


def redraw_secrets(table: Table, seat: int) -> None:
    """Give each secret that the seat cannot read the value that it has in some new game."""
    secrets = [
        (entity, kind)
        for entity in _kept_from(table, seat)
        for kind in entity._store
        if secrecy(kind) == "secret"
    ]
    if not secrets:
        return
    fresh = start_unwatched(table.game, table.seed, asdict(table.options))
    for entity, kind in secrets:
        twin: Entity | None = None
        if isinstance(entity, Pile):
            twin = next((pile for pile in fresh.piles() if pile.name == entity.name), None)
        elif not isinstance(entity, TableCard):
            twin = fresh if entity is table else fresh.seat(entity._number - TABLE - 1)
        entity._write(kind, None if twin is None else twin.get(kind))


def _kept_from(table: Table, seat: int) -> Iterator[Entity]:
    yield table
    yield from (other for other in table._pieces.seats if other is not table.seat(seat))
    for pile in table.piles():
        if pile.owner != seat:
            yield pile
            # A hidden card's secrets travel with it.
            yield from (card for card in pile if card.is_seen_by(seat))
