import os
from pathlib import Path

import pytest

import cardecs as cx
from cardecs.games.klondike import game as klondike
from cardecs.play.sitting import Sitting
from cardecs.play.storage.saves import Save

FORMAT_1 = (Path(__file__).parent.parent / "stored" / "save-format-1.json").read_bytes()


@pytest.fixture
def reports():
    return []


@pytest.fixture
def save(reports):
    return Save(klondike, None, reports.append)


@pytest.fixture
def path(home):
    (home / "saves").mkdir(parents=True)
    return home / "saves" / "klondike.json"


def test_play_is_saved_after_every_action_and_resumes_with_its_history(save, reports):
    sitting = Sitting(klondike.start(), save)
    views = [sitting.table.view()]
    for _ in range(3):
        sitting.do(cx.Draw())
        views.append(sitting.table.view())
        assert save.load().view() == views[-1]
    sitting.undo()

    resumed = save.load()
    assert resumed.view() == views[2]
    resumed.redo()
    assert resumed.view() == views[3]
    for view in views[2::-1]:
        resumed.undo()
        assert resumed.view() == view
    assert reports == []


def test_a_save_of_format_1_opens_whole(save, path):
    path.write_bytes(FORMAT_1)
    table = save.load()
    assert (table.position()["waste"], table.position()["foundation-2"]) == (
        ["7C", "6C", "4S"],
        ["AD"],
    )
    table.redo()
    assert (len(table["waste"]), table.scores) == (6, [15])


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (FORMAT_1[:60], "not JSON"),
        (b"", "empty"),
        (b"\0" * 64, "not JSON"),
        (FORMAT_1.replace(b'"format":1', b'"format":2'), "Upgrade"),
        (FORMAT_1.replace(b"AD", b"6D"), "refuse its action 1"),
        (FORMAT_1.replace(b"klondike", b"spider"), "not one game of klondike"),
    ],
    ids=["cut short", "empty", "zeroes", "newer", "illegal", "another game"],
)
def test_a_damaged_or_newer_save_is_set_aside_and_reported(save, path, reports, data, words):
    for _ in range(2):
        path.write_bytes(data)
        assert save.load() is None
        Sitting(klondike.start(), save)
    kept = sorted(set(path.parent.iterdir()) - {path})
    assert [file.read_bytes() for file in kept] == [data, data]
    assert words in reports[0]
    assert str(kept[0]) in reports[0]


def test_a_damaged_save_that_cannot_be_moved_is_never_overwritten(save, path, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "In use")

    path.write_bytes(b"{")
    monkeypatch.setattr(Path, "rename", refuse)
    save.load()
    Sitting(klondike.start(), save).do(cx.Draw())
    assert path.read_bytes() == b"{"


def test_a_failure_while_saving_leaves_the_old_save_and_warns_once(
    save, path, reports, monkeypatch
):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path.write_bytes(FORMAT_1)
    monkeypatch.setattr(os, "fsync", full_disk)
    sitting = Sitting(save.load(), save)
    sitting.do(cx.Draw())
    sitting.do(cx.Draw())
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], FORMAT_1)
    assert len(reports) == 1
    assert "No space left" in reports[0]


def test_games_of_one_name_from_two_files_keep_their_own_saves(tmp_path, save):
    Sitting(klondike.start(seed=1), save)
    assert Save(klondike, tmp_path / "mine.py", print).load() is None
