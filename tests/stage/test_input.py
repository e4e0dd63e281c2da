"""Input acts only on what the player has been shown. Otherwise it hurries, and does no more."""

import itertools
import threading
from dataclasses import dataclass

import pytest
import skirmish
from stacked import stacked
from support import suit_run

import cardecs as cx
from cardecs.games.blackjack.moves import Hit
from cardecs.rules.engine import engine_of
from cardecs.stage.inputs import Key, Pressed, Released
from cardecs.stage.state import ROOT, Picked
from cardecs.stage.widgets.model import Widgets
from cardecs.testing import table_from
from cardecs.testing.finding import middle_of

SIZE = (640, 480)
GLANCE = 0.35


def widget(driver, text):
    return next(w for w in driver._stage.need(ROOT, Widgets).shown if w.text == text and w.command)


def pixel(driver, text):
    return middle_of(driver._stage, widget(driver, text).box)


def click(point):
    return Pressed(*point), Released(*point)


def until(driver, words):
    for _ in range(900):
        if words in driver.words:
            return
        driver.step()
    pytest.fail(f"{words!r} was never shown")


def fading(driver, text, frames):
    faded = []
    for _ in range(frames):
        driver.step()
        faded.append(widget(driver, text).faded)
    return faded


@dataclass(frozen=True)
class Skip(cx.Action):
    def gesture(self, table, seat):
        return cx.Button("Skip", "r")

    def apply(self, table, seat):
        table.pass_turn()


@dataclass(frozen=True)
class Resign(cx.Action):
    def gesture(self, table, seat):
        return cx.Button("Resign", "q")

    def apply(self, table, seat):
        table.finish([1 - seat])


def shedding(seats=2, keeps_turn=False):
    game = cx.Game("shedding", seats=seats, undo=cx.Undo.FREELY)
    game.action(Skip)
    game.action(Resign)
    game.bot(lambda decision: next(a for a in decision.actions if isinstance(a, cx.Play)))

    @game.setup
    def deal(table):
        table.pile("heap", cx.Position(0, 0), cx.Face(), cx.Accepts())
        for seat, suit in enumerate("SH"):
            own = cx.Owner(seat), cx.Private(), cx.Face(), cx.Gives.any_one(), cx.Hand()
            cards = [card for card in cx.standard_deck() if card.code in suit_run(suit, 1, 7)]
            table.pile(f"hand-{seat}", cx.Position(0, 3.4 * seat - 1.7), *own, cards=cards)

    @game.system(on=cx.Moved)
    def end_turn(table, moved):
        if not keeps_turn:
            table.pass_turn()

    return game


def played(driver):
    return [card.code for card in driver.table["heap"] if card.suit == cx.SPADES]


@pytest.fixture
def blackjack(drive):
    driver = drive(stacked("2T36AA2", decks=1), size=SIZE)
    driver.keys("1", "space")
    driver.settle()
    return driver


@pytest.mark.parametrize("frames", [None, 0, 15], ids=["in one frame", "at once", "at 0.25 s"])
@pytest.mark.parametrize("by_key", [True, False], ids=["key", "button"])
def test_a_second_hit_waits_for_the_total_to_be_shown(blackjack, by_key, frames):
    press = [Key("h")] if by_key else click(pixel(blackjack, "Hit"))
    if frames is None:
        blackjack._send(*press, *press)
    else:
        blackjack._send(*press)
        blackjack.step(frames)
        blackjack._send(*press)
    assert blackjack.table.actions.count(Hit()) == 1
    assert "13" in blackjack.words
    assert not blackjack._stage.is_dealing

    blackjack.wait(GLANCE)
    blackjack.keys("h")
    assert blackjack.table.actions.count(Hit()) == 2


def test_a_button_is_dim_for_just_as_long_as_it_would_only_hurry(blackjack):
    blackjack.keys("h")
    blackjack.settle()
    x, y = pixel(blackjack, "Hit")
    lit = blackjack.pixels()[y - 12, x]
    blackjack.keys("h")
    blackjack.step(10)
    assert blackjack.pixels()[y - 12, x][0] < 0.85 * lit[0]
    while widget(blackjack, "Hit").faded:
        blackjack.step()
    assert (blackjack.pixels()[y - 12, x] == lit).all()
    blackjack.keys("h")
    assert blackjack.table.actions.count(Hit()) == 3

    faded = fading(blackjack, "Hit", 60)
    rises = [after > before for before, after in itertools.pairwise(faded) if after != before]
    assert [is_rising for is_rising, _ in itertools.groupby(rises)] == [True, False]


def test_chips_are_bet_and_dealt_quickly_with_no_button_dimmed(drive):
    driver = drive(stacked("2T36", decks=1), size=SIZE)
    for _ in range(3):
        driver.keys("1")
        assert not any(fading(driver, "+$5", 6))
    driver.keys("space")
    assert (len(driver.table["hand-0"]), driver.table["bet-0"].chips) == (2, 15)


def test_cards_that_come_by_the_clock_can_be_paused_at_any_moment(drive):
    driver = drive("blackjack-counting", options={"decks": 1, "speed": "fast"}, size=SIZE)
    driver.keys("space")
    while len(driver.table["shoe"]) > 49:
        assert fading(driver, "Pause", 1) == [0]
    driver.keys("space")
    assert "Resume" in driver.words


def test_cards_that_are_seen_are_played_quickly_and_in_one_frame(drive):
    position = {"column-0": ["-KD", "AS"], "column-1": ["2S"], "column-2": ["3S"]}
    position |= {"column-3": ["-8D", "4S"], "stock": ["-9C"]}
    driver = drive(position=position, size=SIZE)
    ace, two, three, four = map(driver.point, ("AS", "2S", "3S", "4S"))
    driver.tap(ace)
    driver.tap(two)
    driver._send(Key("d"), *click(three), *click(four))
    assert driver.table.position()["foundation-0"] == ["AS", "2S", "3S", "4S"]
    assert len(driver.table["waste"]) == 1


@pytest.mark.parametrize("by_key", [True, False], ids=["key", "tap"])
def test_a_card_that_is_drawn_is_played_only_once_its_face_has_shown(drive, by_key):
    position = {"stock": ["-9C", "-AH"], "waste": ["AS"], "column-0": ["-KD", "5C"]}
    driver = drive(position=position, size=SIZE)
    press = [Key("enter")] if by_key else click(driver.point("AS"))
    driver.keys("right", "right", "d")
    driver._send(*press)
    assert driver.table.actions == [cx.Draw()]
    driver.wait(GLANCE)
    driver._send(*press)
    assert driver.table.actions[1:] == [cx.Move("AH", "foundation-1")]


def test_a_move_on_the_cards_dims_no_button(drive):
    driver = drive(shedding(keeps_turn=True), size=SIZE)
    engine_of(driver.table).improvise(lambda: driver.table["heap"].set(cx.Draws("hand-0")))
    engine_of(driver.table).improvise(
        lambda: driver.table.move(driver.table["hand-1"], "heap", face_up=False)
    )
    driver.settle()
    driver.tap("heap")
    assert not any(fading(driver, "Skip", 60))
    assert len(driver.table["hand-0"]) == 8


def test_a_tap_in_the_computers_pause_hurries_it_and_plays_nothing(drive):
    driver = drive(shedding(), size=SIZE)
    driver.tap("7S")
    driver.step(25)
    driver.press(ace := driver.point("AS"))
    assert len(driver.table["heap"]) == 2
    driver.wait(1)
    driver.release()
    assert played(driver) == ["7S"]
    driver.tap(ace)
    assert played(driver) == ["7S", "AS"]


def test_a_drag_that_hurries_the_computer_is_dropped_on_what_has_been_shown_since(drive):
    for seconds, cards in ((0, ["7S"]), (GLANCE, ["7S", "AS"])):
        driver = drive(shedding(), size=SIZE)
        driver.tap("7S")
        driver.step(25)
        driver.press(driver.point("AS"))
        driver.move(driver.point("heap"))
        driver.wait(seconds)
        driver.release()
        assert played(driver) == cards


def test_a_key_that_comes_as_a_bot_finishes_thinking_does_not_answer_it(drive):
    game, may_answer = shedding(), threading.Event()
    driver = drive(game, size=SIZE)
    driver._runner.match.computer._bots = [lambda d: may_answer.wait(60) and d.actions[0]]
    driver._runner.is_live = True
    driver.keys("r")
    driver.wait(1)
    may_answer.set()
    assert driver._runner.match.clocks._thought.is_done(60)
    driver.keys("q")
    assert (len(driver.table.actions), driver.table.over) == (2, False)


def test_a_button_that_is_held_through_the_computers_turn_is_not_pressed(drive):
    driver = drive(shedding(), size=SIZE)
    driver.press(pixel(driver, "Resign"))
    driver.keys("r")
    driver.settle()
    driver.release()
    assert (driver.table.turn, driver.table.over) == (0, False)


def test_a_games_key_does_not_become_the_tables_own_under_the_finger(drive):
    driver = drive(shedding(seats=cx.Seats(2, people=2)), size=SIZE)
    driver.click("Show my cards")
    driver.settle()
    driver.keys("r")
    driver.keys("r")
    assert driver.table.actions == [Skip()]


def test_a_tap_takes_the_card_that_was_under_it_though_the_hand_closes_up(drive):
    driver = drive(shedding(keeps_turn=True), size=SIZE)
    for first, second in (("AS", "2S"), ("7S", "6S")):
        driver._send(*click(driver.point(first)), *click(driver.point(second)))
        driver.settle()
    assert played(driver) == ["AS", "2S", "7S", "6S"]


def test_a_double_click_in_a_hand_plays_one_card(drive):
    driver = drive(shedding(keeps_turn=True), size=SIZE)
    point = driver.point("4S")
    for _ in range(2):
        driver.tap(point)
        driver.step(10)
    assert played(driver) == ["4S"]


@pytest.mark.parametrize("by_key", [True, False], ids=["key", "button"])
def test_the_curtain_is_not_lifted_by_a_press_that_was_on_its_way(drive, by_key):
    driver = drive(shedding(seats=cx.Seats(2, people=2)), size=SIZE)
    press = [Key("enter")] if by_key else click(pixel(driver, "Show my cards"))
    driver._send(*press, Key("q"))
    driver.tap("7S")
    until(driver, "Player 2’s turn")
    driver._send(*press)
    assert driver._runner.channel.is_curtained
    driver.wait(GLANCE)
    driver._send(*press)
    assert not driver._runner.channel.is_curtained
    assert driver.table.actions == [cx.Play("7S", "heap")]


@pytest.mark.parametrize("press", ["enter", "escape", "New deal"])
def test_the_result_is_not_dismissed_as_it_comes_up(drive, press):
    driver = drive(shedding(), size=SIZE)
    table = driver.table
    driver.keys("q")
    driver.keys("n")
    until(driver, "New deal")
    events = click(pixel(driver, press)) if press == "New deal" else [Key(press)]
    driver._send(*events)
    assert (driver.table is table, "New deal" in driver.words) == (True, True)
    driver.wait(GLANCE)
    driver._send(*events)
    assert "New deal" not in driver.words


def test_a_warning_is_not_answered_by_a_press_that_it_comes_up_under(drive):
    driver = drive(skirmish.game, size=SIZE)
    driver.keys("end", "enter")
    driver.keys("enter")
    driver.tap(yes := pixel(driver, "Yes"))
    assert (driver.table.actions, "Are you sure?" in driver.words) == ([], True)
    driver.wait(GLANCE)
    driver.tap(yes)
    assert len(driver.table.actions) == 1


def test_a_dialog_that_is_asked_for_is_answered_at_once_but_not_by_the_same_key(drive):
    driver = drive(seed=1, size=SIZE)
    table = driver.table
    driver.keys("d", "shift+tab", "left", "left", "left")
    driver._send(Key("enter"), Key("enter"))
    assert (driver.table is table, "This ends the game in progress." in driver.words) == (
        True,
        True,
    )
    driver._send(Key("escape"), Key("n"), Key("enter"))
    assert driver.table is not table


def test_the_second_click_on_a_dialogs_button_does_not_reach_the_card_beneath(drive):
    driver = drive(position={"column-3": ["-KD", *suit_run("S", 1, 5)[::-1]]}, size=SIZE)
    ace = driver.point("AS")
    driver.keys("?")
    driver.wait(GLANCE)
    driver.keys("escape")
    driver.tap(ace)
    assert driver.table.actions == []
    driver.wait(GLANCE)
    driver.tap(ace)
    assert driver.table.actions == [cx.Move("AS", "foundation-0")]


def test_a_slider_that_was_moved_is_not_pressed_twice_at_its_old_value(drive):
    driver = drive(skirmish.game, size=SIZE)
    driver.type("30")
    driver._send(Key("b"), Key("b"))
    assert driver.table.actions == [skirmish.Bet(30)]


def test_enter_waits_for_the_hint_that_it_is_to_follow(drive):
    position = {"stock": ["-9C"], "column-0": ["-KD", "AS"]}
    driver = drive(position=position, size=SIZE)
    driver.keys("right")
    driver._send(Key("h"), Key("enter"))
    assert driver.table.actions == []
    driver.keys("enter")
    assert driver.table.actions == [cx.Move("AS", "foundation-0")]


def test_undo_and_redo_are_as_quick_as_the_keys(drive):
    driver = drive(seed=1, size=SIZE)
    driver._send(*[Key("d")] * 5, *[Key("u")] * 4, *[Key("y")] * 2)
    assert len(driver.table["waste"]) == 3


def test_the_finish_is_not_taken_before_it_has_been_offered(drive):
    home = {f"foundation-{i}": suit_run(suit, 1, 11) for i, suit in enumerate("SHDC")}
    rest = {"waste": ["QS", "KS"], "column-0": ["-KH", "QH"], "column-1": ["KD", "QD"]}
    table = table_from(
        "klondike", {**home, **rest, "column-2": ["KC", "QC"], "column-3": []}, scores=[500]
    )
    driver = drive(table, size=SIZE)
    assert "Finish" not in driver.words
    driver._send(*click(driver.point("QH")), Key("f"))
    assert (table.over, "Finish" in driver.words) == (False, True)
    driver.wait(GLANCE)
    driver.keys("f")
    assert table.over


@dataclass(frozen=True)
class Give(cx.Action):
    card: str

    @classmethod
    def offer(cls, table, seat):
        return [cls(card.code) for card in table["row"]]

    def gesture(self, table, seat):
        return cx.Pick([table.card(self.card)], "Give")

    def apply(self, table, seat):
        table.move(table.card(self.card), "deck", face_up=False)


@dataclass(frozen=True)
class Replace(cx.Action):
    def gesture(self, table, seat):
        return cx.After(5)

    def apply(self, table, seat):
        table.deal("deck", "row")


def test_a_card_that_a_timer_has_just_dealt_is_not_picked(drive):
    game = cx.Game("conveyor", hints=False)
    game.action(Give)
    game.action(Replace)

    @game.setup
    def deal(table):
        table.pile("deck", cx.Position(-1.5, 0), cards=cx.standard_deck())
        table.pile("row", cx.Position(0, 0), cx.Face())
        table.deal("deck", "row")

    driver = drive(game, size=SIZE)
    driver.keys("right", "right")
    while not driver.table.actions:
        driver.step()
    driver.keys("enter")
    assert not driver._stage.has(ROOT, Picked)
    driver.wait(GLANCE)
    driver.keys("enter")
    assert driver._stage.has(ROOT, Picked)
