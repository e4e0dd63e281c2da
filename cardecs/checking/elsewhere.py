"""A record replays the same in another process, which has its own hash seed, clock and `random`.

Run as a module, this is that process: it reads a request a line, and answers each with a line.
"""

import contextlib
import hashlib
import importlib
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from cardecs.authoring.catalogue import find_game
from cardecs.authoring.watchdog import EndlessRule, stopping_endless_rules
from cardecs.checking.faults import FaultError, crash
from cardecs.checking.runs import Moment, Run
from cardecs.checking.snapshots import Snapshot, difference, snapshot
from cardecs.errors import CardecsError, RefusedError
from cardecs.rules.declaration import declaration_of
from cardecs.rules.engine import engine_of
from cardecs.rules.game import Game
from cardecs.rules.record import read_action, read_record, record_of, start_of

IS_ELSEWHERE = "CARDECS_IS_REPLAYING"
_CLOCK_AHEAD = 400 * 86400 + 4321.5
_LONG_GAME = 300
_MEND = (
    "Take luck from table.shuffled and table.pick, not from `random`; read no clock; "
    "sort a set before you loop over it; and keep state in components."
)


class Address(NamedTuple):
    """Where another process finds a game: by `find_game`, or as an attribute of a module."""

    file: str
    module: str = ""
    attribute: str = ""


def address_of(game: Game) -> Address | None:
    """None for a game that exists only here, such as one made inside a test."""
    home = sys.modules.get(declaration_of(game).module)
    for module in [home, *list(sys.modules.values())]:
        held = getattr(module, "__dict__", {})
        names = [name for name, value in held.items() if value is game]
        if names and isinstance(file := held.get("__file__"), str) and Path(file).is_file():
            return Address(file, held["__name__"], names[0])
    return None


class Elsewhere:
    """Several processes, because a set of two has the same order in half of them."""

    def __init__(self, address: Address | None, count: int) -> None:
        self._processes = [
            _spawn(address, number) for number in range(count) if address is not None
        ]

    def close(self) -> None:
        for process in self._processes:
            process.kill()
            with contextlib.suppress(OSError):
                process.communicate()

    def examine(self, moment: Moment) -> None:
        run, record = moment.run, json.loads(record_of(moment.table).to_json())
        if len(record["actions"]) < len(run.steps):
            raise FaultError(f"Played again, it refuses {run.steps[moment.at]}. {_MEND}")
        request = {"record": record, "digests": list(_digests(run.states))}
        processes = self._processes[: 1 if len(run.steps) > _LONG_GAME else None]
        for process in processes:
            assert process.stdin is not None
            with contextlib.suppress(OSError):
                print(json.dumps(request), file=process.stdin, flush=True)
        answers = [_answer_of(process) for process in processes]
        for answer in answers or [_replay(run.deal.game, request)]:
            if answer:
                raise _fault(answer, run)


def _spawn(address: Address, number: int) -> subprocess.Popen[str]:
    ours = os.environ.get("PYTHONHASHSEED", "")
    hash_seed = (int(ours) if ours.isdigit() else 0) % 10**9 + number + 1
    paths = os.pathsep.join(str(Path(path).resolve()) for path in sys.path)
    settings = {"PYTHONHASHSEED": str(hash_seed), "PYTHONPATH": paths, IS_ELSEWHERE: "1"}
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "cardecs.checking.elsewhere", *address],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        encoding="utf-8",
        env=os.environ | settings,
    )


def _answer_of(process: subprocess.Popen[str]) -> dict[str, Any]:
    assert process.stdout is not None
    line = process.stdout.readline()
    return dict(json.loads(line)) if line else {"at": 0, "error": "The process ended."}


def _fault(answer: dict[str, Any], run: Run) -> FaultError:
    at = answer["at"]
    when = f"After {run.steps[at - 1]}" if at else "After the setup"
    if "error" in answer:
        fault = FaultError(f"Replayed, the record fails. {answer['error']}\n{_MEND}")
    else:
        theirs = {place: frozenset(held) for place, held in answer["state"].items()}
        place, here, there = difference(run.states[at], theirs) or (
            "the piles",
            "an order",
            "another",
        )
        blame = "The rules call Python's `random`. " * run.used_random
        fault = FaultError(f"{when}, {place} has {here}; replayed, {there}.\n{blame}{_MEND}")
    fault.at, fault.is_endless = at, answer.get("is_endless", False)
    return fault


def _digests(states: Iterable[Snapshot]) -> Iterator[str]:
    """Of what each state changes, which is far less than what it holds."""
    last: Snapshot = {}
    for state in states:
        changes = [(k, sorted(held)) for k, held in state.items() if last.get(k) != held]
        yield hashlib.sha256(ascii((len(state), changes)).encode()).hexdigest()[:16]
        last = state


def _replay(game: Game, request: dict[str, Any]) -> dict[str, Any]:
    """Where it first goes otherwise than the digests say, or nothing."""
    at, record = 0, read_record(request["record"])
    try:
        table = start_of(record, game)

        def states() -> Iterator[Snapshot]:
            yield snapshot(table)
            for written in record.actions:
                engine_of(table).do(*read_action(written, table))
                yield snapshot(table)

        for digest in _digests(states()):
            if digest != request["digests"][at]:
                return {"at": at, "state": {k: list(v) for k, v in snapshot(table).items()}}
            at += 1
    except RefusedError as error:
        return {"at": at, "error": f"Action {at - 1} is refused: {error}"}
    except (Exception, SystemExit, EndlessRule) as error:
        return {"at": at, "error": str(crash(error)), "is_endless": isinstance(error, EndlessRule)}
    return {}


def _load(address: Address) -> Game:
    if not address.module:
        return find_game(address.file)
    module: Any = None
    if address.module != "__main__":
        with contextlib.suppress(ImportError):
            module = importlib.import_module(address.module)
    if getattr(module, "__file__", None) != address.file:
        module = sys.modules["cardecs_checked"] = type(sys)("cardecs_checked")
        module.__file__ = address.file
        exec(compile(Path(address.file).read_bytes(), address.file, "exec"), vars(module))
    if not isinstance(game := getattr(module, address.attribute, None), Game):
        raise CardecsError(f"Imported afresh, {address.file} has no {address.attribute}.")
    return game


def _serve(address: Address) -> None:
    # A game may print.
    answers = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)
    now, now_ns = time.time, time.time_ns
    time.time = lambda: now() + _CLOCK_AHEAD
    time.time_ns = lambda: now_ns() + int(_CLOCK_AHEAD * 1e9)
    game = None
    for line in sys.stdin:
        try:
            game = game or _load(address)
            answer = _replay(game, json.loads(line))
        except (Exception, SystemExit) as error:
            answer = {"at": 0, "error": str(crash(error))}
        print(json.dumps(answer), file=answers, flush=True)


if __name__ == "__main__":
    with stopping_endless_rules():
        _serve(Address(*sys.argv[1:]))
