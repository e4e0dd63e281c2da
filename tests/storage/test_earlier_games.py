"""Unfinished games that a new one replaces, and what Restart deals."""

import io
import os
import sys

import eights
import pytest
from players import Player, resumed
from support import let_computer_play, suit_run

import cardecs as cx
from cardecs.cli import main
from cardecs.games import goldkeeper
from cardecs.games.klondike import game as klondike
from cardecs.storage.saves import Save


@pytest.fixture
def run(monkeypatch, capsys):
    def run_command(line, typed=""):
        monkeypatch.setattr(sys, "argv", ["cardecs", *line.split()])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code or 0, "".join(capsys.readouterr())

    return run_command


@pytest.fixture
def sit(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)

    def sit_down(game=klondike, report=pytest.fail):
        return resumed(game.start(), Save(game, None, report), resumes=True)

    return sit_down


@pytest.mark.parametrize("flag", ["--seed 1", "-o draw=1", "--new", "--winnable --seed 1"])
def test_a_flag_that_deals_anew_keeps_the_game_and_says_how_to_go_back(run, sit, flag):
    run("play klondike --text -o draw=3", "draw\ndraw\ndraw\nundo\n")
    old = sit().table
    assert "kept. Type earlier 1" in run(f"play klondike --text {flag}", "draw\n")[1]
    status, said = run("play klondike --earlier")
    assert (status, said.splitlines()[0].partition(": ")[2]) == (0, "2 moves, draw 3")

    assert "from where you left it" in run("play klondike --text --earlier 1")[1]
    back = sit()
    assert (back.table.seed, back.table.view(), back.can_redo) == (old.seed, old.view(), True)
    assert [game.what.partition(",")[0] for game in back.earlier_games()] == ["1 move"]


def test_winnable_keeps_a_saved_game_for_which_no_win_is_found(run, sit, monkeypatch):
    sit().do(cx.Draw())
    monkeypatch.setattr("cardecs.host.opening.was_dealt_winnable", lambda table: False)
    assert "is kept" in run("play klondike --text --winnable")[1]
    assert [game.what for game in sit().earlier_games()] == ["1 move"]


def test_the_terminal_lists_them_and_goes_back(run):
    typed = "earlier\ndraw\nnew\nyes\nearlier\nearlier 2\nearlier x\nearlier 1\n"
    said = run("play klondike --text --seed 42", typed)[1]
    for words in ("no earlier game.", ": 1 move, seed 42", "no earlier game 2", "with a number"):
        assert words in said
    assert "after 1 move" in said.partition("Back to your earlier game")[2]


@pytest.mark.parametrize(
    ("flags", "words"),
    [("1", "None is kept"), ("1 --new", "Leave out"), ("1 --seed 2", "Leave out")],
)
def test_a_way_back_that_cannot_be_taken_is_refused_and_changes_nothing(run, home, flags, words):
    status, said = run(f"play klondike --earlier {flags}")
    assert (status, words in said, (home / "saves").exists()) == (2, True, False)


def test_a_game_that_is_finished_or_unplayed_is_not_kept(sit):
    player = sit()
    position = {f"foundation-{n}": suit_run(suit) for n, suit in enumerate("SHDC")}
    position["waste"] = [position["foundation-0"].pop()]
    player.change_table(klondike.start(position=position))
    player.do(cx.Move("KS", "foundation"))
    player.new_deal()
    assert (player.earlier_games(), player.storage.news("", "")) == ([], [])


def test_the_latest_twenty_are_kept_and_going_back_drops_none(sit):
    player = sit()
    for seed in range(23):
        player.change_table(klondike.start(seed=seed))
        player.do(cx.Draw())
    player.go_back_to(player.earlier_games()[-1])
    assert player.table.seed == 2
    assert [g.what for g in player.earlier_games()] == [
        f"1 move, seed {n}" for n in range(22, 2, -1)
    ]


def test_one_that_is_damaged_is_named_and_left_where_it_is(sit):
    (player := sit()).do(cx.Draw())
    player.new_deal()
    (path := player.earlier_games()[0].path).write_text("{")
    table, (game,) = player.table, player.earlier_games()
    with pytest.raises(cx.InputError, match="cannot be opened"):
        player.go_back_to(game)
    assert (game.what, player.table, path.read_text()) == ("Damaged", table, "{")


def test_a_game_that_cannot_be_put_by_is_not_written_over(sit, home):
    (player := sit(report=lambda _: None)).do(cx.Draw())
    before = (save := home / "saves" / "klondike.json").read_bytes()
    (obstacle := home / "saves" / "earlier").touch()
    player.new_deal()
    assert (save.read_bytes(), player.storage.news("", "")) == (before, [])
    obstacle.unlink()
    player.do(cx.Draw())
    assert player.earlier_games()[0].path.read_bytes() == before


def test_the_window_says_so_and_goes_back_from_new(sit, drive):
    driver = drive()
    driver._runner.show(sit().match)
    driver.settle()
    driver.tap("stock")
    driver.settle()
    old = driver.table.view()
    driver.click("New")
    assert "Earlier games" not in driver.words
    driver.click("Deal")
    driver.settle()
    assert "Your unfinished game is kept. Find it under New." in driver.words
    driver.click("New")
    driver.click("Earlier games")
    driver.keys("enter")
    driver.settle()
    assert driver.table.view() == old


@pytest.mark.parametrize("game", [eights.game, goldkeeper.game], ids=lambda game: game.name)
def test_against_another_seat_a_restart_deals_afresh_and_keeps_the_old_game(game):
    player = Player(game.start(seed=7), Save(game, None, pytest.fail), bots=[first_legal])
    dealt = player.table.position()
    let_computer_play(player)
    player.do(player.table.legal_actions()[0])
    old = player.table
    player.restart()
    new = player.table
    assert (new.actions, new.options, len(player.earlier_games())) == ([], old.options, 1)
    assert new.seed >= 2**128
    assert new.position() != dealt


def first_legal(decision):
    return decision.actions[0]


def test_a_restart_of_a_replay_winds_it_back():
    table = goldkeeper.game.start(seed=7)
    dealt = table.position()
    table.do(table.legal_actions()[0])
    (player := Player(table, is_replay=True)).restart()
    assert (player.table.position(), player.can_redo) == (dealt, True)
