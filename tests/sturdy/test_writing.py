"""Crashes, full disks and changed rules. benchmarks/sturdiness.py has the long runs."""

import errno
import functools
import itertools
import json
import os
import random
import stat
import subprocess
import sys
from dataclasses import dataclass, make_dataclass
from pathlib import Path
from unittest import mock

import pytest
from PIL import Image
from players import Player, resumed
from sturdy import stores

import cardecs as cx
from cardecs._util import files
from cardecs._util.files import write_atomically
from cardecs.cli.new import new
from cardecs.games import blackjack_training
from cardecs.games.blackjack.kept import Training
from cardecs.printing import load_theme, save_theme
from cardecs.storage.profile import ProfileStore
from cardecs.storage.saves import Save
from cardecs.testing.pictures import write_picture

posix = pytest.mark.skipif(os.name != "posix", reason="this needs fork, rlimits or pipes")
each_store = pytest.mark.parametrize("kind", stores.STORES.values(), ids=stores.STORES)
FULL = OSError(errno.ENOSPC, "No space left on device")


@posix
@each_store
def test_a_killed_writer_leaves_the_old_state_or_the_new(kind):
    for seed in range(2):
        stores.kill_while_writing(kind, random.Random(seed))


@posix
@each_store
def test_a_write_that_is_cut_short_loses_nothing_and_is_told_once(kind):
    stores.write_to_a_full_disk(kind, functools.partial(stores.files_of_at_most, 10))


@pytest.mark.parametrize(
    ("kind", "step"),
    [
        (stores.SavedGame, "os.fsync"),
        (stores.AppendedSave, "os.fsync"),
        (stores.Kept, "pathlib.Path.replace"),
    ],
)
def test_a_disk_may_be_found_full_at_any_step(kind, step):
    stores.write_to_a_full_disk(kind, lambda: mock.patch(step, side_effect=FULL))


def test_what_could_not_be_kept_is_written_later_though_it_has_not_changed():
    save = Save(blackjack_training.game, None, lambda _: None)
    table = blackjack_training.game.start(seed=1, kept=[Training(seen=9)])
    with mock.patch("os.fsync", side_effect=FULL):
        save.store(table)
    save.store(table)
    assert ProfileStore(pytest.fail).recall(Training).seen == 9


WRITERS = {
    "new": lambda folder: new.callback(str(folder / "snap"), "tricks"),
    "theme": lambda folder: save_theme(load_theme("forest"), folder / "mine.toml"),
    "picture": lambda folder: write_picture(Image.new("RGB", (2, 2)), folder / "stored.png"),
}


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
def test_a_file_has_no_name_until_it_is_whole_and_a_failure_leaves_nothing(write, tmp_path):
    def fail(_):
        seen.extend(path.name for path in folder.glob("[!.]*"))
        raise FULL

    (folder := tmp_path / "out").mkdir()
    seen = []
    with mock.patch("os.fsync", fail), pytest.raises(cx.InputError, match="No space left"):
        write(folder)
    assert (seen, list(folder.iterdir())) == ([], [])


@pytest.mark.parametrize("has_links", [True, False])
def test_new_files_are_all_made_or_none_and_never_over_another(has_links, tmp_path, monkeypatch):
    if not has_links:
        monkeypatch.setattr(Path, "hardlink_to", mock.Mock(side_effect=PermissionError))
    (folder := tmp_path / "out").mkdir()
    files.create_atomically({folder / "taken": b"mine"})
    with pytest.raises(FileExistsError):
        files.create_atomically({folder / "sub" / "free": b"new", folder / "taken": b"new"})
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == {"taken": b"mine"}


@posix
def test_a_link_a_pipe_and_permissions_outlast_a_write(tmp_path):
    real, link, pipe = (tmp_path / name for name in ("real", "link", "pipe"))
    real.touch(0o600)
    link.symlink_to(real)
    write_atomically(link, b"new")
    assert (link.is_symlink(), real.read_bytes()) == (True, b"new")
    assert stat.S_IMODE(real.stat().st_mode) == 0o600

    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reading:
        write_atomically(pipe, b"new")
        assert (reading.read(), pipe.is_fifo()) == (b"new", True)


def test_a_name_may_be_as_long_as_the_system_allows(tmp_path):
    write_atomically(path := tmp_path / ("a" * (255 if os.name == "posix" else 20)), b"new")
    assert path.read_bytes() == b"new"


def patience(*, count=1, waste="waste", left=0, fault=None):
    game = cx.Game("patience")

    @game.setup
    def lay_out(table):
        cards = table.shuffled(cx.standard_deck())
        table.pile("stock", cx.Position(left, 0), cx.Draws(waste, count=count), cards=cards)
        table.pile(waste, cx.Position(2, 0))

    @game.system(on=cx.Moved)
    def fail(table, event):
        if fault:
            raise fault

    return game


@pytest.mark.parametrize(
    "change", [{"count": 3}, {"waste": "talon"}, {"fault": KeyError("x")}], ids=str
)
def test_a_save_is_set_aside_when_the_rules_change_and_opens_under_the_old_ones(home, change):
    old, new, reports = patience(), patience(**change), []
    player = Player(old.start(seed=1), Save(old, None, pytest.fail))
    player.do(cx.Draw())
    path = home / "saves" / "patience.json"
    data = path.read_bytes()

    assert not resumed(new.start(), Save(new, None, reports.append), resumes=True).table.actions
    aside = Path(str(path).replace(".json", ".set-aside-1.json"))
    assert (aside.read_bytes(), [str(aside) in report for report in reports]) == (data, [True])

    aside.replace(path)
    assert Save(old, None, pytest.fail).load().position() == player.table.position()


def test_a_save_outlasts_a_change_of_layout():
    old = patience()
    Player(old.start(seed=1), Save(old, None, pytest.fail)).do(cx.Draw())
    assert len(Save(patience(left=-1), None, pytest.fail).load()["waste"]) == 1


def test_a_kept_field_that_the_game_has_dropped_is_copied_aside_once(home):
    @cx.kept("tally")
    @dataclass(frozen=True)
    class Tally:
        wins: int = 0

    (home / "kept").mkdir(parents=True)
    text, reports = json.dumps({"format": 1, "fields": {"wins": 4, "streak": 3}}), []
    (home / "kept" / "tally.json").write_text(text)
    assert [ProfileStore(reports.append).recall(Tally) for _ in range(2)] == [Tally(4)] * 2
    assert [copy.read_text() for copy in home.glob("kept/*set-aside*")] == [text]
    assert ["'streak'" in report for report in reports] == [True]


def duel(*, hurt=1, fee=1, life=20, on="card", words="Duel", fields=()):
    game = cx.Game("duel")
    kind = make_dataclass("Life", [("points", int, life), *fields], frozen=True)

    def holder(table):
        stock = table["stock"]
        return {"card": stock.cards[0], "pile": stock, "seat": table.seat(0), "table": table}[on]

    @game.setup
    def lay_out(table):
        table.pile("stock", cx.Draws("waste"), cards=cx.standard_deck()[:4])
        table.pile("waste", cx.Label(words))
        table.pile("purse", cx.Chips(10))
        table.pile("pot", cx.Chips())
        holder(table).set(kind())

    @game.system(on=cx.Acted)
    def suffer(table, acted):
        holder(table).set(kind(holder(table).need(kind).points - hurt))
        table.pay("purse", "pot", fee)

    return game


@pytest.mark.parametrize(
    ("on", "change", "resumes"),
    [
        *((on, {"hurt": 2}, False) for on in ("card", "pile", "seat", "table")),
        ("card", {"life": 30}, False),
        ("card", {"fee": 2}, False),
        ("card", {"words": "Fight"}, True),
        ("card", {"fields": [("shields", int, 0)]}, True),
    ],
    ids=str,
)
def test_a_save_notices_a_rule_that_changes_only_a_value(on, change, resumes):
    old, reports = duel(on=on), []
    Player(old.start(seed=1), Save(old, None, pytest.fail)).do(cx.Draw())
    assert (Save(duel(on=on, **change), None, reports.append).load() is not None) == resumes
    assert ["rules have changed" in report for report in reports] == [True] * (not resumes)


@each_store
def test_a_write_waits_for_a_program_that_is_reading_the_file(kind, monkeypatch):
    """As on Windows, where a scanner's open file makes the system refuse to rename over it."""
    replace, refusals = Path.replace, itertools.cycle([True, True, True, False])

    def replace_once_free(path, to):
        if next(refusals):
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(path, to)

    monkeypatch.setattr(Path, "replace", replace_once_free)
    monkeypatch.setattr("time.sleep", lambda _: None)
    store = kind(pytest.fail)
    for number in range(1, 12):
        store.write(number)
    assert store.read() == store.expected(11)


SLIPS = """
import random
import cardecs as cx

game = cx.Game("slips")
turns = []

@game.setup
def deal(table):
    deck = cx.standard_deck()
    {dealing}
    table.pile("stock", cx.Position(0, 0), cx.Draws("waste"), cards=deck)
    table.pile("waste", cx.Position(1, 0))

@game.system(on=cx.Acted)
def score(table, acted):
    turns.append(1)
    table.score({points})
"""


@pytest.mark.parametrize(
    ("dealing", "points", "is_edited"),
    [
        ("random.shuffle(deck)", "1", False),
        ("deck.sort(key=lambda card: hash(card.code))", "1", False),
        ("pass", "len(turns)", False),
        ("pass", "1", True),
    ],
    ids=["random", "hashes", "a global", "edited"],
)
def test_rules_that_do_not_repeat_are_told_from_rules_that_have_changed(
    tmp_path, dealing, points, is_edited
):
    def play(typed, hashes):
        command = [sys.executable, "-m", "cardecs", "play", file, "--text"]
        environment = {**os.environ, "PYTHONHASHSEED": hashes}
        done = subprocess.run(command, input=typed, env=environment, capture_output=True, text=True)
        return done.stderr

    (file := tmp_path / "slips.py").write_text(SLIPS.format(dealing=dealing, points=points))
    assert play("draw\nundo\ndraw\n", "1") == ""
    file.write_text(SLIPS.format(dealing=dealing, points="2" if is_edited else points))
    said = play("", "2")
    assert ("rules have changed" in said) == is_edited
    assert ("do not repeat" in said and f"cardecs check {file}" in said) != is_edited
