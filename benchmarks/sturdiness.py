"""The long runs of the checks in tests/sturdy/: kills, a full disk, and fuzzing.

    python benchmarks/sturdiness.py kill [TIMES]
    python benchmarks/sturdiness.py fuzz [SECONDS_A_READER] [SEED] [READER]
    mkdir tiny && unshare -rm sh -c \\
        'mount -t tmpfs -o size=2m none tiny && python benchmarks/sturdiness.py fill tiny'
"""

import contextlib
import functools
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))

from sturdy import fuzzing, stores
from sturdy.readers import READERS, STORED

_LARGEST_DISK = 16 << 20
_COMMANDS = {
    "out.jsonl": ["replay", str(STORED / "hand.phh"), "--write"],
    "out.png": ["sheet", "--cards", str(STORED / "deck-list.csv")],
    "out.csv": ["simulate", "holdem", "--games", "2", "-o", "hands=1", "--jobs", "1", "--csv"],
    "shot.png": ["play", "klondike", "--size", "160x120", "--screenshot"],
}


def kill(scratch: Path, times: str = "200") -> Iterator[str]:
    yield "| Store | Kills | Left a draft | Opened old or new |"
    yield "|---|---|---|---|"
    for name, kind in stores.STORES.items():
        os.environ["CARDECS_HOME"] = str(scratch / name)
        left = sum(stores.kill_while_writing(kind, random.Random(n)) for n in range(int(times)))
        yield f"| {name} | {times} | {left} | all |"


def fill(scratch: Path, folder: str) -> Iterator[str]:
    disk = Path(folder).resolve()
    if not disk.is_mount() or shutil.disk_usage(disk).total > _LARGEST_DISK:
        raise SystemExit(f"{disk} is not a tiny disk of its own. Mount one of at most 16 MB.")
    for name, kind in stores.STORES.items():
        os.environ["CARDECS_HOME"] = str(disk / name)
        stores.write_to_a_full_disk(kind, functools.partial(_full, disk))
        yield f"{name}: the old state opened, and saving went on once there was room"
    for name, words in _COMMANDS.items():
        (out := disk / name).write_text("old")
        with _full(disk):
            done = _cardecs(*words, str(out))
        assert (done.returncode, out.read_text()) == (2, "old"), done
        yield f"{words[0]}: {done.stderr.splitlines()[-1]}"
    with _full(disk):
        made = _cardecs("new", str(disk / "golf"))
        played = _cardecs("play", "klondike", "--text", "--seed", "1", typed="1\n1\n1\n")
    assert (made.returncode, list(disk.glob("*golf*"))) == (2, []), made
    assert (played.returncode, played.stderr.count("No space left")) == (0, 1), played
    assert not list(disk.rglob("*.tmp"))
    yield f"new: {made.stderr}play: {played.stderr}"


def fuzz(scratch: Path, seconds: str = "10", seed: str = "0", only: str = "") -> Iterator[str]:
    os.environ["CARDECS_HOME"] = str(scratch / "home")
    yield "| Reader | Files | Read | Refused | Faults |"
    yield "|---|---|---|---|---|"
    places: set[object] = set()
    for name, reader in READERS.items():
        chance, counts = random.Random(seed), Counter[bool | None]()
        end = time.process_time() + float(seconds)
        while name.startswith(only) and time.process_time() < end:
            sample = chance.choice(reader.samples)
            data = fuzzing.mutated(sample.read_bytes(), chance)
            try:
                counts[fuzzing.is_read(reader, scratch / sample.name, data)] += 1
            except Exception as error:
                counts[None] += 1
                frames = traceback.extract_tb(error.__traceback__)
                ours = [f for f in frames if "/cardecs/" in f.filename] or frames
                if (place := f"{ours[-1].filename}:{ours[-1].lineno}") not in places:
                    places.add(place)
                    kept = Path(tempfile.mkdtemp(prefix="cardecs-fault-")) / sample.name
                    kept.write_bytes(data)
                    print(f"{kept}: {place}: {error!r:.300}", file=sys.stderr)
        if counts:
            figures = counts.total(), counts[True], counts[False], counts[None]
            yield f"| {name} | {' | '.join(f'{figure:,}' for figure in figures)} |"
    if places:
        raise SystemExit(1)


@contextlib.contextmanager
def _full(disk: Path) -> Iterator[None]:
    (filler := disk / "filler").write_bytes(bytes(shutil.disk_usage(disk).free))
    try:
        yield
    finally:
        filler.unlink()


def _cardecs(*words: str, typed: str = "") -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "cardecs", *words]
    return subprocess.run(command, input=typed, capture_output=True, text=True)


if __name__ == "__main__":
    runs = {run.__name__: run for run in (kill, fill, fuzz)}
    if len(sys.argv) < 2 or sys.argv[1] not in runs:
        raise SystemExit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        for line in runs[sys.argv[1]](Path(scratch), *sys.argv[2:]):
            print(line, flush=True)
