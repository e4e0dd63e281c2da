"""The arithmetic of blackjack: totals, payouts and the Hi-Lo count. An ace's value is 1."""

from collections.abc import Iterable, Sequence

import cardecs as cx

MINIMUM_BET = 5
MOST_HANDS = 4
FLAT_BET = 10
MOST_AT_STAKE = 2 * MOST_HANDS * FLAT_BET + FLAT_BET // 2
"""Every split doubled, and insurance."""
TIP = 5
CHIPS = (5, 25, 100)
SHIFTS = range(15, 26)
GAPS = range(8, 17)
SECONDS_A_CARD = {"slow": 1.5, "medium": 1.0, "fast": 0.6}
RECHARGE = 3
HEAVIEST = 3
"""How many times as often as a clean square a missed one may be dealt."""

_VALUES = [min(rank, 10) for rank in range(14)]
_ODDS = {"3:2": (3, 2), "6:5": (6, 5)}


def values_of(cards: Iterable[cx.TableCard]) -> list[int]:
    return [_VALUES[card.rank] for card in cards]


def value_of(card: cx.TableCard) -> int:
    return _VALUES[card.rank]


def is_soft(values: Sequence[int]) -> bool:
    return 1 in values and sum(values) <= 11


def total(values: Sequence[int]) -> int:
    hard = sum(values)
    return hard + 10 if hard <= 11 and 1 in values else hard


def is_natural(values: Sequence[int]) -> bool:
    return len(values) == 2 and 1 in values and 10 in values


def is_pair(values: Sequence[int]) -> bool:
    return len(values) == 2 and values[0] == values[1]


def natural_wins(bet: int, pays: str) -> int:
    wins, to = _ODDS[pays]
    return bet * wins // to


def needs_shuffling(left: int, whole: int) -> bool:
    return 4 * left < whole


def hi_lo(value: int) -> int:
    return (2 <= value <= 6) - (value in (1, 10))


def half_decks(cards: int) -> int:
    """To the nearest, with ties going up, and never none."""
    return max(1, (cards + 13) // 26)


def true_count(running: int, cards_left: int) -> int:
    """Rounded towards zero."""
    size = 2 * abs(running) // half_decks(cards_left)
    return size if running > 0 else -size
