"""Keeping hidden cards hidden: their handles, and who has seen them.

A viewer keeps a card's handle only while they could follow it by eye. Nobody but its owner can
follow a card through a `Private` pile, so there the public handles belong to the places. The owner
keeps a handle of their own, until the card is shuffled or enters another's hand.
"""

from __future__ import annotations

from collections.abc import Container, Sequence
from typing import TYPE_CHECKING, Any

from cardecs.cards.card import Card
from cardecs.components.layout import Face, Fan, Hand
from cardecs.components.roles import Owner, Private
from cardecs.components.structure import Contents, Handle, InPile
from cardecs.rules.bookkeeping import Issued, Known
from cardecs.rules.entities import Pile, TableCard
from cardecs.rules.instances import copied_slots

if TYPE_CHECKING:
    from cardecs.rules.table import Table

_EVERYONE = -1
_KNOWN: dict[int, Known] = {}


def known_to(seats: int) -> Known:
    """One instance for each set of seats, so that `is` compares them."""
    return _KNOWN.get(seats) or _KNOWN.setdefault(seats, Known(seats))


UNSEEN = known_to(0)


def handle_of(card: TableCard, seats: Container[int]) -> int:
    """What a viewer who plays these seats calls the card. A spectator plays none."""
    held: Any = card._store[Handle]
    if type(held) is int:
        return held
    handle: int = held[2] if held[1] in seats else held[0]
    return handle


def mint_handles(table: Table, cards: Sequence[TableCard]) -> None:
    """Give cards of one pile new handles by place alone, and forget that anyone has seen them."""
    handle = _new_handles(table, len(cards))
    for card in cards:
        card._replace(Handle, handle)
        handle += 1
        forget(card)
    if cards and Private in (pile := cards[0].pile)._store:
        enter_hand(pile, (), pile._store[Contents])


def forget(card: TableCard) -> None:
    """Leave it known only to those who have it in sight."""
    if card._store[Known] is not UNSEEN:
        card._replace(Known, UNSEEN)
    if card._store[Face].up:
        card.table._transaction.exposed.append(card)


def enter_hand(hand: Pile, before: Sequence[TableCard], cards: Sequence[TableCard]) -> None:
    """These have joined a `Private` pile, which held `before`. Others see them go on its end."""
    places = [_public_handle(card) for card in before]
    handle, owner = _new_handles(hand.table, len(cards)), hand._store.get(Owner)
    for card in cards:
        places.append(handle)
        handle += 1
        if owner is None:
            card._replace(Handle, 0)
        else:
            card._replace(Handle, (0, owner.seat, handle_of(card, (owner.seat,))))
    _label(hand._store[Contents], places)


def leave_hand(
    hand: Pile, before: Sequence[TableCard], cards: Sequence[TableCard], is_pointed_at: bool
) -> None:
    """These have left a `Private` pile, which held `before`, or have moved within it.

    Unless another seat has pointed at them, they seem to come from a place that tells nothing.
    """
    places, rest = [_public_handle(card) for card in before], hand._store[Contents]
    if len(rest) == len(before):
        _label(rest, places)
        return
    if not is_pointed_at:
        # Any place would do. One that varies looks more like a person's hand.
        start = (places[0] + 5 * places[-1] + 3 * len(places)) % (len(rest) + 1)
        _label(cards, places[start : start + len(cards)])
        _label(rest, places[:start] + places[start + len(cards) :])
    witnesses = _witnesses(cards[0])
    for card in cards:
        witnesses &= _witnesses(card)
    if witnesses != _EVERYONE and (rest or not _is_in_a_hand(cards[0])):
        # Whoever cannot see what left no longer knows what stayed.
        owner = hand._store.get(Owner)
        witnesses |= 0 if owner is None else 1 << owner.seat
        for card in before:
            if card._store[Known].seats & ~witnesses:
                card._replace(Known, known_to(card._store[Known].seats & witnesses))


def confuse_twins(hand: tuple[TableCard, ...], leaving: tuple[TableCard, ...]) -> None:
    """Whoever knows that a hand holds such a card must suppose that it is the one now leaving."""
    for card in leaving:
        for twin in hand:
            if twin._store[Known] is card._store[Known] or twin in leaving:
                continue
            mine, theirs = card._store[Known].seats, twin._store[Known].seats
            if theirs & ~mine and twin._store[Card] == card._store[Card]:
                card._replace(Known, known_to(mine | theirs))
                twin._replace(Known, known_to(mine & theirs))


def is_a_deck(pile: Pile) -> bool:
    """Whether it is squared and face down, so that nobody sees where in it a card comes from."""
    store = pile._store
    if Fan in store or Hand in store or Private in store:
        return False
    for card in store[Contents]:  # noqa: SIM110 (a compiled function can hold no generator)
        if card._store[Face].up:
            return False
    return True


def is_unseen(cards: Sequence[TableCard]) -> bool:
    for card in cards:  # noqa: SIM110
        if card._store[Known].seats:
            return False
    return True


def hide_search(source: Pile, taken: Sequence[TableCard]) -> None:
    """Make cards that are picked out of a deck seem to come off its top.

    Where they lay would name them to anyone who knows the deck's order.
    """
    if not is_a_deck(source):
        return
    cards, gone = source._store[Contents], set(taken)
    order = [*(card for card in cards if card not in gone), *taken]
    if is_unseen(cards):
        for card, handle in zip(order, [card._store[Handle] for card in cards], strict=True):
            card._write(Handle, handle)
    else:
        mint_handles(source.table, order)


def note_who_sees(cards: list[TableCard], piles: dict[int, Pile], by_all: Known) -> None:
    """Mark each of these cards as known to the seats that have it in sight."""
    for card in cards:
        store = card._store
        if InPile not in store or not store[Face].up or store[Known] is by_all:
            continue
        pile = piles[store[InPile].pile]
        if Private not in pile._store and Private not in store:
            if store[Known].seats != by_all.seats:
                card._replace(Known, by_all)
        elif Owner in pile._store:
            seats, owner = store[Known].seats, 1 << pile._store[Owner].seat
            if not seats & owner:
                card._replace(Known, known_to(seats | owner))


def _new_handles(table: Table, count: int) -> int:
    """The first of that many, which follow one another."""
    issued = table._store[Issued]
    last: int = issued.handle
    table._replace(Issued, copied_slots(issued, {"handle": last + count}))
    return last + 1


def _public_handle(card: TableCard) -> int:
    return handle_of(card, ())


def _label(cards: Sequence[TableCard], handles: list[int]) -> None:
    """Give cards these public handles. Their owner's own stay as they are."""
    for index in range(len(cards)):
        card, handle = cards[index], handles[index]
        held: Any = card._store[Handle]
        if type(held) is int:
            card._replace(Handle, handle)
        elif held[0] != handle:
            card._replace(Handle, (handle, held[1], held[2]))


def _is_in_a_hand(card: TableCard) -> bool:
    return InPile in card._store and Private in card.pile._store


def _witnesses(card: TableCard) -> int:
    """The seats, one bit each, that have its face in sight."""
    if InPile not in card._store or not card._store[Face].up:
        return 0
    pile = card.pile._store
    if Private not in pile and Private not in card._store:
        return _EVERYONE
    return 1 << pile[Owner].seat if Owner in pile else 0
