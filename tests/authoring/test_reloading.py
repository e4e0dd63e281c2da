import itertools
import json
import os
import time

import pytest
from players import Player

from cardecs.authoring.catalogue import find_game
from cardecs.authoring.sources import Sources
from cardecs.host.reloading import Reloader
from cardecs.storage.saves import Save

GAME = """\
from dataclasses import dataclass
import cardecs as cx
import house
@dataclass(frozen=True)
class Options:
    size: int = 9
    bonus: int = 0
game = cx.Game("count", options=Options, hints=False)
@game.setup
def deal(table):
    table.pile("stock", cx.Draws("waste"), cards=table.shuffled(cx.standard_deck(ranks=[1, 2])))
    table.pile("waste", cx.Position(2, 0))
@game.system(on=cx.Moved)
def score(table, moved):
    table.score(house.POINTS)
@game.action
@dataclass(frozen=True)
class Draw(cx.Draw):
    def refusal(self, table, seat):
        return "That is enough." if len(table["waste"]) >= 8 else None
"""


def edit(path, old, new):
    """As many editors save: a new file, renamed over the old one."""
    assert old in path.read_text()
    draft = path.with_suffix(".tmp")
    draft.write_text(path.read_text().replace(old, new))
    draft.replace(path)


@pytest.fixture
def file(folder, monkeypatch):
    monkeypatch.setattr("sys.dont_write_bytecode", False)
    (folder / "house.py").write_text("POINTS = 1\n")
    (folder / "count.py").write_text(GAME)
    return folder / "count.py"


@pytest.fixture
def bench(file):
    """A player with a save, five draws in, and its reloader."""
    game, told = find_game(str(file)), []
    player = Player(game.start(options={"bonus": 3}), Save(game, file, told.append))
    for _ in range(5):
        player.do(*player.table.legal_actions())
    return player, Reloader(file, told.append), told


def test_the_same_secret_deal_is_replayed_under_the_new_rules_with_its_redo(bench, file):
    old, reloader, _ = bench
    old.undo()
    edit(file, "house.POINTS", "10")
    new, news, _ = reloader.reload(old)
    assert news == "Reloaded count.py and replayed 4 actions."
    assert (new.table.position(), new.table.scores) == (old.table.position(), [40])
    new.redo([0])
    assert new.table.scores == [50]


def test_a_module_beside_the_game_is_reloaded_even_if_its_time_and_size_are_the_same(bench, file):
    old, reloader, _ = bench
    house = file.with_name("house.py")
    assert reloader.sources.changed() == []
    before = house.stat()
    edit(house, "1", "2")
    os.utime(house, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert reloader.sources.changed() == [house]
    assert Player(reloader.reload(old).match).table.scores == [10]
    assert reloader.sources.changed() == []


def test_after_a_failed_import_the_missing_module_is_waited_for(bench, file):
    old, reloader, _ = bench
    edit(file, "import house", "import hotel as house")
    with pytest.raises(ModuleNotFoundError):
        reloader.reload(old)
    assert reloader.sources.changed() == []
    old.do(*old.table.legal_actions())

    hotel = file.with_name("hotel.py")
    hotel.write_text("POINTS = 7\n")
    assert reloader.sources.changed() == [hotel]
    assert Player(reloader.reload(old).match).table.scores == [42]


def test_refused_actions_come_back_when_the_rules_are_mended(bench, file, home):
    player, reloader, told = bench
    for limit, tighter in ((">= 8", 3), (">= 3", 2)):
        edit(file, limit, f">= {tighter}")
        player, news, is_whole = reloader.reload(player)
        assert f"replayed {tighter} of 5 actions. The next is refused: That is enough." in news
        assert (len(player.table["waste"]), is_whole) == (tighter, False)
    (kept,) = (home / "saves" / "before-reload").iterdir()
    assert len(json.loads(kept.read_text())["actions"]) == 5
    assert told == [f"The game as it stood before the reload is kept as {kept}."]

    edit(file, ">= 2", ">= 8")
    assert len(Player(reloader.reload(player).match).table["waste"]) == 5


def test_a_player_who_plays_on_from_a_refusal_keeps_their_new_line(bench, file):
    player, reloader, _ = bench
    edit(file, ">= 8", ">= 3")
    player = Player(reloader.reload(player).match)
    player.undo()
    edit(file, ">= 3", ">= 8")
    assert len(Player(reloader.reload(player).match).table["waste"]) == 2


def test_an_action_that_is_gone_stops_the_replay_and_is_no_error(bench, file):
    player, reloader, _ = bench
    edit(file, "class Draw(cx.Draw):", "class Other(cx.Action):")
    edit(file, 'cx.Draws("waste"), ', "")
    assert "replayed 0 of 5" in reloader.reload(player).news


def test_a_rule_that_fails_on_the_replay_leaves_the_game_and_its_save(bench, file, home):
    old, reloader, _ = bench
    (save,) = (home / "saves").glob("*.json")
    before = save.read_bytes()
    edit(file, "house.POINTS", '1 // (len(table["waste"]) - 4)')
    with pytest.raises(ZeroDivisionError):
        reloader.reload(old)
    assert (save.read_bytes(), old.table.scores) == (before, [5])


def test_a_new_default_takes_effect_and_a_chosen_option_stays_while_it_exists(bench, file):
    player, reloader, _ = bench
    edit(file, "size: int = 9", "size: int = 4")
    player = Player(reloader.reload(player).match)
    assert vars(player.table.options) == {"size": 4, "bonus": 3}
    edit(file, "    bonus: int = 0\n", "")
    assert vars(Player(reloader.reload(player).match).table.options) == {"size": 4}


def test_a_window_notices_a_save_by_itself(workbench, file):
    driver = workbench(file)
    driver.keys("d", "d")
    edit(file.with_name("house.py"), "1", "50")
    for _ in range(600):
        if driver.told:
            break
        time.sleep(0.05)
        driver.step()
    driver.step()
    assert "Reloaded count.py and replayed 2 actions." in driver.words
    assert driver.table.scores == [100]
    assert driver.card_at(driver.point("waste")) is driver.table["waste"].top


def test_a_file_counts_as_saved_only_once_it_is_no_longer_being_written(folder, monkeypatch):
    monkeypatch.setattr("time.monotonic", itertools.count(1).__next__)
    (file := folder / "mine.py").write_text("old")
    sources, seen = Sources(file), []
    for step in (None, file.unlink, file.touch, lambda: file.write_text("newer"), None):
        if step:
            step()
        seen.append(sources.was_saved())
    assert seen == [False, False, False, False, True]
    sources.mark()
    assert not sources.was_saved()
