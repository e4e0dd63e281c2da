import json
import os
import random
import stat
from pathlib import Path

import pytest
from players import Player, resumed

import cardecs as cx
from cardecs.games.klondike import game as klondike
from cardecs.match import recorder
from cardecs.rules.digest import digest_of
from cardecs.rules.record import read_documents, read_record, record_of
from cardecs.storage.saves import Save

FORMAT_1, FORMAT_2 = (
    (Path(__file__).parent.parent / "stored" / f"save-format-{n}.json").read_bytes() for n in (1, 2)
)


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
    player = Player(klondike.start(), save)
    views = [player.table.view()]
    for _ in range(3):
        player.do(cx.Draw())
        views.append(player.table.view())
        assert save.load().view() == views[-1]
    player.undo()

    again = save.load()
    assert again.view() == views[2]
    again.redo()
    assert again.view() == views[3]
    for view in views[2::-1]:
        again.undo()
        assert again.view() == view
    assert reports == []


@pytest.mark.parametrize("data", [FORMAT_1, FORMAT_2], ids=["1", "2"])
def test_a_save_of_each_format_opens_whole(save, path, data):
    path.write_bytes(data)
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
        (FORMAT_2.replace(b'"format":2', b'"format":3'), "Upgrade"),
        (FORMAT_2.replace(b'"AD"', b"AD"), "not JSON"),
        (FORMAT_2.replace(b'"at":2,"action"', b'"at":9,"action"'), "before its line 9"),
        (FORMAT_2.replace(b'"at":2,"action"', b'"action"'), "line 9 cannot be read"),
        (FORMAT_2 * 2, "not one game of klondike"),
    ],
    ids=[
        "cut short",
        "empty",
        "zeroes",
        "newer",
        "illegal",
        "another game",
        *(f"steps {n}" for n in range(5)),
    ],
)
def test_a_damaged_or_newer_save_is_set_aside_and_reported(save, path, reports, data, words):
    for _ in range(2):
        path.write_bytes(data)
        assert save.load() is None
        Player(klondike.start(), save)
    kept = sorted(set(path.parent.iterdir()) - {path})
    assert [file.read_bytes() for file in kept] == [data, data]
    assert words in reports[0]
    assert str(kept[0]) in reports[0]


def test_a_damaged_save_that_cannot_be_moved_is_never_overwritten(save, path, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "In use")

    path.write_bytes(b"{")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", refuse)
        patch.setattr("time.sleep", lambda _: None)
        save.load()
    Player(klondike.start(), save).do(cx.Draw())
    assert path.read_bytes() == b"{"


def test_a_failure_while_saving_leaves_the_old_save_and_warns_once(
    save, path, reports, monkeypatch
):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path.write_bytes(FORMAT_1)
    monkeypatch.setattr(os, "fsync", full_disk)
    player = Player(save.load(), save)
    player.do(cx.Draw())
    player.do(cx.Draw())
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], FORMAT_1)
    assert len(reports) == 1
    assert "No space left" in reports[0]


def test_games_of_one_name_from_two_files_keep_their_own_saves(tmp_path, save):
    Player(klondike.start(seed=1), save)
    assert Save(klondike, tmp_path / "mine.py", print).load() is None


def test_any_run_of_actions_undos_and_redos_is_saved_as_its_record(save, path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    player, chance = Player(klondike.start(seed=3), save), random.Random(1)
    for _ in range(200):
        ways = [lambda: player.do(chance.choice(player.table.legal_actions()))] * 9
        ways += [player.undo] * 5 * player.can_undo + [player.redo] * 5 * player.can_redo
        chance.choice([*ways, player.restart])()
        ((_, document),) = read_documents(path)
        assert read_record({**document, "digest": None}) == record_of(player.table)


def test_an_action_adds_a_line_and_looks_at_no_other_action(save, path, monkeypatch):
    table = klondike.start(seed=1)
    for _ in range(500):
        table.do(cx.Draw())
    player = Player(table, save)
    before, file, written = path.read_bytes(), path.stat().st_ino, []
    write = recorder._written
    monkeypatch.setattr(recorder, "_written", lambda *given: written.append(1) or write(*given))
    for change in (lambda: player.do(cx.Draw()), player.undo, player.redo):
        change()
    added = path.read_bytes().removeprefix(before).splitlines()
    assert [json.loads(line)["at"] for line in added] == [500, 500, 501]
    assert (path.stat().st_ino, len(written)) == (file, 1)


def test_a_save_that_is_cut_at_any_byte_of_a_step_opens_as_it_was_before_it(save, path, reports):
    player = Player(klondike.start(seed=1), save)
    player.do(cx.Draw())
    before = path.read_bytes()
    player.do(cx.Draw())
    step = path.read_bytes().removeprefix(before)
    # After a loss of power, a disk may also have made room for the line and left zeroes in it.
    for tail in (*(step[:size] for size in range(len(step) - 1)), bytes(len(step))):
        path.write_bytes(before + tail)
        assert len(Save(klondike, None, reports.append).load().actions) == 1
    resumed(klondike.start(), Save(klondike, None, reports.append), resumes=True).do(cx.Draw())
    assert (len(save.load().actions), reports) == (2, [])


def test_a_save_that_is_deleted_in_play_is_written_again_whole(save, path):
    player = Player(klondike.start(), save)
    player.do(cx.Draw())
    path.unlink()
    player.do(cx.Draw())
    assert len(save.load().actions) == 2


def test_a_save_may_be_longer_than_a_record_in_either_format(save, path, reports, monkeypatch):
    monkeypatch.setattr("cardecs.rules.record.MOST_ACTIONS", 20)
    table = klondike.start(seed=1)
    for _ in range(30):
        table.do(cx.Draw())
    old = json.loads(record_of(table).to_json())
    with pytest.raises(cx.InputError, match="over 20 actions"):
        read_record(old)
    path.write_text(json.dumps({**old, "digest": digest_of(table)}))
    resumed(klondike.start(), save, resumes=True).do(cx.Draw())
    assert (len(save.load().actions), reports) == (31, [])


def test_nothing_is_written_past_the_limit_of_a_save(save, reports, monkeypatch):
    for module in ("rules.save_format", "storage.save_file"):
        monkeypatch.setattr(f"cardecs.{module}.MOST_ACTIONS", 5)
    player = Player(klondike.start(), save)
    for _ in range(8):
        player.do(cx.Draw())
    assert len(save.load().actions) == 5
    assert ["Later moves are not saved" in report for report in reports] == [True]


@pytest.mark.skipif(os.name != "posix", reason="Windows has no permission bits")
def test_only_its_owner_may_read_whatever_holds_a_seed(save, path, home):
    for data in (b"{", FORMAT_1, FORMAT_1):
        path.write_bytes(data)
        path.chmod(0o644)
        resumed(klondike.start(), Save(klondike, None, print), resumes=False)
    files = list(path.parent.rglob("*.json"))
    assert [stat.S_IMODE(file.stat().st_mode) for file in files] == [0o600] * 4
    assert stat.S_IMODE(path.parent.stat().st_mode) == 0o700
