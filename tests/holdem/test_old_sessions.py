"""Sessions that were stored under the old rules for blinds."""

import json
import tomllib

import pytest
from holdem.replays import run
from players import Player
from sturdy.readers import STORED, installed

from cardecs.games.holdem import game
from cardecs.games.holdem.betting import Betting, Hand
from cardecs.games.holdem.moves import Call, NextHand
from cardecs.kits import Settled
from cardecs.rules.record import record_of
from cardecs.simulation import simulate
from cardecs.storage.saves import Save
from cardecs.testing import Driver


def resumed(name):
    installed(STORED / f"games/holdem-save-{name}-format-1.json", "saves/holdem.json")
    save = Save(game, None, pytest.fail)
    return Player(save.load(), save), save


def on_to_the_next_hand(table):
    while not table.get(Settled):
        table.do(Call())
    table.do(NextHand())


def test_a_resumed_session_has_the_full_big_blind_from_its_next_hand_and_opens_again():
    player, save = resumed("short-blind")
    table = player.table
    assert Call().wording(table, table.turn) == "Call 5"
    on_to_the_next_hand(table)
    assert table.need(Betting).bets[table.need(Hand).order[1]] == 3
    assert Call().wording(table, table.turn) == "Call 10"

    table.do(Call())
    save.store(table)
    assert save.load().need(Betting) == table.need(Betting)


def test_a_resumed_session_has_the_button_act_first_from_its_next_hand():
    table = resumed("equal-blinds")[0].table
    on_to_the_next_hand(table)
    assert table.turn == table.need(Hand).order[-1]


def test_a_new_game_does_not_inherit_the_old_rules():
    table = resumed("equal-blinds")[0].next_table()
    assert (table.options.blinds, table.turn) == ("10/10", 1)


def test_the_old_rules_are_in_no_dialog_and_no_report():
    with Driver(resumed("equal-blinds")[0].table, size=(900, 900)) as driver:
        driver.click("New")
        words = " ".join(driver.words).lower()
    assert "rebuy" in words
    assert not any(word in words for word in ("old blinds", "winnings", "posts", "unknown"))
    assert "old_blinds" not in simulate(game, games=1, options={"hands": 1}).options


def test_a_record_that_the_release_cannot_have_written_gets_the_right_rule(tmp_path):
    table = game.start(seed=1, options={"seats": 2, "blinds": "10/10"})
    table.do(Call(), 1)
    ours = json.loads(record_of(table).to_json())
    typed = {**ours, "format": 1, "options": {"seats": 2, "blinds": "10/10"}}
    (tmp_path / "both.jsonl").write_text(f"{json.dumps(ours)}\n{json.dumps(typed)}")
    status, results, _ = run(tmp_path / "both.jsonl")
    assert (status, [result["actions"] for result in results]) == (0, [1, 1])


def test_hands_that_were_written_as_phh_end_as_they_did():
    file = STORED / "old-blinds.phhs"
    ends = [hand["finishing_stacks"] for hand in tomllib.loads(file.read_text()).values()]
    status, results, _ = run(file)
    assert (status, [result["stacks"] for result in results]) == (0, ends)
