"""Opening a file runs no code and reads no other file, and the text in it stays text."""

import csv
import io
import json
import os
import re
from dataclasses import dataclass

import pytest
from PIL import Image
from players import Player
from sturdy.readers import STORED, installed

import cardecs as cx
from cardecs.formats import FileText
from cardecs.games import goldkeeper
from cardecs.host.replaying import Replayer
from cardecs.printing import load_deck, load_theme
from cardecs.simulation import simulate
from cardecs.simulation.report import report
from cardecs.simulation.spreadsheet import as_csv
from cardecs.storage.saves import Save
from cardecs.terminal.console import Console
from cardecs.terminal.playing import play_in_text

SCENARIO = STORED / "goldkeeper-scenario-format-1.toml"
MARKUP = "[/b][red]{0}%s"
STEERING = "\x1b[2J\x9b31m\x07\x01\x08"
CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
OWN_GAME = """
import pathlib
import cardecs as cx
pathlib.Path(__file__).with_name("ran").touch()
game = cx.Game("mine.py")
game.setup(lambda table: table.pile("stock", cx.Position(0, 0)))
"""


def written(path, **record):
    path.write_text(json.dumps({"seed": 1, **record}))
    return path


def test_a_record_that_names_a_python_file_plays_only_if_the_user_names_it(
    tmp_path, replay, monkeypatch
):
    (source := tmp_path / "mine.py").write_text(OWN_GAME)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    for name in (str(source), "mine", "mine:game", "mine.py"):
        status, said = replay(record := written(tmp_path / "a.json", game=name))
        assert (status, "--game FILE.py" in said) == (2, True)
    assert not (tmp_path / "ran").exists()
    assert replay(record, "--game", source)[0] == 0
    assert (tmp_path / "ran").exists()


@pytest.mark.parametrize("key", ["scenario", " Scenario"])
def test_a_record_opens_no_file_unless_the_user_names_it(tmp_path, replay, key):
    record = written(tmp_path / "a.json", game="goldkeeper", options={key: str(SCENARIO)})
    status, said = replay(record)
    assert (status, "a record opens no files" in said) == (2, True)
    assert replay(record, "-o", f"{key}={SCENARIO}")[0] == 0


def test_a_save_opens_no_file(tmp_path):
    save = written(tmp_path / "a.json", game="goldkeeper", options={"scenario": str(SCENARIO)})
    installed(save, "saves/goldkeeper.json")
    reports = []
    assert Save(goldkeeper.game, None, reports.append).load() is None
    assert "opens no files" in reports[0]


def test_options_that_a_record_keeps_open_no_file():
    @cx.kept("notes")
    @dataclass(frozen=True)
    class Options:
        notes: FileText = ""

    game = cx.Game("noted", options=Options, saving=cx.Saving(keeps=[Options]))
    game.setup(lambda table: table.pile("stock", cx.Position(0, 0)))
    record = {"game": "noted", "seed": 1, "kept": {"notes": {"notes": str(SCENARIO)}}}
    with pytest.raises(cx.InputError, match="opens no files"):
        Replayer(game).play(record)


@pytest.fixture
def theme(tmp_path):
    """Loads a theme from a folder that has a picture in it, and another above it."""
    (folder := tmp_path / "theme" / "art").mkdir(parents=True)
    for path in (tmp_path / "private.png", folder / "back.png"):
        Image.new("RGB", (4, 4)).save(path)

    def load(section, key, value):
        (path := folder.parent / "a.toml").write_text(f"{section}.{key} = {json.dumps(value)}")
        return load_theme(path)

    return load


def test_a_theme_reads_only_within_its_folder(theme, tmp_path, monkeypatch):
    inside = str(tmp_path / "theme" / "art" / "back.png")
    for name in ("art/back.png", "art\\back.png", inside):
        assert theme("back", "design", name).back.design == inside
    for name in ("../private.png", "art/../../private.png", str(tmp_path / "private.png")):
        with pytest.raises(cx.InputError, match="outside this theme's folder"):
            theme("back", "design", name)
    for name in ("..", "~", str(tmp_path)):
        with pytest.raises(cx.InputError, match="outside this theme's folder"):
            theme("printing", "courts", name)
    monkeypatch.chdir(tmp_path)
    with pytest.raises(cx.InputError, match="no set or folder of courts 'theme'"):
        theme("printing", "courts", "theme")


@pytest.mark.skipif(os.name != "posix", reason="links need a privilege on Windows")
def test_a_theme_follows_no_link_out_of_its_folder(theme, tmp_path):
    (tmp_path / "theme" / "link.png").symlink_to(tmp_path / "private.png")
    (tmp_path / "theme" / "art" / "KS.svg").symlink_to(tmp_path / "private.png")
    for setting in (("back", "design", "link.png"), ("printing", "courts", "art")):
        with pytest.raises(cx.InputError, match="outside this theme's folder"):
            theme(*setting)


def test_text_in_a_record_cannot_steer_the_terminal(tmp_path, replay):
    text = MARKUP + STEERING
    move = {"do": "move", "card": text, "to": text}
    path = tmp_path / ("a.json" if os.name == "nt" else f"{STEERING}.json")
    for fields in ({"game": text}, {"options": {text: 1}}, {"actions": [move]}):
        status, said = replay(written(path, **{"game": "klondike", **fields}))
        assert (status, MARKUP in said, CONTROL.search(said)) == (2, True, None)


def titled_game(*titles):
    """Its one seat plays every card, and wins."""
    game = cx.Game("titles")

    @game.setup
    def lay_out(table):
        cards = [cx.Card(title=title) for title in titles]
        table.pile(
            "hand", cx.Position(0, 0), cx.Face(up=True), cx.Gives(), cx.Owner(0), cards=cards
        )
        table.pile("played", cx.Position(2, 0), cx.Accepts(), cx.Label(titles[-1]))
        table.set(cx.Label(titles[-1]))

    @game.system(on=cx.Moved)
    def win(table, event):
        if not table["hand"]:
            table.finish([0])

    return game


def test_text_stays_text_when_playing_in_the_terminal():
    shown = io.StringIO()
    player = Player(titled_game(MARKUP + STEERING).start(seed=1))
    play_in_text(player, Console(io.StringIO(f"{STEERING}\n"), shown), None)
    assert (MARKUP in shown.getvalue(), CONTROL.search(shown.getvalue())) == (True, None)


def test_text_stays_text_in_a_report_and_in_csv():
    titles = ["=1+1", "+A1", "-B2", "@SUM(C3)", 'd,"e"', MARKUP + STEERING]
    results = simulate(titled_game(*titles), 60)
    assert (MARKUP in (text := report([results], [])), CONTROL.search(text)) == (True, None)
    rows = csv.DictReader(io.StringIO(as_csv([results])))
    names = {row["name"] for row in rows if row["kind"] == "card"}
    assert names >= {"'=1+1", "'+A1", "'-B2", "'@SUM(C3)", 'd,"e"'}
    assert (len(names), CONTROL.search("".join(names))) == (6, None)


def test_text_stays_text_on_the_table(drive):
    """Panda3D's own text would take \\x01 for the start of markup, and hide the word after it."""
    marked, plain, without = (
        drive(titled_game(text), size=(240, 160)).pixels()
        for text in ("a\x01word\x01b\x02", "awordb", "ab")
    )
    assert ((marked == plain).all(), (marked == without).all()) == (True, False)


def test_braces_in_a_deck_list_reach_no_attribute(tmp_path):
    @dataclass(frozen=True)
    class Strength:
        value: int

    (path := tmp_path / "a.csv").write_text("title,strength,text\nGuard,3,{Strength.__init__}")
    with pytest.raises(cx.CardecsError, match="__init__"):
        load_deck(path, components=[Strength])
