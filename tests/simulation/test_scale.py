import json
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from dataclasses import replace
from pathlib import Path

import pytest

import cardecs as cx
from cardecs.simulation import simulate
from cardecs.simulation.batches import totals
from cardecs.simulation.running import hired
from cardecs.simulation.trial import Recipe, Trial

DUEL = Path(__file__).with_name("duel.py")


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a process group to send Ctrl-C to")
def test_jobs_give_the_same_figures_and_ctrl_c_prints_what_they_have_done(tmp_path):
    """The first setting of the sweep is played out, and the bot stalls in the second."""
    (tmp_path / "slow.py").write_text(
        "import pathlib, time\n"
        "def bot(decision):\n"
        "    if decision.options.prize == 2:\n"
        "        pathlib.Path(__file__).with_name('stalled').touch()\n"
        "        time.sleep(600)\n"
        "    return decision.actions[decision.chance.below(3)]\n"
    )
    bot = f"{tmp_path / 'slow.py'}:bot"
    arguments = ["-n", "40", "--seed", "5", "--jobs", "2", "-o", "prize=0.1,2", "--json", "--bot"]
    with subprocess.Popen(
        [sys.executable, "-m", "cardecs", "simulate", DUEL, *arguments, bot],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        wait_for(lambda: (tmp_path / "stalled").exists() or process.poll() is not None)
        time.sleep(0.3)
        os.killpg(process.pid, signal.SIGINT)
        # The pipes stay open for as long as any worker lives.
        out, err = process.communicate(timeout=60)
    assert (process.returncode, err) == (130, "Stopped after 40 of 80 games.\n")
    alone = json.loads(json.dumps(simulate(DUEL, 40, seed=5, bots=bot).as_dict()))
    assert {**json.loads(out), "seconds": 0} == {**alone, "seconds": 0}


@pytest.fixture
def distributed():
    return pytest.importorskip("distributed")


def write_project(folder, bonus):
    """A game that needs a package beside it and a data file, with a bot in another folder."""
    (folder / "game" / "duel_parts").mkdir(parents=True, exist_ok=True)
    (folder / "bots").mkdir(exist_ok=True)
    files = {
        "game/main.py": (
            "from pathlib import Path\n"
            "from duel_parts.rules import game\n"
            "PRIZE = float((Path(__file__).parent / 'prize.txt').read_text())\n"
            "@game.result\n"
            "def result(table):\n"
            "    from duel_parts import BONUS\n"
            "    assert table.winners != [1] or table.seed % 5\n"
            "    return [PRIZE * (seat in table.winners) + BONUS for seat in range(2)]\n"
        ),
        "game/prize.txt": "0.3",
        "game/duel_parts/__init__.py": "from .bonus import BONUS\n",
        "game/duel_parts/bonus.py": f"BONUS = {bonus}\n",
        "game/duel_parts/rules.py": DUEL.read_text(),
        "bots/mine.py": "from duel_picking import bot\n",
        "bots/duel_picking.py": "def bot(decision):\n    return decision.actions[1]\n",
    }
    for name, text in files.items():
        (folder / name).write_text(text)
    return str(folder / "game" / "main.py"), ("random", f"{folder / 'bots' / 'mine.py'}:bot")


def test_a_cluster_is_sent_the_files_and_survives_a_dead_worker(distributed, tmp_path, monkeypatch):
    cluster = distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
        local_directory=tmp_path / "dask",
        silence_logs=100,
        env={"TMPDIR": str(tmp_path)},
    )
    monkeypatch.setattr(sys, "path", list(sys.path))
    game, bots = write_project(tmp_path / "project", bonus=1)
    trial = Trial(Recipe(game, {}, bots, 7, None))
    alone = trial.results(trial.play(range(60)))
    assert "main.py, line 7" in alone.failures[0].message

    import cardecs.simulation.cluster as module

    def pack_and_hide(*arguments, **settings):
        packed = pack(*arguments, **settings)
        (tmp_path / "project").rename(tmp_path / f"hidden-{time.monotonic_ns()}")
        return packed

    pack = module.pack
    monkeypatch.setattr(module, "pack", pack_and_hide)
    with cluster:
        victim = cluster.workers[0]
        victim.auto_restart = False
        with hired(1, cluster.scheduler_address, []) as crew:
            running = totals(crew, trial, 60)
            assert next(running).games < 60
            victim.process.process._process.kill()
            *_, total = running
        assert replace(trial.results(total), seconds=0) == replace(alone, seconds=0)

        # The worker that is left has the old modules loaded.
        write_project(tmp_path / "project", bonus=50)
        again = simulate(game, 3, bots=bots, seed=7, scheduler=cluster.scheduler_address)
        assert again.seats[0].mean_score >= 50


def test_a_scheduler_that_does_not_answer_is_named(distributed, monkeypatch):
    monkeypatch.setattr("cardecs.simulation.cluster._SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
    with pytest.raises(cx.InputError, match=f"No Dask scheduler answered at '{address}'"):
        simulate(DUEL, scheduler=address)


def test_what_cannot_be_sent_to_a_job_is_refused_with_the_mend():
    lock = threading.Lock()
    with pytest.raises(cx.InputError, match="Put it in a file"):
        simulate(DUEL, 4, bots=lambda decision: lock, jobs=2)
