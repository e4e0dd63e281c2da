"""Ranking poker hands of up to seven cards.

A set of cards is one int: thirteen bits a suit, deuce lowest. A strength is an int too, so hands
compare with `<`: the category, then a mask of the ranks that make it, then a mask of the kickers.
"""

import itertools
from collections.abc import Iterable, Sequence
from typing import TypeVar

import cardecs as cx

AnyCard = TypeVar("AnyCard", cx.Card, cx.TableCard)

CATEGORIES = (
    "high card",
    "one pair",
    "two pair",
    "three of a kind",
    "straight",
    "flush",
    "full house",
    "four of a kind",
    "straight flush",
)
_HIGH, _PAIR, _TWO_PAIR, _TRIPS, _STRAIGHT, _FLUSH, _FULL, _QUADS, _STRAIGHT_FLUSH = (
    category << 26 for category in range(len(CATEGORIES))
)
_SUIT = (1 << 13) - 1
_RANKS: tuple[cx.Rank, ...] = (*cx.RANKS[1:], cx.Rank.ACE)
_BITS = {
    cx.Card(rank, suit).code: 1 << 13 * lane + place
    for lane, suit in enumerate(cx.SUITS)
    for place, rank in enumerate(_RANKS)
}


def poker_bits(cards: Iterable[cx.Card | cx.TableCard]) -> int:
    """Cards as one number. Sets are joined with `|`, which suits a bot that ranks thousands."""
    bits = 0
    for card in cards:
        bit = _BITS.get(card.code, 0)
        if not bit & ~bits:
            raise cx.SetupError(
                f"Poker hands come from one standard pack, so cannot hold this {card.code}. "
                "Give Showdown a rank of your own."
            )
        bits |= bit
    return bits


def poker_strength(hand: Iterable[cx.Card | cx.TableCard] | int) -> int:
    """How good the best five of up to seven cards are, or of their `poker_bits`. Higher wins."""
    cards = hand if isinstance(hand, int) else poker_bits(hand)
    a, b, c, d = suits = cards & _SUIT, cards >> 13 & _SUIT, cards >> 26 & _SUIT, cards >> 39
    # Seven cards cannot hold a flush and also a full house or four of a kind.
    for suited in suits:
        if suited.bit_count() >= 5:
            top = _top_of_straight(suited)
            return _STRAIGHT_FLUSH | top << 13 if top else _FLUSH | _best(suited, 5) << 13
    ranks = a | b | c | d
    if quads := a & b & c & d:
        return _QUADS | quads << 13 | _best(ranks ^ quads, 1)
    pairs = a & b | c & d | (a | b) & (c | d)
    trips = _best(a & b & (c | d) | c & d & (a | b), 1)
    if trips and pairs != trips:
        return _FULL | trips << 13 | _best(pairs ^ trips, 1)
    if top := _top_of_straight(ranks):
        return _STRAIGHT | top << 13
    if trips:
        return _TRIPS | trips << 13 | _best(ranks ^ trips, 2)
    if pairs.bit_count() > 1:
        pairs = _best(pairs, 2)
        return _TWO_PAIR | pairs << 13 | _best(ranks ^ pairs, 1)
    if pairs:
        return _PAIR | pairs << 13 | _best(ranks ^ pairs, 3)
    return _HIGH | _best(ranks, 5) << 13


def best_five(cards: Sequence[AnyCard]) -> list[AnyCard]:
    """The cards of the best poker hand among these. Of equal choices, the earliest."""
    fives = itertools.combinations(cards, min(5, len(cards)))
    return list(max(fives, key=poker_strength))


def poker_name(value: int, *, briefly: bool = False) -> str:
    """A strength as a dealer calls it: 'a full house, kings over sixes', or just 'full house'."""
    if briefly:
        return CATEGORIES[value >> 26]
    (top, *rest), kickers = _names(value >> 13 & _SUIT), _names(value & _SUIT)
    match CATEGORIES[value >> 26]:
        case "high card":
            return f"{top} high"
        case "one pair":
            return f"a pair of {_plural(top)}"
        case "two pair":
            return f"two pair, {_plural(top)} and {_plural(rest[0])}"
        case "three of a kind":
            return f"three {_plural(top)}"
        case "full house":
            return f"a full house, {_plural(top)} over {_plural(kickers[0])}"
        case "four of a kind":
            return f"four {_plural(top)}"
        case "straight flush" if top == "ace":
            return "a royal flush"
        case kind:
            return f"a {kind}, {top} high"


def _best(ranks: int, count: int) -> int:
    while ranks.bit_count() > count:
        ranks &= ranks - 1
    return ranks


def _top_of_straight(ranks: int) -> int:
    """The bit of the highest rank that ends five in a row, or 0. An ace also plays low."""
    row = ranks << 1 | ranks >> 12
    starts = row & row >> 1 & row >> 2 & row >> 3 & row >> 4
    return starts and 4 << starts.bit_length()


def _names(ranks: int) -> list[str]:
    return [rank.name.lower() for place, rank in enumerate(_RANKS) if ranks >> place & 1][::-1]


def _plural(rank: str) -> str:
    return f"{rank}es" if rank == "six" else f"{rank}s"
