import itertools
import json
import math
import random
from collections import Counter

import pokerkit
import pytest
from support import outside_data

import cardecs as cx
from cardecs.kits import best_five, poker_name, poker_strength

CARDS = {card.code: card for card in cx.standard_deck()}


def value(codes):
    return poker_strength(CARDS[code] for code in codes.split())


def every_hand(size):
    """One hand of each kind that must rank alike, and how many there are of that kind."""
    suited = Counter()
    for count in range(5, size + 1):
        for flush in itertools.combinations(range(13), count):
            for others in itertools.combinations_with_replacement(range(13), size - count):
                ways = 4 * math.prod(math.comb(3, others.count(rank)) for rank in set(others))
                suited[tuple(sorted(flush + others))] += ways
                off_suit = sum(1 << 13 * lane + rank for lane, rank in enumerate(others, 1))
                yield sum(1 << rank for rank in flush) | off_suit, ways
    for ranks in itertools.combinations_with_replacement(range(13), size):
        ways = math.prod(math.comb(4, ranks.count(rank)) for rank in set(ranks)) - suited[ranks]
        if ways:
            yield sum(1 << 13 * (at % 4) + rank for at, rank in enumerate(ranks)), ways


@pytest.mark.parametrize("size", [5, 7])
def test_every_hand_falls_in_its_published_category(size):
    published = json.loads(outside_data("poker-frequencies.json").read_text())[f"{size}-card"]
    values = Counter()
    for hand, ways in every_hand(size):
        values[poker_strength(hand)] += ways
    counts = Counter()
    for found in sorted(values):
        counts[poker_name(found, briefly=True)] += values[found]

    assert list(counts.items()) == list(published["counts"].items())
    categories = Counter(poker_name(found, briefly=True) for found in values)
    assert categories == published["distinct_values_by_category"]
    assert values[max(values)] == published["royal_flushes"]


def test_hands_are_ordered_as_pokerkit_orders_them():
    chance, hands = random.Random(1), []
    for ranks in ("23456789TJQKA", "A2345", "TJQKA9", "A23456K"):
        for suits in ("SHDC", "SH"):
            deck = [rank + suit for rank in ranks for suit in suits]
            hands += [chance.sample(deck, 7) for _ in range(30)]
    ranked = sorted(
        (
            value(" ".join(hand)),
            pokerkit.StandardHighHand.from_game(
                "".join(code[0] + code[1].lower() for code in hand)
            ),
        )
        for hand in hands
    )
    for (ours, theirs), (next_ours, next_theirs) in itertools.pairwise(ranked):
        assert theirs == next_theirs if ours == next_ours else theirs < next_theirs


@pytest.mark.parametrize(
    ("cards", "words", "five"),
    [
        ("AS 2D 3C 4H 5S KD KC", "a straight, five high", "AS 2D 3C 4H 5S"),
        ("QS KD AC 2H 3S 7D 8C", "ace high", "QS KD AC 7D 8C"),
        ("6S 6D 6C KH KS KD 2C", "a full house, kings over sixes", "6S 6D KH KS KD"),
        ("9S 9D 4C 4H 3S 3D 2C", "two pair, nines and fours", "9S 9D 4C 4H 3S"),
        ("2H 9H TH JH QH KH AH", "a royal flush", "TH JH QH KH AH"),
        ("2H 5H 6H 7H 8H 9C KD", "a flush, eight high", "2H 5H 6H 7H 8H"),
    ],
)
def test_the_best_five_are_found_and_named(cards, words, five):
    assert poker_name(value(cards)) == words
    assert [card.code for card in best_five([CARDS[c] for c in cards.split()])] == five.split()


@pytest.mark.parametrize("stray", [CARDS["AS"], cx.Card(title="Joker")])
def test_a_twin_or_a_joker_is_refused_by_name(stray):
    with pytest.raises(cx.SetupError, match=f"cannot hold this {stray.code}"):
        poker_strength([CARDS["AS"], stray])
