import csv
import io
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from cardecs.cli import main

DUEL = Path(__file__).with_name("duel.py")


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """The command line in this process: its status, its output and its errors."""

    def run_command(*arguments):
        monkeypatch.setattr(sys, "argv", ["cardecs", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return (stop.value.code, *capsys.readouterr())

    monkeypatch.chdir(tmp_path)
    return run_command


def test_json_has_what_scripts_rely_on(run):
    status, out, err = run("simulate", DUEL, "--games", 10, "--json", "--seed", 4)
    figures = json.loads(out)
    assert (status, err, figures["games"], figures["steps"]) == (0, "", 10, 20)
    assert figures["seconds"] > 0
    for seat in figures["seats"]:
        rate = seat["win_rate"]
        assert seat["mean_score"] == pytest.approx(0.1 * (2 * rate - 1))
        assert seat["stderr"] == pytest.approx(0.2 * (rate * (1 - rate) / 9) ** 0.5)


def test_comma_lists_sweep_their_product(run):
    sweep = "-o", "prize=1,2", "-o", r"mouse=Rat,Vole\, grey"
    _, out, _ = run("simulate", DUEL, "-n", 3, *sweep, "--json")
    options = [json.loads(line)["options"] for line in out.splitlines()]
    assert [(each["prize"], each["mouse"]) for each in options] == [
        (prize, mouse) for prize in (1, 2) for mouse in ("Rat", "Vole, grey")
    ]
    _, out, _ = run("simulate", DUEL, "-n", 3, *sweep, "--plot", "sweep.svg")
    assert "3 games a setting" in out
    assert "prize=2.0  mouse=Vole, grey" in Path("sweep.svg").read_text(encoding="utf-8")


def test_an_authors_text_stays_text_in_the_table_the_csv_and_the_picture(run):
    title = '=HYPERLINK("x")$\\bad{$ [red]\x1b[2J'
    outputs = "--csv", "out/figures.csv", "--plot", "figures.png"
    status, out, _ = run("simulate", DUEL, "-n", 20, "-o", f"mouse={title}", *outputs)
    shown = title.replace("\x1b", "\ufffd")
    assert status == 0
    assert f"\n{shown}  " in out
    assert "First seat: wins" in out
    rows = list(csv.DictReader(io.StringIO(Path("out/figures.csv").read_text("utf-8-sig"))))
    assert [row["kind"] for row in rows] == ["seat", "seat", "first", "card", "card", "card"]
    assert rows[-1]["name"] == rows[0]["mouse"] == f"'{shown}"
    assert float(rows[-1]["edge"]) < 0
    assert Image.open("figures.png").width == 1650


def test_a_game_that_raises_is_saved_and_replays_to_the_authors_line(run):
    line = DUEL.read_text().splitlines().index('        raise ValueError("two dragons")') + 1
    fault = f"duel.py, line {line}: ValueError: two dragons"
    status, out, err = run("simulate", DUEL, "-n", 80, "-o", "fragile=true", "--json")
    figures = json.loads(out)
    assert (status, figures["failed"] + figures["finished"], err.count(fault)) == (1, 80, 1)
    status, _, err = run(*shlex.split(err.splitlines()[-1])[1:])
    assert status != 0
    assert fault in err


def test_ctrl_c_prints_what_is_done(run):
    Path("tired.py").write_text(
        "import itertools\n"
        "calls = itertools.count()\n"
        "def bot(decision):\n"
        "    print('thinking')\n"
        "    if next(calls) == 40:\n"
        "        raise KeyboardInterrupt\n"
        "    return decision.actions[0]\n"
    )
    status, out, err = run("simulate", DUEL, "--bot", "tired.py:bot", "--json")
    figures = json.loads(out)
    assert (status, figures["steps"]) == (130, 2 * figures["games"])
    assert f"Stopped after {figures['games']} of 1,000 games." in err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--games 0", "Cannot play 0 games"),
        ("--jobs 0", "Cannot run 0 jobs"),
        ("--max-steps 0", "cannot be capped at 0"),
        ("--seed -1", "The seed -1 cannot be used"),
        ("--bot dragoon", "Did you mean 'dragon'?"),
        ("--bot random --bot random,random", "3 bots were named for 2 seats"),
        ("-o price=1,2", "Did you mean 'prize'?"),
        ("-o prize=1,x", "cannot be 'x'"),
        ("-o prize=100,000", "Write a large number without them"),
        (f"-o prize={','.join(map(str, range(501)))} -o fragile=yes,no", "1,002 settings"),
        ("--plot out.txt", "End it .png, .svg or .pdf"),
        ("--csv --json", "--csv takes the file to write"),
        ("--csv - --json", "would both print"),
        ("--csv .", "is a folder"),
        ("--scheduler=", "address is empty"),
        ("--scheduler= --jobs 2", "one or the other"),
    ],
    ids=lambda value: value[:24],
)
def test_bad_input_is_refused_before_any_game(run, arguments, message):
    status, out, err = run("simulate", DUEL, *arguments.split())
    assert (status, out) == (2, "")
    assert message in err


def test_a_scheduler_without_dask_names_the_extra(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    status, _, err = run("simulate", DUEL, "--scheduler=")
    assert status == 2
    assert "pip install 'cardecs[dask]'" in err


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (("--send", "words.txt"), "There is no cluster to send words.txt to."),
        (("--bot", "search-0"), "'search-0' would search no steps. Give 1 or more"),
    ],
)
def test_a_flag_that_could_do_nothing_is_refused(run, flags, complaint):
    status, out, err = run("simulate", DUEL, "-n", 1, *flags)
    assert (status, out) == (2, "")
    assert complaint in err


@pytest.mark.parametrize("seats", [2, 3])
def test_each_seats_interval_is_drawn_in_the_colour_of_its_dot(run, seats):
    options = "-o", f"seats={seats}", "-o", "hands=3"
    run("simulate", "holdem", "-n", 20, *options, "--plot", "figures.svg")
    groups = re.findall(
        r'<g id="LineCollection_\d+">(.*?)</g>', Path("figures.svg").read_text(), re.S
    )
    mean_scores = re.findall(r"stroke: (#\w+)", groups[1])
    assert len(set(mean_scores)) == seats


def test_a_bot_that_exits_is_a_failed_game(run):
    Path("quitter.py").write_text("import sys\ndef leave(decision):\n    sys.exit()")
    status, out, err = run("simulate", DUEL, "-n", 3, "--bot", "quitter.py:leave", "--json")
    assert (status, json.loads(out)["failed"]) == (1, 3)
    assert "quitter.py, line 3: SystemExit" in err


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="There is no /dev/full to print to.")
def test_the_files_are_written_though_the_table_cannot_be_printed(tmp_path):
    command = sys.executable, "-m", "cardecs", "simulate", DUEL, "-n", "3", "--csv", "out.csv"
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            command, cwd=tmp_path, stdout=full, stderr=subprocess.PIPE, text=True, check=False
        )
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "No space left" in done.stderr
    assert "win_rate" in (tmp_path / "out.csv").read_text("utf-8")
