import itertools

import pytest
from players import Player

import cardecs as cx
from cardecs.games.holdem import game
from cardecs.games.holdem.betting import Betting, Hand
from cardecs.games.holdem.moves import Call, Fold, NextHand, Raise
from cardecs.kits import Settled
from cardecs.match.match import Match
from cardecs.rules.engine import history_of
from cardecs.stage.state import ROOT
from cardecs.stage.widgets.model import Widgets
from cardecs.storage.saves import Save
from cardecs.testing import Driver
from cardecs.testing.finding import middle_of


def test_a_hand_is_played_with_the_slider_and_keys_and_the_next_follows_a_pause():
    with Driver(game, seed=3, options={"seats": 2, "hands": 2}, size=(640, 360)) as driver:
        while not driver.table.get(Settled):
            if driver.table.refusal(all_in := Raise(driver.table.need(Betting).most(0))) is None:
                driver.click("All in")
                driver.keys("b")
                assert all_in in driver.table.actions
            else:
                driver.keys("c")
            driver.settle()
        assert "Next hand" in driver.words
        assert driver.table.need(Hand).number == 1
        driver.wait(6)
        assert driver.table.need(Hand).number == 2


@pytest.mark.parametrize("seats", range(2, 11))
@pytest.mark.parametrize("is_tall", [False, True])
def test_no_two_piles_share_felt(seats, is_tall):
    def extent(pile):
        at = pile.need(cx.Portrait).position if is_tall else pile.need(cx.Position)
        if chips := pile.get(cx.Chips):
            return at.x, at.y, 0.54 * min(chips.stacks, 2), 0.54
        size, fan = pile.get(cx.Size, table.need(cx.Size)), pile.get(cx.Fan, cx.Fan(step=0))
        return at.x, at.y, size.width + fan.step, size.height

    table = game.start(seed=1, options={"seats": seats})
    piles = [pile for pile in table.piles() if pile.name != "board"]
    for first, second in itertools.combinations(piles, 2):
        (x, y, width, height), (x2, y2, width2, height2) = extent(first), extent(second)
        is_apart = abs(x - x2) >= (width + width2) / 2 or abs(y - y2) >= (height + height2) / 2
        assert is_apart, (first, second)


def test_a_session_resumes_in_the_middle_of_a_hand(cardecs_home):
    table = game.start(options={"seats": 3})
    for action in (Fold(), Fold(), NextHand(), Raise(35), Call()):
        table.do(action)
    save = Save(game, None, pytest.fail)
    save.store(table)
    assert save.load().view(0) == table.view(0)


def test_a_replay_steps_back_although_play_never_may():
    table = game.start(seed=1)
    table.do(Raise(35))
    with pytest.raises(cx.RefusedError):
        table.undo()
    Player(table, is_replay=True).undo()
    assert table.need(Betting).high == 10


def test_the_ending_names_the_winner():
    position = {"hole-0": ["7S", "2D"], "hole-1": ["AS", "AD"], "deck": ["-3C"]}
    table = game.start(seed=0, position=position, options={"seats": 2, "hands": 1, "names": "/Zoë"})
    table.do(Raise(50))
    table.do(Fold())
    with Driver(table, size=(480, 320)) as driver:
        assert "Zoë wins" in driver.words


def test_a_replay_that_has_ended_comes_to_rest_with_no_dialog():
    table = game.start(seed=1, options={"seats": 2, "hands": 1})
    table.do(Fold())
    with Driver(table, size=(320, 240), settled=False) as driver:
        driver._runner.show(Match(table, is_replay=True))
        driver._stage.fast_forward()
        driver.step(5)
        assert not driver._runner.is_busy
        assert driver.words.count("You win 10.") == 1
        assert "New deal" not in driver.words


def own_actions(driver):
    return [entry.action for entry in history_of(driver.table).done if entry.seat == 0]


def test_a_key_pressed_while_the_cards_are_shuffled_does_not_fold_the_next_hand(drive):
    table = game.start(seed=3, options={"seats": 2, "hands": 20})
    table.do(Fold())
    driver = drive(table, size=(480, 320))
    while "Shuffling." not in driver.words:
        driver.step()
    driver.keys("f")
    assert own_actions(driver) == [NextHand()]
    assert ("Fold" in driver.words, driver._stage.is_dealing) == (True, False)
    driver.wait(0.35)
    driver.keys("f")
    assert own_actions(driver) == [NextHand(), Fold()]


@pytest.mark.parametrize("by_key", [True, False], ids=["key", "button"])
def test_a_second_check_does_not_call_a_bet_that_was_never_shown(drive, by_key):
    table = game.start(seed=1, options={"seats": 3})
    while not table["board"] or table.turn != 0:
        table.do(Call())
    driver = drive(table, size=(640, 360))
    driver._runner.match.computer._bots = [lambda decision: decision.actions[-1]]
    (check,) = (w for w in driver._stage.need(ROOT, Widgets).shown if w.text == "Check")
    before = len(own_actions(driver))
    for _ in range(2):
        if by_key:
            driver.keys("c")
        else:
            driver.tap(middle_of(driver._stage, check.box))
        driver.wait(0.25)
    assert len(own_actions(driver)) == before + 1
    assert "Call 990" in driver.words
