"""Kept components and checkpoints, as blackjack uses them."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass

import pytest
from players import resumed
from support import ROOT, cardecs

import cardecs as cx
from cardecs.games.blackjack import Bank, Deal, Dealer, Round, Rules, SetRules, Stand, game
from cardecs.games.blackjack.kept import Training
from cardecs.games.blackjack_training import Answer
from cardecs.games.blackjack_training import game as training
from cardecs.rules.record import play_out, read_record, record_of, start_of
from cardecs.storage.saves import Save

STORED = ROOT / "tests" / "stored"


@pytest.fixture
def reports():
    return []


@pytest.fixture
def sit(reports, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)

    def sit_down(which=game, *, resumes=True, seed=5, is_seeded=False, **options):
        fresh = which.start(seed=seed, options=options)
        save = Save(which, None, reports.append)
        return resumed(fresh, save, resumes=resumes, is_seeded=is_seeded)

    return sit_down


def keep(home, name, text):
    (home / "kept").mkdir(parents=True, exist_ok=True)
    (home / "kept" / f"blackjack-{name}.json").write_text(text)


def state_of(table):
    piles = [
        (p.name, p.chips, p.get(cx.Badge), p.get(cx.Position))
        for p in table.piles()
        if p.name != "house"
    ]
    return (
        table.position(),
        piles,
        [table.get(kind) for kind in (Round, Dealer, Bank, Rules, cx.Label)],
    )


def test_leaving_at_any_moment_resumes_the_same_table_from_a_save_that_stays_short(
    sit, home, reports, monkeypatch
):
    monkeypatch.setattr("cardecs.match.match._ACTIONS_TO_A_CHECKPOINT", 3)
    unbroken, chance = sit(decks=1).table.game.start(seed=5, options={"decks": 1}), cx.Chance(1)
    phases = set()
    for step in range(70):
        player = sit(seed=99, decks=1)
        assert state_of(player.table) == state_of(unbroken)
        legal = unbroken.legal_actions()
        action = legal[chance.below(len(legal))]
        if unbroken.get(Round).takes_bets and step % 3:
            action = Deal(15) if step % 20 else SetRules(2, surrender=True)
        for table in (player, unbroken):
            table.do(action)
        phases.add(unbroken.get(Round).phase)
    assert phases >= {"betting", "playing", "settled", "tipping"}
    assert (home / "saves" / "blackjack.json").read_text().count('"action"') < 3
    assert reports == []


def test_a_record_holds_the_kept_state_that_it_began_from(sit, home):
    keep(home, "bank", '{"format": 1, "fields": {"balance": 9000}}')
    player = sit(seed=None)
    player.do(Deal(8000))
    shutil.rmtree(home / "kept")
    record = read_record(json.loads(record_of(player.table).to_json()))
    assert play_out(record, table := start_of(record, game)) is None
    assert table.view(0) == player.table.view(0)
    assert str(table.seed) not in repr(table.view(0))


def test_a_new_game_keeps_the_money_and_the_rules_and_counts_a_round_left_as_lost(sit):
    first = sit(seed=1, pays="3:2")
    first.do(Deal(100))
    assert first.table.get(Round).phase == "playing"
    table = sit(resumes=False, decks=2).table
    assert table.get(Bank) == Bank(400, rounds=1, losses=1, peak=500)
    assert (table.get(Rules), len(table["shoe"])) == (Rules(2, "3:2"), 103)
    assert sit(training).table.get(Rules) == Rules(2, "3:2")


def test_a_crash_between_the_save_and_the_bank_loses_nothing(sit, home):
    player = sit()
    bank = home / "kept" / "blackjack-bank.json"
    before = bank.read_bytes()
    player.do(Deal(100))
    after = bank.read_bytes()
    bank.write_bytes(before)
    sit()
    assert bank.read_bytes() == after != before


def test_two_matches_in_one_process_leave_one_whole_game(sit, reports):
    one, other, drill = sit(), sit(), sit(training)
    one.do(SetRules(decks=1))
    one.do(Deal(50))
    other.do(Deal(20))
    drill.do(Answer("hit"))
    assert state_of(sit().table) == state_of(other.table)
    assert (sit(training).table.get(Training).seen, reports) == (1, [])


def test_each_field_is_checked_by_itself(sit, home, reports):
    fields = {
        "balance": 3,
        "bankroll": 250,
        "wins": -1,
        "losses": 1.5,
        "pushes": True,
        "rounds": 7,
        "odd": 1,
    }
    keep(home, "bank", json.dumps({"format": 1, "fields": fields}))
    keep(
        home, "rules", '{"format": 1, "fields": {"decks": 3, "pays": "3:2", "surrender": "maybe"}}'
    )
    table = sit().table
    assert (table.get(Bank), table.get(Rules)) == (
        Bank(250, 250, rounds=7, peak=250),
        Rules(pays="3:2"),
    )
    assert ["set-aside-1" in report for report in reports] == [True, True]


@pytest.mark.parametrize("text", ["", '{"format": 1, "fie', "[1]", '{"format": 2, "fields": {}}'])
def test_a_damaged_or_newer_file_is_set_aside_and_reported(sit, home, reports, text):
    keep(home, "training", text)
    assert sit(training).table.get(Training) == Training()
    assert (home / "kept" / "blackjack-training.set-aside-1.json").read_text() == text
    assert ["set-aside-1" in report for report in reports] == [True]


def test_a_folder_that_cannot_be_written_gives_one_warning(sit, home, reports):
    home.write_text("a file where the folder should be")
    player = sit()
    player.do(Deal(10))
    player.moved_to(training).do(Answer("hit"))
    assert ["CARDECS_HOME" in report for report in reports] == [True]


def test_the_first_stored_formats_are_still_read(sit, home, reports):
    keep(home, "bank", (STORED / "kept-format-1.json").read_text())
    assert sit().table.get(Bank) == Bank(735, 500, 0, 40, 21, 16, 3, 2, 120, 810)
    shutil.copy(STORED / "checkpoint-format-1.json", home / "saves" / "blackjack.json")
    table = sit().table
    assert [card.code for card in table["hand-0"]] == ["TS", "6H", "2D"]
    assert (table.get(Bank).balance, table["bet-0"].chips, reports) == (475, 25, [])


@pytest.mark.usefixtures("opengl")
def test_a_screenshot_touches_nothing(home, tmp_path):
    done = cardecs(
        "play", "blackjack-training", "--size", "320x240", "--screenshot", tmp_path / "a.png"
    )
    assert (done.returncode, done.stderr, (home / "kept").exists(), (home / "saves").exists()) == (
        0,
        "",
        False,
        False,
    )


def test_mistakes_in_keeping_are_explained():
    @dataclass(frozen=True)
    class Best:
        score: int

    for mistake, words in (
        (lambda: cx.kept("../best"), "lower-case letters"),
        (lambda: cx.kept("best")(Best), "a default for each field"),
        (lambda: cx.Saving(keeps=[Best]), "not a kept class"),
        (lambda: cx.Saving(keeps=Bank), "Give a list"),
        (lambda: cx.Saving(keeps=[Bank], borrows=[Bank]), "one name twice"),
        (lambda: cx.Game("g", saving=[Bank]), "Give, say, Saving"),
        (lambda: cx.Game("g", saving=cx.Saving(checkpoint=[Best])), "Undo.NEVER"),
        (lambda: game.start(kept=[Training()]), "does not keep"),
    ):
        with pytest.raises(cx.SetupError, match=words):
            mistake()
    record = read_record(
        {"game": "blackjack", "seed": 1, "kept": {"blackjack-bank": {"balance": -5}}}
    )
    with pytest.raises(cx.InputError, match="'balance' out of range"):
        start_of(record, game)


def test_a_second_window_says_that_it_is_not_saved_and_erases_nothing(sit, home):
    first = sit()
    first.do(Deal(50))
    files = {path: path.read_bytes() for path in home.rglob("*.json")}
    second = (
        "from cardecs.games.blackjack import game, SetRules;"
        "from cardecs.storage.saves import Save;"
        "from cardecs.host.opening import resumed;"
        "resumed(game.start(), Save(game, None, print), resumes=False).do(SetRules(decks=1), 0)"
    )
    result = subprocess.run(
        [sys.executable, "-c", second], capture_output=True, text=True, check=True
    )
    assert "another window" in result.stdout
    assert {path: path.read_bytes() for path in home.rglob("*.json")} == files


def test_with_an_unwritable_folder_a_round_survives_a_trip_through_the_menu(sit, home):
    home.write_text("a file where the folder should be")
    player = sit()
    player.do(Deal(50))
    back = player.moved_to(training).moved_to(player.table.game)
    assert state_of(back.table) == state_of(player.table)


def test_a_new_shoe_takes_the_balance_from_the_save_if_its_own_file_is_damaged(sit, home):
    player = sit()
    player.do(SetRules(bankroll=2500))
    keep(home, "bank", "junk")
    game = player.table.game
    assert (
        resumed(game.start(), Save(game, None, print), resumes=False).table.get(Bank).balance
        == 2500
    )


def kept_files(home):
    return {path.name: path.read_bytes() for path in (home / "kept").iterdir()}


def play_on(player, rounds):
    table = player.table
    goal = table.get(Bank).rounds + rounds
    while table.get(Bank).rounds < goal:
        legal = table.legal_actions()
        is_betting = table.get(Round).takes_bets
        player.do(Deal(10) if is_betting else Stand() if Stand() in legal else legal[-1])


def test_a_seeded_shoe_plays_on_a_copy_even_when_it_is_resumed(sit, home):
    keep(home, "bank", '{"format": 1, "fields": {"balance": 735, "peak": 735}}')
    before = kept_files(home)
    seeded = sit(resumes=False, is_seeded=True, pays="3:2")
    assert seeded.table.get(Bank).balance == 735
    play_on(seeded, 30)
    again = sit(seed=None)
    assert again.table.get(Bank) == seeded.table.get(Bank)
    assert "for practice" in again.storage.news("", "")[0]
    play_on(again, 2)
    assert kept_files(home) == before

    again.new_deal()
    assert again.table.get(Bank) == Bank(735, peak=735)
    play_on(again, 1)
    assert sit(resumes=False, seed=None).table.get(Bank).rounds == 1


def test_a_set_number_of_rounds_neither_refills_the_balance_nor_forfeits_a_stake(sit, home):
    keep(home, "bank", '{"format": 1, "fields": {"balance": 40, "peak": 500}}')
    real = sit(seed=1)
    real.do(Deal(25))
    before = kept_files(home)
    play_on(sit(resumes=False, seed=None, rounds=1), 1)
    assert kept_files(home) == before
    assert state_of(sit(seed=None).table) == state_of(real.table)


@pytest.mark.parametrize("bet", [None, 50, 400])
def test_a_round_that_was_counted_as_lost_does_not_come_back_with_its_table(sit, bet):
    sit(seed=1).do(Deal(100))
    player = sit(resumes=False, seed=1)
    if bet:
        player.do(Deal(bet))
    player.go_back_to(player.earlier_games()[0])
    table, balance = player.table, {None: 400, 50: 350, 400: 500}[bet]
    lost = 2 if bet else 1
    assert table.get(Bank) == Bank(balance, rounds=lost, losses=lost, peak=500)
    assert (table.get(Round).phase, table["purse"].chips) == ("betting", balance)
    assert (len(table["shoe"]), len(table["discards"])) == (307, 5)
    play_on(player, 1)
    assert state_of(sit().table) == state_of(player.table)


def test_a_checkpoint_at_any_moment_has_the_stake_that_the_bank_has():
    table, chance, insured = game.start(seed=2), cx.Chance(3), False
    for _ in range(3000):
        legal = table.legal_actions()
        takes_bets = table.get(Round).takes_bets
        table.do(Deal(5) if takes_bets else legal[chance.below(len(legal))])
        assert table.get(Round).at_stake == table.get(Bank).at_stake
        insured |= table.get(Round).insurance > 0
    assert insured


def test_rules_that_were_changed_in_play_outlast_a_new_shoe(sit):
    player = sit()
    player.do(SetRules(decks=2))
    player.new_deal()
    assert player.table.get(Rules).decks == sit(resumes=False).table.get(Rules).decks == 2


def test_the_menu_ends_practice_and_comes_back_to_the_real_round(sit, drive):
    (real := sit(seed=1)).do(Deal(100))
    driver = drive("blackjack")
    driver._runner.show(sit(resumes=False, is_seeded=True).match)
    driver.settle()
    assert any("for practice" in words for words in driver.words)
    driver.click("Menu")
    driver.click("End practice")
    assert state_of(driver.table) == state_of(real.table)
