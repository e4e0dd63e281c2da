import functools
import itertools
import random

import pytest

import cardecs as cx
from cardecs import kits
from cardecs.kits import MeldRules

PACK = {card.code: card for card in cx.standard_deck()} | {"*": cx.standard_deck(jokers=1)[-1]}


def cards(codes):
    return [PACK[code] for code in codes.split()]


def codes(cards):
    return " ".join("*" if card.code == "red-joker" else card.code for card in cards)


@pytest.mark.parametrize(
    ("settings", "meld", "reason"),
    [
        ({}, "7H 7S 7C", None),
        ({}, "6H 4H 5H", None),
        ({}, "7H 7S", "A meld needs 3 cards or more."),
        ({}, "4H 5H 6S", "A meld is a set of one rank, or a run in one suit."),
        ({}, "4H 5H 7H", "A run cannot have a gap."),
        ({}, "4H 5H 5H 6H", "A run holds each rank only once."),
        ({}, "AH 2H 3H", None),
        ({}, "QH KH AH", "Aces are low: one may go below a two, but not above a king."),
        ({"aces": "high"}, "QH KH AH", None),
        (
            {"aces": "high"},
            "AH 2H 3H",
            "Aces are high: one may go above a king, but not below a two.",
        ),
        ({"aces": "both"}, "QH KH AH", None),
        (
            {"aces": "both"},
            "KH AH 2H",
            "A run cannot turn the corner from king through ace to two.",
        ),
        ({"aces": "round"}, "KH AH 2H", None),
        ({}, "4H * 6H", None),
        ({}, "4H * 7H", "A run cannot have a gap."),
        ({}, "* * *", "A meld needs a card that is not wild."),
        ({"wild": [2]}, "9H 2S JH", None),
        ({"wild": [2], "most_wild": 1}, "9H 2S *", "A meld may hold only 1 wild card."),
        ({}, "7H 7H 7C", None),
        ({"twins": False}, "7H 7H 7C", "A set may hold only one card of each suit."),
        ({"twins": False}, "7H 7S 7C 7D *", "A set may hold only one card of each suit."),
        ({"runs": False}, "4H 5H 6H", "A set is made of cards of one rank."),
        ({"sets": False}, "7H 7S 7C", "A run is made of ranks in a row."),
        ({"least": 4}, "4H 5H 6H", "A meld needs 4 cards or more."),
    ],
)
def test_what_is_no_meld_is_refused_in_words(settings, meld, reason):
    assert MeldRules(**settings).refusal(cards(meld)) == reason


@pytest.mark.parametrize(
    ("aces", "meld"),
    [("low", "4H * 6H 7H *"), ("low", "* QH KH"), ("both", "QH * AH"), ("round", "KH AH 2H")],
)
def test_a_run_is_laid_from_the_lowest_up_with_wild_cards_in_its_gaps(aces, meld):
    assert codes(MeldRules(aces=aces).ordered(cards(meld)[::-1])) == meld


@pytest.mark.parametrize("wrong", [{"aces": "middle"}, {"wild": 2}, {"wild": ["2"]}, {"least": 1}])
def test_rules_that_make_no_sense_are_refused(wrong):
    with pytest.raises(cx.SetupError):
        MeldRules(**wrong)


def is_a_meld(rules, meld):
    """By the definition: some run or set could be written over these cards."""
    natural = [card for card in meld if not card.is_joker and card.rank not in rules.wild]
    wilds = len(meld) - len(natural)
    if len(meld) < rules.least or not natural or wilds > (rules.most_wild or wilds):
        return False
    ranks, suits = [card.rank for card in natural], [card.suit for card in natural]
    if len(set(ranks)) == 1 and (rules.twins or (len(set(suits)) == len(suits) and len(meld) < 5)):
        return True
    low, high = {"low": (1, 13), "high": (2, 14), "both": (1, 14), "round": (1, 26)}[rules.aces]
    starts = range(low, high - len(meld) + 2)
    rows = ({(start + n - 1) % 13 + 1 for n in range(len(meld))} for start in starts)
    is_one_suit = len(set(suits)) == 1 and len(set(ranks)) == len(ranks)
    return is_one_suit and any(set(ranks) <= row for row in rows)


def least_deadwood(rules, hand, onto):
    """By trying every subset of the hand as a meld, and on each meld on the table."""

    def subsets(base):
        every = itertools.product((0, 1), repeat=len(hand))
        picks = ({n for n, bit in enumerate(bits) if bit} for bits in every)
        return [frozenset(p) for p in picks if is_a_meld(rules, [*base, *(hand[n] for n in p)])]

    own, extras = subsets([]), [subsets(meld) for meld in onto]

    @functools.cache
    def least(left, target):
        if target < len(onto):
            return min(least(left - more, target + 1) for more in extras[target] if more <= left)
        rest = (least(left - meld, target) for meld in own if meld <= left)
        return min([sum(rules.value(hand[n]) for n in left), *rest])

    return least(frozenset(range(len(hand))), 0)


def compare_with_brute_force(seed, size):
    chance = random.Random(seed)
    rules = MeldRules(
        aces=chance.choice(["low", "high", "both", "round"]),
        wild=chance.choice([(), (), (2,)]),
        most_wild=chance.choice([None, 1, 2]),
        twins=chance.random() < 0.5,
        least=chance.choice([3, 3, 3, 4]),
    )
    packs, jokers = chance.choice([1, 2]), chance.choice([0, 2])
    deck = cx.standard_deck(packs=packs, jokers=jokers, ranks=[11, 12, 13, 1, 2, 3, 4])
    chance.shuffle(deck)
    hand, others = deck[:size], deck[size : size + 10]
    onto = rules.best(others).melds[: chance.randrange(4)]
    best = rules.best(hand, onto)

    assert best.points == least_deadwood(rules, hand, onto) == sum(map(rules.value, best.deadwood))
    assert all(is_a_meld(rules, meld) for meld in best.melds)
    assert all(is_a_meld(rules, a + b) for a, b in zip(onto, best.laid_off, strict=True))
    used = itertools.chain(*best.melds, *best.laid_off, best.deadwood)
    assert sorted(card.code for card in used) == sorted(card.code for card in hand)
    assert rules.best(hand[::-1], onto) == best
    assert onto or rules.deadwood(hand) == best.points
    spare = range(seed % size, size)
    after = min(rules.deadwood(hand[:n] + hand[n + 1 :]) for n in spare)
    assert rules.deadwood(hand, discarding=[hand[n] for n in spare]) == after


def test_the_best_arrangement_is_as_good_as_any_that_brute_force_finds():
    for seed in range(150):
        compare_with_brute_force(seed, size=8)


def test_a_defender_takes_the_best_mix_of_melds_and_lay_offs():
    hand = cards("4H 4S 4C 5H")
    assert codes(MeldRules().best(hand, onto=[cards("AH 2H 3H")]).deadwood) == "5H"
    hand = cards("4H 4S 4C 5H 6S")
    assert codes(MeldRules().best(hand, onto=[cards("6H 7H 8H")]).deadwood) == "6S"
    hand = cards("3H 3S 3C 4H 5H")
    assert codes(MeldRules().best(hand, onto=[cards("6H 7H 8H")]).deadwood) == ""


def test_a_whole_pack_is_arranged_with_nothing_left():
    assert MeldRules().deadwood(cx.standard_deck()) == 0


def rummy(rules=None, *, packs=1, jokers=0, restock="turn", **settings):
    game = cx.Game("rummy", seats=2)
    deck = cx.standard_deck(packs=packs, jokers=jokers)
    turn = kits.DrawOrTake(restock=restock), kits.MeldAndDiscard(rules or MeldRules(), **settings)
    game.flow = cx.Rounds(
        kits.Deal(7, deck=deck, zone="middle", turn_up={"discard": 1}),
        cx.Turns(*turn, until=lambda table: not all(table.piles("hand"))),
        until=lambda table: table.round == 2,
    )
    return game


def start(game, mine, theirs="2C 9D", discard="6H", stock="-3S -JC -8H"):
    piles = {"hand-0": mine, "hand-1": theirs, "discard": discard, "stock": stock}
    return game.start(position={name: held.split() for name, held in piles.items()})


DRAW = cx.Play(None, source="stock")


def test_the_card_just_taken_is_discarded_only_as_a_last_card():
    table = start(rummy(), "4S 4C 4D")
    table.do(cx.Play("6H"))
    assert "just taken" in table.refusal(cx.Play("6H", "discard"))
    table.do(cx.PickCards(["4S", "4C", "4D"]))
    assert table.refusal(cx.Play("6H", "discard")) is None


def test_a_card_is_laid_off_in_its_place_on_anothers_meld():
    table = start(rummy(), "4H 5H KS QS", theirs="3H 9D 2C")
    for action in cx.Play("6H"), cx.PickCards(["4H", "5H", "6H"]), cx.Play("KS", "discard"), DRAW:
        table.do(action)
    assert table.refusal(cx.Play("8H", "meld-0")) == "A run cannot have a gap."
    table.do(cx.Play("3H", "meld-0"))
    assert table.position()["meld-0"] == ["3H", "4H", "5H", "6H"]
    assert (table["meld-0"].owner, table.turn) == (0, 1)


def test_a_games_own_rules_refuse_melds_and_lay_offs():
    def thirty(table, player, cards):
        return None if sum(map(kits.pip_value, cards)) >= 30 else "Open with 30."

    def own_first(table, player, pile):
        return None if kits.melds_on(table, player) else "Meld first."

    table = start(rummy(meld_rule=thirty, lay_off_rule=own_first), "4H 5H KS KC KD", "KH 2C")
    table.do(cx.Play("6H"))
    assert table.refusal(cx.PickCards(["4H", "5H", "6H"])) == "Open with 30."
    selects = [action.card for action in table.legal_actions() if isinstance(action, cx.Select)]
    assert selects == ["KS", "KC", "KD"]
    for action in cx.PickCards(["KS", "KC", "KD"]), cx.Play("4H", "discard"), DRAW:
        table.do(action)
    assert table.refusal(cx.Play("KH", "meld-0")) == "Meld first."


def test_a_bot_melds_twins_a_card_at_a_time():
    table = start(rummy(packs=2), "6H 6C 9S 4D")
    table.do(cx.Play("6H", source="discard", depth=1))
    for card in "6H", "6H", "6C", None:
        table.do(cx.Select(card))
    assert table.position()["meld-0"] == ["6C", "6H", "6H"]


def test_melding_every_card_goes_out_and_the_next_deal_clears_the_melds_away():
    table = start(rummy(), "4H 5H KC KD KH")
    table.do(cx.Play("6H"))
    table.do(cx.PickCards(["4H", "5H", "6H"]))
    table.do(cx.PickCards(["KC", "KD", "KH"]))
    assert table.round == 2
    assert [(pile.name, len(pile)) for pile in table.piles("meld")] == [
        ("meld-0", 0),
        ("meld-1", 0),
    ]


def test_a_picked_card_is_laid_off_or_discarded_by_tapping_where_it_goes(drive):
    piles = {"hand-0": ["7H", "KS", "2D"], "hand-1": ["9C"], "meld-1": ["4H", "5H", "6H"]}
    table = rummy().start(position={**piles, "discard": ["QC"], "stock": ["-3S", "-JC"]})
    driver = drive(table, size=(480, 360))
    for target in "stock", "KS", "meld-1":
        driver.tap(target)
    assert "A meld is a set of one rank, or a run in one suit." in driver.words
    for target in "KS", "7H", "meld-1", "KS", "discard":
        driver.tap(target)
    assert table.position()["meld-1"] == ["4H", "5H", "6H", "7H"]
    assert table.position()["discard"][:2] == ["QC", "KS"]


def test_an_empty_stock_is_made_from_the_discards_turned_over():
    table = start(rummy(), "4H 5H", discard="AC 2D 3C 6H", stock="")
    assert table.position()["stock"] == ["-3C", "-2D", "-AC"]
    assert start(rummy(restock=None), "4H", discard="AC 6H", stock="").legal_actions() == [
        cx.Play("6H", "hand-0")
    ]
