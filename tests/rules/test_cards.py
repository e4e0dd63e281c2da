from collections import Counter
from dataclasses import dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import vectors

import cardecs as cx
from cardecs.cards.spelling import Spellings

STARS = cx.Suit("stars", color="black", ink="#d8a838")


def test_a_fresh_deck_is_in_the_engines_order():
    assert [card.id for card in cx.standard_deck()] == vectors("fresh_deck")["cards"]


def test_the_generator_matches_the_vectors():
    for case in vectors("generator")["cases"]:
        chance = cx.Chance(case["seed"])
        assert [chance.random() for _ in case["floats"]] == case["floats"]


def test_shuffles_match_the_vectors():
    for case in vectors("shuffled_deck")["cases"]:
        chance = cx.Chance(case["seed"])
        assert [card.id for card in chance.shuffled(cx.standard_deck())] == case["cards"]
        assert chance.draws == case["draws"]
    for case in vectors("shuffled_range")["cases"]:
        chance = cx.Chance(case["seed"])
        assert chance.shuffled(range(case["count"])) == case["first"]
        assert chance.shuffled(range(case["count"])) == case["second"]
        assert chance.draws == case["draws"]


def test_weighted_picks_match_the_vectors():
    for case in vectors("pick_weighted")["cases"]:
        chance = cx.Chance(case["seed"])
        assert [chance.pick(case["weights"]) for _ in case["picks"]] == case["picks"]
        assert chance.draws == case["draws"]


def test_with_no_seed_a_secret_one_of_128_bits_is_drawn():
    seeds = {cx.Chance().seed for _ in range(20)}
    assert len(seeds) == 20
    assert min(seeds).bit_length() > 128


def test_a_long_seed_uses_all_its_bits_and_shuffles_evenly():
    assert cx.Chance(2**100).random() != cx.Chance(2**101).random()
    chance = cx.Chance(2**128 + 7)
    orders = Counter(tuple(chance.shuffled("abc")) for _ in range(6000))
    # Each of 6 orders: 1000, with a standard deviation of 29.
    assert len(orders) == 6
    assert all(880 < count < 1120 for count in orders.values())


@given(st.integers(0, 2**130), st.integers(0, 20))
def test_a_generator_resumes_from_its_count_of_draws(seed, draws):
    whole = cx.Chance(seed)
    numbers = [whole.random() for _ in range(draws + 1)]
    assert cx.Chance(seed, draws).random() == numbers[-1]


@pytest.mark.parametrize("seed", [-1, 1.5, True, 2**256])
def test_a_bad_seed_is_named(seed):
    with pytest.raises(cx.InputError, match="whole number"):
        cx.Chance(seed)


def test_a_card_has_an_id_a_name_and_a_code():
    king, ten = cx.Card(cx.Rank.KING, cx.SPADES), cx.Card(10, cx.DIAMONDS)
    assert (king.id, king.name, king.code, king.rank) == ("spades-K", "K of spades", "KS", 13)
    assert (ten.id, ten.spoken, ten.code) == ("diamonds-10", "ten of diamonds", "TD")


def test_decks_of_several_packs_with_jokers_and_stripped():
    assert set(Counter(cx.standard_deck(packs=6)).values()) == {6}
    canasta = cx.standard_deck(packs=2, jokers=2)
    assert (len(canasta), sum(card.is_joker for card in canasta)) == (108, 4)
    piquet = cx.standard_deck(ranks=[1, *range(7, 14)])
    assert len(piquet) == 32
    assert cx.Card(6, cx.CLUBS) not in piquet


def test_colour_is_a_value_and_apart_from_ink():
    gold, plain = cx.Suit("coins", color="gold"), cx.Suit("roses")
    assert STARS.same_color(cx.CLUBS)
    assert cx.Card(1, STARS).is_black
    assert not STARS.is_standard
    assert not cx.Card(1, gold).is_red
    assert not cx.Card(1, gold).is_black
    assert not plain.same_color(plain)
    assert len(cx.standard_deck(suits=[*cx.SUITS, STARS])) == 65


def test_a_games_own_data_rides_on_a_card_as_components():
    @dataclass(frozen=True)
    class Marks:
        count: int

    game = cx.Game("marked")
    game.setup(lambda table: table.pile("deck", cards=[cx.Card(1, STARS).having(Marks(2))]))
    assert game.start().card("stars-A").get(Marks) == Marks(2)


@pytest.mark.parametrize(
    "spelling",
    ["TD", "td", "10D", "10d", "diamonds-10", "DIAMONDS-10", "10♦", "10♦\ufe0f", "T♢", " 10 d "],
)
def test_every_spelling_of_a_card_means_it(spelling):
    assert Spellings(cx.standard_deck()).card(spelling) == cx.Card(10, cx.DIAMONDS)


def test_a_misspelt_card_is_named_with_the_nearest():
    with pytest.raises(cx.InputError, match=r"'diamnds-10'.*'TD'"):
        Spellings(cx.standard_deck()).card("diamnds-10")
