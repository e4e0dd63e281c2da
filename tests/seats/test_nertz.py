"""The rules of Nertz, and the race on the stage."""

import json

import pytest
from support import handle_of

import cardecs as cx
from cardecs.ai.bots import decide, find_bot
from cardecs.games.nertz import game
from cardecs.games.nertz.layout import BACKS
from cardecs.games.nertz.moves import NextRound, Stuck
from cardecs.games.nertz.rounds import end
from cardecs.printing import Back
from cardecs.rules.engine import engine_of, history_of
from cardecs.rules.record import play_out, read_record, record_of, start_of
from cardecs.stage.inputs import Key, Pressed, Released
from cardecs.stage.state import ROOT, Grip, Pose, Throw
from cardecs.stage.widgets.model import Widgets

SIZE = (640, 480)
PAIR = {"seats": 2}
CONTEST = {
    "foundation-0": ["AS"],
    "nertz-0": ["-KD", "2S"],
    "nertz-1": ["-KH", "2S"],
    "stock-0": ["-9H", "-9C", "-9D"],
}


def replayed(table):
    record = read_record(json.loads(record_of(table).to_json()))
    again = start_of(record, game)
    assert play_out(record, again) is None
    return again


def until(driver, condition, frames=600):
    for _ in range(frames):
        if condition():
            return
        driver.step()
    pytest.fail("it never happened")


def pose_of(driver, card):
    return driver._stage.need(driver._stage.cards[handle_of(card)], Pose)


def test_each_seat_is_dealt_from_its_own_deck():
    table = game.start(seed=1, options={"seats": 6})
    assert len({back.color for back in BACKS}) == 6
    for seat in range(6):
        piles = [pile for pile in table.piles() if pile.owner == seat]
        assert [len(pile) for pile in piles] == [13, 1, 1, 1, 1, 0, 35]
        assert len({card.code for pile in piles for card in pile}) == 52
        assert {card.get(Back) for pile in piles for card in pile} == {BACKS[seat]}


def test_the_first_to_a_foundation_wins_it():
    table = game.start(seed=0, position=CONTEST, options=PAIR)
    move = cx.Move("2S", "foundation-0")
    assert table.refusal(move, 0) is table.refusal(move, 1) is None
    table.do(move, 1)
    assert table.refusal(move, 0) is not None
    assert (table.scores, table.position()["nertz-1"]) == ([0, 1], ["KH"])


def test_only_its_owner_builds_on_a_column():
    table = game.start(
        seed=0, position={**CONTEST, "column-0": ["3H"], "column-4": ["3D"]}, options=PAIR
    )
    assert table.refusal(cx.Move("2S", "column-0"), 0) is None
    assert table.refusal(cx.Move("2S", "column-4"), 0) == "That column is not yours."


@pytest.mark.parametrize(("target", "winners"), [(10, [1]), (20, [])])
def test_going_out_ends_the_round_and_the_target_ends_the_game(target, winners):
    run = [f"{rank}S" for rank in "T98765432A"]
    position = {"nertz-1": run, "nertz-0": ["-2H", "-3H", "4H"]}
    table = game.start(seed=0, position=position, options={**PAIR, "target": target})
    for card in reversed(run):
        table.do(cx.Move(card, "foundation-0"), 1)
    assert (table.scores, table.winners) == ([-6, 10], winners)
    assert table.legal_actions(0) == table.legal_actions(1) == ([] if winners else [NextRound()])


def test_when_all_are_stuck_the_stocks_shift_twice_and_then_the_round_ends():
    position = {"nertz-0": ["KD"], "nertz-1": ["-KH", "KS"], "stock-0": ["-9H", "-9C", "-9D"]}
    table = game.start(seed=0, position=position, options=PAIR)
    assert table.refusal(Stuck(), 0) == "Go once right through your stock first."
    stocks = []
    for _ in range(3):
        table.do(Stuck(), 1)
        table.do(Stuck(), 0)
        stocks.append(table.position()["stock-0"])
    assert stocks[:2] == [["-9D", "-9H", "-9C"], ["-9C", "-9D", "-9H"]]
    assert (table.scores, table.legal_actions(0)) == ([-2, -4], [NextRound()])


def test_a_card_on_a_foundation_frees_a_stuck_seat():
    table = game.start(seed=0, position=CONTEST, options=PAIR)
    table.do(Stuck(), 1)
    assert table.refusal(cx.Move("2S", "column-4"), 1).startswith("You are stuck")
    table.do(cx.Move("2S", "foundation-0"), 0)
    assert table.refusal(cx.Move("2S", "column-4"), 1) is None


@pytest.mark.parametrize("bot", ["racer", "random"])
def test_with_no_clock_a_game_ends_and_replays(bot):
    table, luck = game.start(seed=2, options={**PAIR, "target": 50}), cx.Chance(2)
    while not table.over:
        assert len(table.actions) < 5000
        seat = table.turn if table.turn is not None else luck.below(2)
        if action := decide(find_bot(bot, game), table, seat, luck):
            table.do(action, seat)
            if isinstance(action, NextRound):
                assert {card.get(Back) for card in table["stock-1"]} == {BACKS[1]}
                assert [len(stock) for stock in table.piles("stock")] == [35, 35]
    assert NextRound() in table.actions
    assert table.scores[table.winners[0]] == max(table.scores) >= 50
    assert replayed(table).view(0) == table.view(0)


def test_a_drag_outlasts_the_bots_move_and_the_late_card_comes_home(drive):
    driver = drive(game, position=CONTEST, options=PAIR, size=SIZE)
    mine = driver.table["nertz-0"].top
    home, foundation = pose_of(driver, mine), driver.point("foundation-0")
    driver.press("nertz-0")
    driver.move((300, 400))
    held = pose_of(driver, mine)
    until(driver, lambda: driver.table.scores == [0, 1])
    driver.wait(0.6)
    assert driver._stage.has(ROOT, Grip)
    assert pose_of(driver, mine)[:2] == held[:2] != home[:2]

    driver.move(foundation)
    driver.release()
    assert "Ada got there first." in driver.words
    assert pose_of(driver, mine)[:2] != home[:2]
    driver.wait(0.8)
    assert pose_of(driver, mine)[:2] == home[:2]


def test_a_bot_that_is_beaten_throws_its_card_and_takes_it_back(drive):
    driver = drive(game, position=CONTEST, options=PAIR, size=SIZE)
    theirs = driver.table["nertz-1"].top
    home = pose_of(driver, theirs)
    until(driver, lambda: any(r.thought for r in driver._runner.match.clocks._racers.values()))
    driver.tap("nertz-0")
    goal = driver._stage.need(driver._stage.piles["foundation-0"], cx.Position)
    until(driver, lambda: pose_of(driver, theirs).y < home.y - (home.y - goal.y) / 3)
    until(driver, lambda: pose_of(driver, theirs)[:2] == home[:2])
    assert (driver.table.scores, theirs.pile.name) == ([1, 0], "nertz-1")


def test_input_lands_the_players_cards_and_leaves_the_bots_in_the_air(drive):
    driver = drive(game, position=CONTEST, options=PAIR, size=SIZE)
    stage, theirs = driver._stage, driver.table["nertz-1"].top
    until(driver, lambda: driver.table.scores == [0, 1])
    driver.keys("d")
    assert len(stage.query(Throw)) == 4
    driver.tap((5, 300))
    assert [card for card, _ in stage.query(Throw)] == [stage.cards[handle_of(theirs)]]


def test_a_dialog_or_a_lost_focus_stops_the_race_and_it_replays_exactly(drive):
    driver = drive(game, seed=4, options={**PAIR, "speed": "fierce"}, size=SIZE)
    for pause in (driver.lose_focus, lambda: driver.click("Pause"), lambda: driver.keys("?")):
        pause()
        moves = len(driver.table.actions)
        driver.wait(1.5)
        assert len(driver.table.actions) == moves
        driver.keys("escape")
        driver.wait(2.3)
        driver.keys("d")
        driver.wait(2)
        assert len(driver.table.actions) > moves + 1
    assert replayed(driver.table).view(0) == driver.table.view(0)


def test_the_end_of_a_round_is_reckoned_seat_by_seat():
    position = {"nertz-0": ["-KD", "-QD", "9C"], "nertz-1": ["AS"]}
    table = game.start(seed=0, position=position, options=PAIR)
    table.do(table.legal_actions(1)[0], seat=1)
    view = table.view(0)
    assert view.status.components.get(cx.Label).text.splitlines() == [
        "Nertz! Player 2 finished first.",
        "Player 2: 1 played − 0 penalty = +1. Total 1.",
        "You: 0 played − 6 penalty = −6. Total −6.",
    ]
    assert view.status.scores == (-6, 1)


def counts_shown(driver):
    """Each count in turn, with the player's keys and taps coming all the while."""
    counts, stock, moves = [], driver.point("stock-0"), len(driver.table.actions)
    for _ in range(900):
        shown = driver._stage.need(ROOT, Widgets).shown
        counts += [w.text for w in shown if w.kind in ("count", "go") and w.text not in counts]
        if "Go" in counts:
            break
        driver._send(Key("d"), Pressed(*stock), Released(*stock))
    assert len(driver.table.actions) == moves
    return counts


def under_way(table):
    table.do(cx.Draw(), 1)
    return table


@pytest.mark.parametrize("begin", [lambda table: table, under_way], ids=["dealt", "reopened"])
def test_a_race_opens_with_a_countdown_in_which_nobody_moves(drive, begin):
    table = begin(game.start(seed=4, options={**PAIR, "speed": "fierce"}))
    driver = drive(table, size=SIZE, settled=False)
    driver.keys("d")
    assert counts_shown(driver) == ["3", "2", "1", "Go"]
    driver.keys("d")
    assert len(table["waste-0"]) == 3
    driver.wait(3)
    assert "Go" not in driver.words
    assert {entry.seat for entry in history_of(table).done[-2:]} == {1}


@pytest.mark.parametrize("key", ["p", "?", "t", None], ids=["pause", "help", "settings", "focus"])
def test_a_race_goes_on_with_a_countdown(drive, key):
    driver = drive(game, seed=4, options={**PAIR, "speed": "fierce"}, size=SIZE)
    driver.wait(2)
    if key is None:
        driver.lose_focus()
    else:
        driver.keys(key)
    driver.wait(0.5)
    driver._send(Key("escape"), Key("d"))
    assert counts_shown(driver) == ["3", "2", "1", "Go"]


def test_the_next_round_has_a_countdown_and_its_medallion_hides_no_card(drive):
    driver = drive(game, seed=4, options=PAIR, size=(960, 540))
    table = driver.table
    engine_of(table).improvise(lambda: end(table, out=None))
    driver.settle()
    driver.keys("g")
    until(driver, lambda: "2" in driver.words)
    widgets = driver._stage.need(ROOT, Widgets)
    (medallion,) = (w for w in widgets.shown if w.kind == "count")
    for pile in (*table.piles("column"), *table.piles("nertz")):
        x, y = driver.point(pile)
        assert not medallion.contains(x / widgets.scale, y / widgets.scale, reach=8)
    assert counts_shown(driver) == ["2", "1", "Go"]
