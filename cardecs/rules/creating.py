"""The verbs that bring piles and cards into the game, and take them out. See `Table`."""

import functools
import itertools
import re
from collections.abc import Iterable

from cardecs._util.text import counted, quote
from cardecs.cards.card import Card
from cardecs.cards.deck import MOST_CARDS
from cardecs.components.chips import Chips
from cardecs.components.layout import Anchor, Face
from cardecs.components.roles import Private
from cardecs.components.structure import Contents, Handle, InPile, Named
from cardecs.components.validation import require_component
from cardecs.errors import SetupError
from cardecs.rules.bookkeeping import Directory, Issued, Known
from cardecs.rules.entities import Pile, TableCard
from cardecs.rules.hiding import UNSEEN, enter_hand, leave_hand
from cardecs.rules.mixing import begin_mix
from cardecs.rules.money import refuse_cards
from cardecs.rules.moving import FACES, without
from cardecs.rules.pieces import Pieces
from cardecs.rules.transaction import Transaction

MOST_PILES = 2000
_BOUND_IT = "If an option sets their number, give it a range."
_NUMBER = re.compile(r"-\d+$")


def add_pile(
    transaction: Transaction, name: str, components: Iterable[object], cards: Iterable[Card]
) -> Pile:
    pieces, directory = transaction.pieces, transaction.pieces.directory
    if not isinstance(name, str) or not name:
        raise SetupError(f"A pile's name comes first, such as 'stock', not {quote(name)}.")
    if name in directory:
        raise SetupError(f"There are two piles named {name!r}. Give each a name of its own.")
    if len(directory) >= MOST_PILES:
        raise SetupError(f"A table holds at most {MOST_PILES:,} piles. {_BOUND_IT}")
    number = _issue(pieces, 1, 0).entity + 1
    pieces.journal.create(number, {Named: _named(name), Contents: ()})
    pile = pieces.piles.setdefault(number, Pile(pieces.table, number, pieces.journal))
    pieces.table._write(Directory, Directory({**directory, name: number}))
    for component in components:
        if type(component) in pile._store:
            raise SetupError(f"{pile!r} was given two {type(component).__name__}s. Keep one.")
        pile.set(component)
    if type(cards) is tuple and not cards:
        transaction.end_beat("none")
    else:
        add_cards(transaction, cards, pile)
    return pile


def remove_pile(transaction: Transaction, pile: Pile) -> None:
    if pile:
        raise SetupError(f"{pile!r} still holds {counted(len(pile), 'card')}. Move them first.")
    if pile.chips:
        raise SetupError(f"{pile!r} still holds {pile.chips} in chips. Pay them out first.")
    transaction.end_beat("none")
    others = {name: n for name, n in transaction.pieces.directory.items() if name != pile.name}
    pile.table._write(Directory, Directory(others))
    transaction.end_beat("none")


def add_cards(transaction: Transaction, cards: Iterable[Card], pile: Pile) -> list[TableCard]:
    new = list(itertools.islice(cards, MOST_CARDS + 1))
    if len(pile) + len(new) > MOST_CARDS:
        raise SetupError(f"A pile holds at most {MOST_CARDS:,} cards. {_BOUND_IT}")
    added = []
    if new:
        issued = _issue(transaction.pieces, len(new), len(new))
        added = [
            _new_card(transaction.pieces, card, pile, issued.entity + index, issued.handle + index)
            for index, card in enumerate(new, 1)
        ]
        held = pile._store[Contents]
        pile._write(Contents, (*held, *added))
        if Private in pile._store:
            enter_hand(pile, held, added)
        transaction.exposed += added
    transaction.end_beat("none")
    return added


def remove_cards(transaction: Transaction, cards: list[TableCard]) -> None:
    gone = set(cards)
    for pile in dict.fromkeys([card.pile for card in cards]):
        held = pile._store[Contents]
        taken = tuple([card for card in held if card in gone])
        is_pointed_at = transaction.is_pointed_at(taken, pile)
        if transaction.luck.was_taken and False in [card.face_up for card in taken]:
            begin_mix(transaction).piles.add(pile)
        pile._write(Contents, without(pile, taken))
        for card in taken:
            card.remove(InPile)
        if Private in pile._store:
            leave_hand(pile, held, taken, is_pointed_at)
    transaction.end_beat("none")


@functools.lru_cache(maxsize=MOST_PILES)
def _named(name: str) -> Named:
    return Named(name, _NUMBER.sub("", name))


def _issue(pieces: Pieces, entities: int, handles: int) -> Issued:
    """Take the next numbers, and return the last that were given out before."""
    issued = pieces.table._store[Issued]
    pieces.table._write(Issued, Issued(issued.entity + entities, issued.handle + handles))
    return issued


def _new_card(pieces: Pieces, card: Card, pile: Pile, number: int, handle: int) -> TableCard:
    if not isinstance(card, Card):
        raise SetupError(
            f"{pile!r} was given {quote(card)} for a card. "
            "Give Card values, such as those of standard_deck()."
        )
    if Chips in pile._store or Anchor in pile._store:
        refuse_cards(pile)
    face = pile._store.get(Face, FACES[False])
    components = {Card: card._bare, InPile: pile._within, Face: face, Known: UNSEEN}
    for component in card.components:
        if pieces.journal.is_watched:
            require_component(component, f"The {card.spoken}")
        components[type(component)] = component
    components[Handle] = handle
    pieces.journal.create(number, components)
    pieces.index(card._bare, number)
    return pieces.cards.setdefault(number, TableCard(pieces.table, number, pieces.journal))
