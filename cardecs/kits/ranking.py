"""Which card beats which in a trick."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

import cardecs as cx

AnyCard = cx.Card | cx.TableCard
C = TypeVar("C", bound=AnyCard)

ACES_HIGH = (*cx.RANKS[1:], cx.Rank.ACE)
_TRUMPS_ALONE = cx.Suit("trumps")
_SUITS_IN_A_HAND = cx.CLUBS, cx.DIAMONDS, cx.SPADES, cx.HEARTS


@dataclass(frozen=True, slots=True)
class Ranking:
    """On the table while tricks are played: the trumps, and the `ranks` from lowest to highest.

    `top_trumps` are codes, highest first. They leave their own suits and beat every other trump.
    """

    trumps: cx.Suit | None = None
    ranks: tuple[int, ...] = ACES_HIGH
    top_trumps: tuple[str, ...] = ()

    def suit_of(self, card: AnyCard) -> cx.Suit:
        """The suit that the card counts as."""
        if self.top_trumps and card.code in self.top_trumps:
            return self.trumps or _TRUMPS_ALONE
        return card.suit

    def is_trump(self, card: AnyCard) -> bool:
        """Whether the card counts as a trump."""
        return self.suit_of(card).name == (self.trumps or _TRUMPS_ALONE).name

    def strength(self, card: AnyCard) -> int:
        """Its place in its suit, from 0 for the lowest. One whose rank is not listed has -1."""
        if self.top_trumps and card.code in self.top_trumps:
            return len(self.ranks) + len(self.top_trumps) - 1 - self.top_trumps.index(card.code)
        rank = card.rank
        return self.ranks.index(rank) if rank in self.ranks else -1

    def beats(self, card: AnyCard, best: AnyCard) -> bool:
        """Whether it would take a trick from the card that is winning. Of twins, the first wins."""
        if self.suit_of(card).name == self.suit_of(best).name:
            return self.strength(card) > self.strength(best)
        return self.is_trump(card)

    def best(self, trick: Sequence[C]) -> C:
        """The card that wins, of those played in this order."""
        best = trick[0]
        for card in trick[1:]:
            if self.beats(card, best):
                best = card
        return best


def hand_order(ranking: Ranking, cards: Sequence[AnyCard]) -> tuple[str, ...]:
    """The codes of these cards, by the suit that each counts as and then by strength."""

    def place(card: AnyCard) -> tuple[int, str, int, str]:
        suit = ranking.suit_of(card)
        known = _SUITS_IN_A_HAND.index(suit) if suit in _SUITS_IN_A_HAND else len(_SUITS_IN_A_HAND)
        return known, suit.name, ranking.strength(card), card.code

    return tuple(dict.fromkeys(card.code for card in sorted(cards, key=place)))
