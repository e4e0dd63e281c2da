import json

import numpy as np
import pytest
from PIL import Image
from support import ROOT, cardecs, outside_data

DEAL = {"format": 1, "game": "klondike", "options": {"draw": 3}, "seed": 42}
ACE_HOME = {"do": "move", "card": "AD", "to": "foundation"}


def records(tmp_path, *action_lists):
    path = tmp_path / "games.jsonl"
    path.write_text("\n".join(json.dumps({**DEAL, "actions": actions}) for actions in action_lists))
    return path


def white_share(path):
    picture = Image.open(path)
    assert picture.mode == "RGB"
    pixels = np.array(picture).astype(int)
    assert np.sum((pixels[..., 0] > 150) & (pixels[..., 1] < 70)) > 100, "no red pips"
    return np.mean(pixels.min(axis=2) > 225)


def test_replay_reports_every_outside_win():
    result = cardecs("replay", outside_data("klondike-wins.jsonl"), "--json")
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert (result.returncode, result.stderr) == (0, "")
    assert [(line["over"], line["winners"]) for line in lines] == [(True, [0])] * 10


def test_a_refused_action_ends_only_its_own_game_with_status_1(tmp_path):
    result = cardecs(
        "replay", records(tmp_path, [ACE_HOME, ACE_HOME, {"do": "draw"}], [ACE_HOME]), "--json"
    )
    first, second = map(json.loads, result.stdout.splitlines())
    assert (result.returncode, first.pop("refused")["index"]) == (1, 1)
    assert (
        first
        == second
        == {"game": "klondike", "actions": 1, "over": False, "winners": [], "scores": [15]}
    )


def test_bad_input_in_one_record_is_named_by_line_with_status_2(tmp_path):
    result = cardecs("replay", records(tmp_path, [], [{**ACE_HOME, "to": "fundation"}], []))
    assert (result.returncode, len(result.stdout.splitlines())) == (2, 2)
    assert (
        "line 2: Action 0: There is no pile 'fundation'. Did you mean 'foundation'?"
        in result.stderr
    )


def test_a_record_never_runs_a_file_that_it_names(tmp_path):
    (tmp_path / "mine.py").write_text("open('ran', 'w')")
    (tmp_path / "r.json").write_text(json.dumps({**DEAL, "game": "mine.py"}))
    result = cardecs("replay", "r.json", cwd=tmp_path)
    assert (result.returncode, (tmp_path / "ran").exists()) == (2, False)
    assert "--game" in result.stderr

    (tmp_path / "r.json").write_text(
        json.dumps({"game": "eights", "seed": 1, "actions": [{"do": "take"}]})
    )
    result = cardecs("replay", "r.json", "--game", ROOT / "tests" / "eights.py", cwd=tmp_path)
    assert result.stdout == "eights: 1 action, not over, score 0 and 0\n"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["play", "klondyke"], "Did you mean 'klondike'?"),
        (["play", "missing.py"], "There is no file missing.py"),
        (["play", "klondike", "-o", "draw"], "KEY=VALUE"),
        (["play", "klondike", "-o", "draw=2"], "1 or 3"),
        (["play", "klondike", "--size", "big"], "1280x720"),
        (["play", "klondike", "--theme", "antiqe", "--screenshot", "a.png"], "'antique'"),
        (["play", "klondike", "--screenshot", "a.txt"], ".png"),
        (["replay", "."], "is a folder"),
    ],
)
def test_bad_usage_gets_a_message_and_status_2(tmp_path, arguments, words):
    result = cardecs(*arguments, cwd=tmp_path)
    assert (result.returncode, result.stdout) == (2, "")
    assert words in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("    table.pile('a', cx.Home)", "line 5: Pile 'a' was given the class Home"),
        ("    1 / 0", "line 5: ZeroDivisionError"),
        ("    table.pile('a'", "line 5: '(' was never closed"),
    ],
)
def test_a_fault_in_a_game_file_is_given_by_its_line(tmp_path, body, words):
    source = (
        f"import cardecs as cx\ngame = cx.Game('mine')\n@game.setup\ndef deal(table):\n{body}\n"
    )
    (tmp_path / "mine.py").write_text(source, encoding="utf-8-sig")
    result = cardecs("play", "mine.py", cwd=tmp_path)
    assert (result.returncode, "Traceback" in result.stderr) == (2, False)
    assert f"mine.py, {words}" in result.stderr


@pytest.mark.usefixtures("opengl")
def test_any_python_file_is_drawn_quietly_and_touches_no_save(tmp_path, home):
    game = tmp_path / "my gâme.py"
    game.write_bytes((ROOT / "cardecs" / "games" / "klondike.py").read_bytes())
    result = cardecs(
        "play", game, "--seed", 42, "--size", "640x400", "--screenshot", tmp_path / "é.png"
    )
    assert (result.returncode, result.stderr, home.exists()) == (0, "", False)
    assert Image.open(tmp_path / "é.png").size == (640, 400)
    assert 0.03 < white_share(tmp_path / "é.png") < 0.2


@pytest.mark.usefixtures("opengl", "x11")
def test_with_no_display_the_demo_writes_a_picture_and_says_where_and_why(tmp_path):
    result = cardecs("klondike", "--seed", 42, module="cardecs.demo", cwd=tmp_path)
    (picture,) = tmp_path.glob("*.png")
    assert result.returncode == 0
    assert str(picture) in result.stdout
    assert "no display" in result.stderr
    assert white_share(picture) > 0.03


@pytest.mark.usefixtures("opengl")
def test_without_opengl_the_software_renderer_draws_the_table(tmp_path):
    arguments = "play", "klondike", "--seed", 42, "--screenshot", tmp_path / "a.png"
    assert cardecs(*arguments, CARDECS_RENDERER="software").stderr == ""
    assert 0.03 < white_share(tmp_path / "a.png") < 0.2


@pytest.mark.usefixtures("opengl")
def test_a_replay_is_watched_as_an_animation(tmp_path):
    out = tmp_path / "a.gif"
    result = cardecs(
        "replay", records(tmp_path, [ACE_HOME]), "--watch", "--size", "240x180", "--record", out
    )
    assert result.returncode == 0
    assert Image.open(out).n_frames > 20


def test_the_sheet_command_takes_a_theme_and_a_face(tmp_path):
    assert (
        cardecs("sheet", tmp_path / "a.png", "--theme", "matrix", "--face", "jumbo").returncode == 0
    )
    commonest = max(Image.open(tmp_path / "a.png").getcolors(1 << 24))[1]
    assert commonest == (0x06, 0x0B, 0x07)
