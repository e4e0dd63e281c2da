"""One kept component that several games and windows write."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from unittest import mock

import pytest
from players import resumed
from support import ROOT

import cardecs as cx
from cardecs.host.replaying import Replayer
from cardecs.rules.digest import digest_of
from cardecs.rules.record import record_of
from cardecs.storage.profile import KeptFile
from cardecs.storage.saves import Save

GAME = """
from dataclasses import dataclass
import cardecs as cx

@cx.kept("purse")
@dataclass(frozen=True)
class Purse:
    coins: int = 0

game = cx.Game("{name}", hints=False, saving=cx.Saving(keeps=[Purse]))

@game.setup
def lay_out(table):
    table.pile("deck", cx.Position(0, 0))

@game.action
@dataclass(frozen=True)
class Earn(cx.Action):
    def apply(self, table, seat):
        table.update(Purse, coins=table.need(Purse).coins + 1)
"""


@cx.kept("purse")
@dataclass(frozen=True)
class Purse:
    coins: int = 0


@dataclass(frozen=True)
class Earn(cx.Action):
    coins: int = 1

    def refusal(self, table, seat):
        return "You cannot afford it." if table.need(Purse).coins + self.coins < 0 else None

    def apply(self, table, seat):
        table.update(Purse, coins=table.need(Purse).coins + self.coins)


def sit(name, *, resumes=True):
    """As a process of its own would."""
    game = cx.Game(name, hints=False, saving=cx.Saving(keeps=[Purse]))
    game.setup(lambda table: table.pile("deck", cx.Position(0, 0)))
    game.action(Earn)

    @game.display(on=(cx.Started, cx.Acted))
    def show(table, event):
        table.set(cx.Label(f"{table.need(Purse).coins} coins"))

    return resumed(game.start(), Save(game, None, pytest.fail), resumes=resumes)


@pytest.fixture
def stored(home, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    return lambda: json.loads((home / "kept" / "purse.json").read_bytes())["fields"]["coins"]


def test_a_resumed_game_shows_and_adds_to_what_another_has_written(stored):
    sit("one").do(Earn())
    sit("other").do(Earn(20))
    for _ in range(2):
        one = sit("one")
        assert (stored(), one.table.need(cx.Label).text) == (21, "21 coins")
    one.do(Earn())
    assert (stored(), one.table.actions) == (22, [Earn(), Earn()])


def test_a_file_that_has_come_back_to_an_old_value_is_not_taken_for_a_crash(stored):
    one = sit("one")
    one.do(Earn(5))
    one.do(Earn(1))
    sit("other").do(Earn(-1))
    assert (sit("one").table.need(Purse), stored()) == (Purse(5), 5)


def test_two_open_games_act_on_each_others_changes(stored):
    one, other = sit("one"), sit("other")
    one.do(Earn(5))
    other.do(Earn(-4))
    with pytest.raises(cx.RefusedError, match="cannot afford"):
        one.do(Earn(-4))
    one.do(Earn(10))
    other.new_deal()
    assert (stored(), other.table.need(Purse)) == (11, Purse(11))


def test_an_action_that_only_anothers_change_allowed_replays_from_its_save_and_record(stored):
    one = sit("one")
    sit("other").do(Earn(9))
    one.do(Earn(-7))
    assert sit("one").table.actions == [Earn(-7)]
    again = Replayer(one.table.game).play(json.loads(record_of(one.table).to_json()))
    assert (again.refused, again.table.need(Purse)) == (None, Purse(2))


def test_undo_takes_back_its_own_change_and_never_anothers(stored):
    one = sit("one")
    one.do(Earn())
    sit("other").do(Earn(20))
    one.do(Earn(100))
    for step, coins in (("undo", 21), ("undo", 21), ("redo", 21), ("redo", 121), ("restart", 21)):
        getattr(one, step)()
        assert (stored(), one.table.need(Purse).coins) == (coins, coins)
    again = sit("one")
    assert (stored(), again.can_redo) == (21, True)


def test_a_crash_between_the_save_and_the_kept_file_loses_nothing(stored):
    one = sit("one")
    one.do(Earn(5))
    with mock.patch.object(KeptFile, "flush"):
        one.do(Earn(2))
    assert stored() == 5
    assert (sit("one", resumes=False).table.need(Purse), stored()) == (Purse(7), 7)


@pytest.mark.parametrize(
    ("coins", "age", "right"), [(21, -9, 21), (21, 9, 21), (1, 9, 3), (1, -9, 1)]
)
def test_a_save_of_format_1_is_believed_only_over_a_file_that_it_left_behind(
    stored, home, coins, age, right
):
    one = sit("one")
    one.do(Earn(1))
    one.do(Earn(2))
    old = json.loads(record_of(one.table).to_json()) | {"digest": digest_of(one.table)}
    (save := home / "saves" / "one.json").write_text(json.dumps(old))
    (kept := home / "kept" / "purse.json").write_text('{"format":1,"fields":{"coins":%d}}' % coins)  # noqa: UP031
    os.utime(kept, (save.stat().st_mtime - age,) * 2)
    assert (sit("one").table.need(Purse).coins, stored()) == (right, right)


def test_the_stored_sample_of_a_shared_file_opens_whole(stored, home):
    for folder, sample, name in (("saves", "shared-save", "one"), ("kept", "shared-kept", "purse")):
        (home / folder).mkdir(parents=True)
        (path,) = (ROOT / "tests" / "stored").glob(f"{sample}-format-*.json")
        shutil.copy(path, home / folder / f"{name}.json")
    table = sit("one").table
    assert (table.actions, table.need(Purse), stored()) == ([Earn(1), Earn(-7)], Purse(14), 14)


def test_two_processes_that_play_at_once_lose_no_change(stored, tmp_path):
    players = []
    for name in ("one", "other"):
        (file := tmp_path / f"{name}.py").write_text(GAME.format(name=name))
        command = [sys.executable, "-m", "cardecs", "play", file, "--text"]
        players.append(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE))
    for player in players:
        player.stdin.write(b"look\n")
        player.stdin.flush()
        player.stdout.readline()
    for player in players:
        player.stdin.write(b"1\n" * 60)
        player.stdin.flush()
    for player in players:
        player.communicate()
    assert stored() == 120
