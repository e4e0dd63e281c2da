"""Fresh decks, in the order of a new pack."""

import functools
from collections.abc import Iterable

from cardecs.cards.card import JOKER_TITLES, RANKS, SUITS, Card, Rank, Suit
from cardecs.errors import SetupError

MOST_CARDS = 100_000


def standard_deck(
    *, packs: int = 1, jokers: int = 0, ranks: Iterable[int] = RANKS, suits: Iterable[Suit] = SUITS
) -> list[Card]:
    """Suit by suit, ace to king, pack after pack. The last card is the top of the pile.

    `jokers` are added to each pack, red and black in turn. Name `ranks` for a stripped pack,
    and `suits` to drop some or add a game's own.
    """
    if packs < 1 or jokers < 0:
        raise SetupError(
            f"A deck of {packs} packs with {jokers} jokers cannot be made. "
            "Ask for at least 1 pack, and 0 or more jokers."
        )
    pack = list(_pack(tuple(ranks), tuple(suits)))
    if (len(pack) + jokers) * packs > MOST_CARDS:
        raise SetupError(
            f"A deck holds at most {MOST_CARDS:,} cards. Ask for fewer packs or jokers. "
            "If an option sets their number, give it a range."
        )
    pack += [Card(title=JOKER_TITLES[i % 2]) for i in range(jokers)]
    return pack * packs


@functools.lru_cache(maxsize=32)
def _pack(ranks: tuple[int, ...], suits: tuple[Suit, ...]) -> tuple[Card, ...]:
    return tuple(Card(Rank(rank), suit) for suit in suits for rank in ranks)
