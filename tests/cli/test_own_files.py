"""Naming a game that lies in a file, and its save."""

import io
import sys

import pytest
from support import ROOT

from cardecs.cli import main


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """The command line, in a folder that holds Klondike as mine.py, under the name Patience."""
    klondike = (ROOT / "cardecs" / "games" / "klondike.py").read_text(encoding="utf-8")
    (tmp_path / "mine.py").write_text(klondike.replace('"klondike"', '"Patience"'), "utf-8")
    monkeypatch.chdir(tmp_path)

    def run_command(line, typed=b""):
        monkeypatch.setattr(sys, "argv", ["cardecs", *line.split()])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed)))
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code or 0, "".join(capsys.readouterr())

    return run_command


@pytest.mark.parametrize(
    "named", ["mine.py", "patience --game mine.py", "mine --game mine.py", "mine.py --game mine.py"]
)
def test_a_games_file_or_name_stands_for_its_save(run, named):
    status, said = run(f"replay {named}")
    assert status == 2
    assert "Play one: cardecs play mine.py" in said

    run("play mine.py --text --seed 1", b"draw\n")
    assert run(f"replay {named}") == (0, "Patience: 1 action, not over, score 0\n")


@pytest.mark.parametrize("command", ["play", "simulate", "check", "replay"])
def test_a_file_named_without_its_suffix_is_suggested(run, command):
    status, said = run(f"{command} mine")
    assert status == 2
    assert "mine.py" in said
