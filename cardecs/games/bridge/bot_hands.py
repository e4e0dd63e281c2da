"""A hand as the computer holds it, and the counting that bridge players do."""

from collections.abc import Iterable

SUITS = "CDHS"
MAJORS, MINORS = "SH", "DC"
RANKS = "23456789TJQKA"
TEN, JACK, QUEEN, KING, ACE = range(8, 13)

Card = tuple[str, int]
"""A suit's letter, and a place in `RANKS`."""


def card_of(code: str) -> Card:
    return code[1], RANKS.index(code[0])


def code_of(card: Card) -> str:
    return RANKS[card[1]] + card[0]


class Hand:
    """Cards by suit. `hand["S"]` is the ranks of its spades, lowest first."""

    __slots__ = ("suits",)

    def __init__(self, suits: tuple[tuple[int, ...], ...] = ((),) * 4) -> None:
        self.suits = suits

    @classmethod
    def of(cls, cards: Iterable[Card]) -> "Hand":
        held = sorted(cards)
        return cls(tuple(tuple(rank for s, rank in held if s == suit) for suit in SUITS))

    def __getitem__(self, suit: str) -> tuple[int, ...]:
        """No suit, as at no trumps, has no cards."""
        return self.suits[SUITS.index(suit)] if suit in SUITS else ()

    def __len__(self) -> int:
        return sum(map(len, self.suits))

    def without(self, card: Card | None) -> "Hand":
        if card is None:
            return self
        index, suits = SUITS.index(card[0]), self.suits
        rest = tuple([rank for rank in suits[index] if rank != card[1]])
        return Hand((*suits[:index], rest, *suits[index + 1 :]))

    def honours(self, suits: str = SUITS) -> int:
        """High-card points: 4 for an ace, 3 for a king, 2 for a queen and 1 for a jack."""
        return sum(max(0, rank - TEN) for suit in suits for rank in self[suit])

    def points(self, trumps: str = "") -> int:
        """With 1 for each card over four in a suit or, once trumps are found, with short suits."""
        long = sum(max(0, len(ranks) - 4) for ranks in self.suits)
        short = sum(max(0, 3 - len(self[suit])) for suit in SUITS if suit != trumps)
        return self.honours() + (max(long, short) if trumps else long)

    def count(self, rank: int) -> int:
        return sum(rank in ranks for ranks in self.suits)

    def stops(self, suit: str) -> bool:
        """Whether it has an honour there with enough cards to guard it."""
        return any(rank >= JACK and len(self[suit]) > ACE - rank for rank in self[suit])

    @property
    def is_balanced(self) -> bool:
        return sorted(map(len, self.suits))[:2] in ([2, 3], [3, 3])
