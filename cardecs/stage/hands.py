"""Hands on the stage, and what the rules never hear of: sorting one, and picking cards."""

import math

from cardecs.components.layout import Face, Hand
from cardecs.components.roles import Owner
from cardecs.geometry.hands import Fist
from cardecs.geometry.stacks import Stack
from cardecs.rules.bookkeeping import Contents, Handle, InPile
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT, Arrangement, Picked, Spread


def is_in_own_hand(stage: Stage, card: int) -> bool:
    pile, seat = stage.need(card, InPile).pile, stage.sitting.seat
    is_mine = stage.get(pile, Owner, Owner(seat)).seat == seat
    return is_mine and stage.has(pile, Hand) and stage.need(card, Face).up


def as_arranged(stage: Stage, pile: int) -> tuple[int, ...]:
    """The pile's cards in the player's order, with any that have come since at the end."""
    cards = stage.need(pile, Contents).cards
    if (arrangement := stage.get(pile, Arrangement)) is None:
        return cards
    kept = [card for card in arrangement.cards if card in cards]
    return (*kept, *(card for card in cards if card not in kept))


def shift_along(stage: Stage, card: int, by: int) -> int:
    """Move a card some places along its hand, and return its new index."""
    pile = stage.need(card, InPile).pile
    cards = list(as_arranged(stage, pile))
    index = max(0, min(len(cards) - 1, cards.index(card) + by))
    cards.remove(card)
    cards.insert(index, card)
    stage.set(pile, Arrangement(tuple(cards)))
    return index


def shift_towards(stage: Stage, card: int, x: float, y: float) -> None:
    """Open the hand for a held card at the place nearest a point."""
    pile = stage.need(card, InPile).pile
    places = stage.need(pile, Spread).places
    nearest = min(range(len(places)), key=lambda index: math.dist(places[index][:2], (x, y)))
    shift_along(stage, card, nearest - as_arranged(stage, pile).index(card))


def toggle_pick(stage: Stage, card: int) -> None:
    set_picked(stage, stage.get(ROOT, Picked, Picked()).cards ^ {card})


def set_picked(stage: Stage, cards: frozenset[int]) -> None:
    stage.sitting.offers.picked = frozenset(stage.need(card, Handle).number for card in cards)
    if cards:
        stage.set(ROOT, Picked(cards))
    else:
        stage.remove(ROOT, Picked)


def fist_of(hand: Hand, stack: Stack) -> Fist:
    spread = math.inf if hand.spread is None else hand.spread
    return Fist(
        stack.x, stack.y, hand.step, spread, hand.radius, hand.facing, stack.width, stack.height
    )
