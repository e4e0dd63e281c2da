"""Questions, as rules, bots, environments and people answer them."""

import itertools
from pathlib import Path

import pytest

import cardecs as cx
from cardecs.ai.bots import random
from cardecs.ai.thought import Thought
from cardecs.authoring.catalogue import find_game
from cardecs.match.match import Match
from cardecs.rules.record import play_out, record_of, start_of
from cardecs.testing import check_game

FILE = Path(__file__).with_name("asking.py")
HANDS = {"hand-0": ["2S", "3H", "KD"], "hand-1": ["4C", "5C"], "deck": ["-9C", "-9D", "-9H"]}


@pytest.fixture
def game():
    return find_game(FILE)


def asked(question, hand):
    game = cx.Game("one-question")

    @game.setup
    def deal(table):
        table.pile("hand", cx.Face(), cards=cx.standard_deck() * 2)
        table.pile("out", cx.Face())

    game.flow = question
    return game.start(position={"hand": hand})


def answers_by_selecting(table):
    """Every set of cards that ends up out, over all the ways to answer a card at a time."""
    if table.over:
        return {tuple(sorted(table.position()["out"]))}
    found = set()
    assert table.legal_actions()
    for action in table.legal_actions():
        table.do(action)
        found |= answers_by_selecting(table)
        table.undo()
    return found


def test_any_number_of_fourteen_cards_is_fifteen_actions_and_one_offer(game):
    table = game.start(seed=1)
    assert len(table.legal_actions(0)) == 15
    (offer,) = Match(table).join().catch_up().offers
    assert (len(offer.gestures[0].cards), offer.gestures[0].least) == (14, 0)


def test_selecting_reaches_just_the_answers_that_the_rule_allows():
    def makes_ten(table, player, cards):
        return None if sum(card.rank for card in cards) == 10 else "They must make ten."

    ranks = {"AS": 1, "2S": 2, "3S": 3, "4S": 4, "7S": 7, "KS": 13}
    table = asked(cx.Ask.cards("Ten?", most=3, rule=makes_ten, to="out"), list(ranks))
    sets = (some for n in range(4) for some in itertools.combinations(sorted(ranks), n))
    assert answers_by_selecting(table) == {s for s in sets if sum(map(ranks.get, s)) == 10}
    assert table.refusal(cx.PickCards(["AS", "2S"])) == "They must make ten."
    assert table.refusal(cx.PickCards(["AS", "2S", "3S", "4S"])) == "Pick 0 to 3 cards."


@pytest.mark.parametrize("size", [14, 26])
def test_a_rule_that_some_cards_can_never_meet_is_not_tried_on_every_subset(size):
    tried = []

    def at_most_ten(table, player, cards):
        tried.append(cards)
        return None if sum(card.rank for card in cards) <= 10 else "Ten at the most."

    hand = cx.standard_deck()[:size]
    table = asked(cx.Ask.cards("Any?", rule=at_most_ten, to="out"), [card.code for card in hand])
    offered = {action.card for action in table.legal_actions()}
    assert offered == {None, *(card.code for card in hand if card.rank <= 10)}
    assert len(tried) < 2**12


def test_a_large_answer_is_found_where_there_is_no_small_one():
    def seven_in_a_suit(table, player, cards):
        return None if sum(card.suit == cx.SPADES for card in cards) == len(cards) == 7 else "No."

    spades, hearts = ([f"{rank}{suit}" for rank in range(2, 9)] for suit in "SH")
    table = asked(cx.Ask.cards("Seven?", rule=seven_in_a_suit, to="out"), hearts + spades)
    assert {action.card for action in table.legal_actions()} == set(spades)


def test_twins_are_one_choice_and_can_both_be_picked():
    table = asked(cx.Ask.cards("Two?", count=2, to="out"), ["AS", "AS", "2S"])
    assert table.legal_actions() == [cx.Select("AS"), cx.Select("2S")]
    assert answers_by_selecting(table) == {("AS", "AS"), ("2S", "AS")}
    assert table.refusal(cx.PickCards(["2S", "2S"])) == "That is not a card that you can pick."


def test_a_hidden_card_is_picked_by_its_place_and_never_by_its_name():
    table = asked(cx.Ask.cards("One?", count=1, to="out"), ["-AS", "-2S"])
    assert table.legal_actions() == [cx.PickCards(["hand#0"]), cx.PickCards(["hand#1"])]
    assert table.refusal(cx.PickCards(["AS"])) == table.refusal(cx.PickCards(["KD"])) is not None


def test_a_question_takes_all_there_are_and_with_no_answer_is_passed_over():
    table = asked(cx.Ask.cards("Three?", count=3, to="out"), ["AS", "2S"])
    assert answers_by_selecting(table) == {("2S", "AS")}
    assert asked(cx.Ask.play("Play.", to="out"), []).over
    none = cx.Ask.cards("Any?", then=lambda table, player, cards: table.score(len(cards) + 7))
    assert asked(none, []).scores == [7]


def test_a_cards_effect_asks_another_seat_and_the_turn_then_goes_on(game):
    table = game.start(position=HANDS)
    table.do(cx.PickCards([]), 1)
    table.do(cx.PickCards(["hearts-3"]), 0)
    assert table.refusal(cx.Play("KD")) == "Kings stay."
    assert table.refusal(cx.Answer(True)) == "That cannot be done now. Play a card."
    assert table.legal_actions() == [cx.Play("2S"), cx.Play("9H")]
    table.do(cx.Play("2S"))
    assert table.view(1).status.components.need(cx.Label).text == "Discard one."
    assert table.view(0).status.components.get(cx.Label) is None
    table.do(cx.PickCards(["5C"]))
    table.do(cx.Answer(True))
    assert table.refusal(cx.Answer("green")) == "That is not one of your choices."
    table.do(cx.Answer("red"))
    table.do(cx.Play("4C"))
    assert len(table.legal_actions()) == 21
    assert all(table.refusal(cx.Answer(wrong)) for wrong in (1001, True, "7"))
    table.do(cx.Answer(777))
    assert table.scores == [0, 777]

    record = record_of(table)
    assert record.actions[1:3] == [
        {"do": "pick", "cards": ("hearts-3",), "seat": 0},
        {"do": "play", "card": "2S", "seat": 0},
    ]


def test_a_game_that_bots_answered_a_card_at_a_time_replays(game):
    table, chance = game.start(seed=3), cx.Chance(1)
    while not table.over:
        seat = table.need(cx.Waiting).seats[-1]
        table.do(chance.shuffled(table.legal_actions(seat))[0], seat)
    again = start_of(record_of(table), game)
    assert play_out(record_of(table), again) is None
    assert (again.position(), again.scores) == (table.position(), table.scores)


def test_at_a_table_a_bots_selections_are_one_move(game):
    table = game.start(seed=2)
    action = Thought(random, table, 1, aside=False).action
    assert isinstance(action, cx.PickCards)
    assert len(action.cards) > 1
    assert table.actions == []


def test_it_passes_the_check():
    check_game(FILE, games=2)


def test_a_person_keeps_their_picks_while_the_computer_makes_its_own(game, cardecs_stage):
    driver = cardecs_stage(game, size=(640, 480), settled=False, seed=1)
    table = driver.table
    first, second = (card.code for card in table["hand-0"].cards[:2])
    driver.tap(first)
    assert table.need(cx.Waiting).seats in {(0, 1), (0,)}
    driver.settle()
    assert table.need(cx.Waiting).seats == (0,)
    driver.tap(second)
    assert "Trade any cards." in driver.words
    driver.click("Trade")
    assert table.actions[-1] == cx.PickCards([first, second])


def shared(*flow):
    game = cx.Game("shared", seats=2)

    @game.setup
    def deal(table):
        table.pile("row", cx.Face(), cards=cx.standard_deck(ranks=[1]))
        table.pile("out", cx.Face())

    game.flow = flow
    return game.start(seed=1)


def is_first(table, player):
    return player.seat == 0


def test_a_selection_ends_with_its_question():
    pick, stop = cx.Ask.cards("Any?", "row", to="out"), lambda table: table.end_phase("race")
    race = cx.Together(cx.If(is_first, pick, otherwise=cx.Ask.yes_no("Stop?", yes=stop)))
    table = shared(cx.Steps(race, name="race"), cx.For(0, pick))
    table.do(cx.Select("AS"), 0)
    table.do(cx.Answer(True), 1)
    table.do(cx.Select(None), 0)
    assert (table.over, table.position()["out"]) == (True, [])


def test_a_question_is_passed_over_if_another_seats_step_leaves_it_no_answer():
    take, sweep = cx.Ask.play("Take.", "row", to="out"), lambda t: t.move(t["row"], "out")
    assert shared(cx.Together(cx.If(is_first, take, otherwise=sweep))).over


def test_then_may_be_a_step_and_yes_is_not_one():
    either = cx.OneOf(
        cx.Ask.yes_no("Pass?"),
        cx.Ask.number("Bid?", 1, 1, then=[cx.Ask.play("Take.", "row", to="out")]),
    )
    table = shared(cx.For(0, either))
    assert len(set(table.legal_actions())) == 3
    table.do(cx.Answer(1))
    assert table.legal_actions()[0] == cx.Play("AS")


def test_until_done_asks_until_the_button_is_pressed_or_no_answer_is_left():
    table = shared(cx.InTurn(cx.UntilDone(cx.Ask.play("Take.", "row", to="out"), button="Stop")))
    table.do(cx.Play("AS"))
    table.do(cx.Answer("Stop"))
    for code in ("AH", "AD", "AC"):
        table.do(cx.Play(code), 1)
    assert table.over
