"""Keeping hidden cards hidden: their handles, and who has seen them."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from cardecs.components.layout import Face, Fan, Hand
from cardecs.components.roles import Owner, Private
from cardecs.rules.bookkeeping import TABLE, Contents, Handle, InPile, Issued, Known
from cardecs.rules.entities import Pile, TableCard

if TYPE_CHECKING:
    from cardecs.rules.table import Table


def mint_handles(table: Table, cards: list[TableCard]) -> None:
    """Give new handles by place alone, and forget that anyone has seen these cards."""
    issued = table._world.need(TABLE, Issued)
    for handle, card in enumerate(cards, issued.handle + 1):
        table._write(card._number, Handle(handle))
        card.remove(Known)
    table._write(TABLE, replace(issued, handle=issued.handle + len(cards)))


def hide_search(source: Pile, taken: list[TableCard]) -> None:
    """Make cards that are picked out of a face-down deck seem to come off its top.

    Where they lay would name them to anyone who knows the deck's order.
    """
    top = source._contents[-len(taken) :]
    is_off_the_top = tuple(card._number for card in taken) in (top, top[::-1])
    is_spread = source.get(Fan) is not None or source.get(Hand) is not None
    if is_off_the_top or is_spread or any(c.face_up for c in source):
        return
    cards, table = source.cards, source.table
    handles = [table._world.need(card._number, Handle) for card in cards]
    for card, handle in zip([*(c for c in cards if c not in taken), *taken], handles, strict=True):
        table._write(card._number, handle)


def note_who_has_seen(table: Table) -> None:
    """Mark each card that the beat now ending has put in someone's sight."""
    exposed: list[TableCard] = []
    for entity, kind, _, _ in table._journal.pending:
        if kind in (Face, InPile, Handle, Private) and table._world.get(entity, InPile) is not None:
            exposed.append(table._cards[entity])
        elif kind in (Owner, Private) and table._world.get(entity, Contents) is not None:
            exposed += table._piles[entity].cards
    for card in exposed:
        seen = sum(card.is_seen_by(seat) << seat for seat in range(table.seats))
        if seen:
            table._write(card._number, Known(seen | card.get(Known, Known(0)).seats))
