import os
import subprocess
import sys

import pytest
from support import ROOT

from cardecs.authoring.catalogue import find_game

KINDS = "tricks", "rummy", "deck-builder"


def test_the_new_games_pass_their_own_tests_whatever_their_names(command, folder):
    for name in ("snap", "my-game", "500", "Bataille_corse.py", "more/réussite"):
        assert command("new", name)[0] == 0
    for kind in KINDS:
        assert command("new", f"my-{kind}", "--kind", kind)[0] == 0
    assert find_game("Bataille_corse.py").name == "bataille-corse"
    assert (folder / "more" / "test_réussite.py").exists()

    bare = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONPATH": str(ROOT)}
    pytest_run = [sys.executable, "-m", "pytest", "-q", "-p", "cardecs.testing.plugin"]
    result = subprocess.run(pytest_run, capture_output=True, text=True, env={**os.environ, **bare})
    assert "29 passed" in result.stdout, result.stdout


@pytest.mark.usefixtures("opengl")
@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_passes_the_check(command, kind):
    command("new", "mine", "--kind", kind.title())
    brief = [] if kind == "deck-builder" else ["-o", "hands=1"]
    status, report, _ = command("check", "mine.py", "--games", 1, "--actions", 30, *brief)
    assert status == 0, report


def test_an_unknown_kind_is_refused_with_the_kinds_that_there_are(command, folder):
    status, _, errors = command("new", "mine", "--kind", "poker")
    assert (status, "deck-builder" in errors, list(folder.iterdir())) == (2, True, [])


@pytest.mark.parametrize("existing", ["snap.py", "test_snap.py"])
def test_nothing_is_written_if_either_file_is_there(command, folder, existing):
    (folder / existing).write_text("mine")
    status, _, errors = command("new", "snap")
    assert (status, f"{existing} already exists" in errors) == (2, True)
    assert [(file.name, file.read_text()) for file in folder.iterdir()] == [(existing, "mine")]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("crazy eights", "such as crazy_eights"),
        ("", "cannot name"),
        ("..", "cannot name"),
        ('a"b', "such as a_b"),
        ("v1.2", "such as v1_2"),
        ("x" * 300, "too long"),
        ("class", "keyword"),
        ("random", "Python module"),
        ("numpy", "Python module"),
        ("cardecs", "Python module"),
        ("Klondike", "already has"),
        ("blackjack_training", "already has"),
        ("test_snap", "pytest"),
        ("nul", "Windows"),
    ],
    ids=lambda value: value[:14],
)
def test_a_name_that_would_go_wrong_is_refused(command, folder, name, words):
    status, _, errors = command("new", name)
    assert (status, list(folder.iterdir())) == (2, [])
    assert words in errors


def test_a_place_that_cannot_be_written_is_named(command, folder):
    (folder / "notes").write_text("")
    status, _, errors = command("new", "notes/snap")
    assert (status, "Cannot write" in errors) == (2, True)
