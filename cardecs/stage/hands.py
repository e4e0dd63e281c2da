"""Hands on the stage, and what the rules never hear of: sorting one, and picking cards."""

import math
from dataclasses import replace

from msgspec import Struct

from cardecs.cards.card import Card
from cardecs.components.layout import Face, Grouped, Hand
from cardecs.components.looks import Printing
from cardecs.components.roles import Owner
from cardecs.components.sorting import as_sorted
from cardecs.components.structure import Contents, Handle, InPile
from cardecs.geometry.hands import Fist
from cardecs.geometry.shapes import Place
from cardecs.geometry.stacks import Stack
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT, Arrangement, Opening, Picked, Spread

_BESIDE_THE_RANK = 0.66
_UNDER_THE_RANK = 0.26
"""How much of a card's width must show for its suit to be read, by where that is printed."""
_USUAL = Hand()


class Crowded(Struct, frozen=True):
    """A hand has been too tight to show a suit beside its rank. It lasts until that is empty."""


class _Generous(Fist):
    """The usual hand, which grows wider where packing tighter would hide the corners."""

    __slots__ = ()

    def places(self, count: int) -> list[Place]:
        shown = share_shown(self, count)
        grown = (self.radius + self.height / 2) * _UNDER_THE_RANK / shown - self.height / 2
        return Fist.places(self._replace(radius=max(self.radius, grown)), count)


def share_shown(fist: Fist, count: int) -> float:
    """How much of each card's top edge its neighbour leaves bare."""
    if count < 2:
        return 1.0
    step = min(fist.step, fist.spread / (count - 1))
    return math.radians(step) * (fist.radius + fist.height / 2) / fist.width


def is_crowded(fist: Fist, count: int) -> bool:
    return 0 < share_shown(fist, count) < _BESIDE_THE_RANK


def usual_printing(stage: Stage, card: int, themes: Printing) -> Printing:
    """For a card that is given none: the theme's, with corner indexes in a crowded hand."""
    held = stage.get(card, InPile)
    if themes.face == "mobile" and held is not None and stage.has(held.pile, Crowded):
        return replace(themes, face="jumbo")
    return themes


def is_in_own_hand(stage: Stage, card: int) -> bool:
    pile, seat = stage.need(card, InPile).pile, stage.seat
    is_mine = stage.get(pile, Owner, Owner(seat)).seat == seat
    return is_mine and stage.has(pile, Hand) and stage.need(card, Face).up


def as_arranged(stage: Stage, pile: int) -> tuple[int, ...]:
    """The pile's cards in the player's order, with any that have come since at the end.

    Until the player moves one, a `Hand` that sorts has its own order.
    """
    cards = stage.need(pile, Contents).cards
    if (hand := stage.get(pile, Hand)) is not None:
        cards = tuple(
            as_sorted(hand, cards, lambda c: stage.get(c, Card), lambda c: stage.get(c, Grouped))
        )
    if (arrangement := stage.get(pile, Arrangement)) is None:
        return cards
    kept = [card for card in arrangement.cards if card in cards]
    return (*kept, *(card for card in cards if card not in kept))


def as_shown(stage: Stage, pile: int) -> tuple[int, ...]:
    """As arranged, but for a card that is being dragged along the hand."""
    cards, opening = as_arranged(stage, pile), stage.get(pile, Opening)
    return _opened(cards, opening) if opening is not None and opening.card in cards else cards


def shift_along(stage: Stage, card: int, by: int) -> int:
    """Move a card some places along its hand, and return its new index."""
    pile = stage.need(card, InPile).pile
    cards = as_arranged(stage, pile)
    index = max(0, min(len(cards) - 1, cards.index(card) + by))
    _arrange(stage, pile, _opened(cards, Opening(card, index)))
    return index


def open_towards(stage: Stage, card: int, x: float, y: float) -> None:
    """Open the hand for a held card at the place nearest a point."""
    pile = stage.need(card, InPile).pile
    places = stage.need(pile, Spread).places
    nearest = min(range(len(places)), key=lambda index: math.dist(places[index][:2], (x, y)))
    stage.set(pile, Opening(card, nearest))


def keep_opening(stage: Stage, pile: int) -> None:
    """The held card stays where the hand has opened for it."""
    _arrange(stage, pile, as_shown(stage, pile))


def _arrange(stage: Stage, pile: int, cards: tuple[int, ...]) -> None:
    # A card that is back in its place has not been moved, so the hand goes on sorting itself.
    if cards != as_arranged(stage, pile):
        stage.set(pile, Arrangement(cards))


def _opened(cards: tuple[int, ...], opening: Opening) -> tuple[int, ...]:
    others = [card for card in cards if card != opening.card]
    return (*others[: opening.index], opening.card, *others[opening.index :])


def toggle_pick(stage: Stage, card: int) -> None:
    picked = stage.get(ROOT, Picked, Picked()).cards ^ {card}
    set_picked(stage, picked & {card} if stage.offers.picks_one else picked)


def set_picked(stage: Stage, cards: frozenset[int]) -> None:
    stage.offers.picked = frozenset(stage.need(card, Handle).number for card in cards)
    if cards:
        stage.set(ROOT, Picked(cards))
    else:
        stage.remove(ROOT, Picked)


def fist_of(hand: Hand, stack: Stack) -> Fist:
    spread = math.inf if hand.spread is None else hand.spread
    is_usual = (hand.step, hand.spread, hand.radius) == (_USUAL.step, _USUAL.spread, _USUAL.radius)
    return (_Generous if is_usual else Fist)(
        stack.x, stack.y, hand.step, spread, hand.radius, hand.facing, stack.width, stack.height
    )
