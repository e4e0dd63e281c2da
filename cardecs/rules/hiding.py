"""Keeping hidden cards hidden: their handles, and who has seen them."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import TYPE_CHECKING

from cardecs.components.layout import Face, Fan, Hand
from cardecs.components.roles import Owner, Private
from cardecs.rules.bookkeeping import TABLE, Contents, Handle, InPile, Issued, Known
from cardecs.rules.entities import Pile, TableCard

if TYPE_CHECKING:
    from cardecs.rules.table import Table

known_to = functools.lru_cache(maxsize=1024)(Known)
UNSEEN = known_to(0)


def mint_handles(table: Table, cards: Sequence[TableCard]) -> None:
    """Give new handles by place alone, and forget that anyone has seen these cards."""
    issued = table._store[Issued]
    table._write(TABLE, Issued(issued.entity, issued.handle + len(cards)))
    for handle, card in enumerate(cards, issued.handle + 1):
        store = card._store
        card._replace(Handle, handle)
        if store[Known] is not UNSEEN:
            card._replace(Known, UNSEEN)
        if store[Face].up:
            table._exposed.append(card)


def hide_search(source: Pile, taken: Sequence[TableCard]) -> None:
    """Make cards that are picked out of a face-down deck seem to come off its top.

    Where they lay would name them to anyone who knows the deck's order.
    """
    store = source._store
    cards = store[Contents]
    if Fan in store or Hand in store or any(card._store[Face].up for card in cards):
        return
    handles, gone = [card._store[Handle] for card in cards], set(taken)
    for card, handle in zip([*(c for c in cards if c not in gone), *taken], handles, strict=True):
        source.table._journal.write(card._number, Handle, handle)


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
