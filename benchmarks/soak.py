"""Random input through each game, and memory over many new games.

    python -m benchmarks.soak [GAME ...] [--events 100000] [--deals 1000] [--seed 0] [--jobs 2]

It exits 1 if anything raises, if a settled picture disagrees with the rules, or if anything grows.
The same arguments give the same run.
"""

import argparse
import contextlib
import gc
import itertools
import mmap
import os
import random
import sys
import tempfile
import time
import traceback
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import esper
from panda3d.core import GeomCacheManager, RenderState, TransformState

from benchmarks.monkey import Monkey
from cardecs.ai import bots
from cardecs.authoring.catalogue import built_in_names, installed_game
from cardecs.cards.card import Card
from cardecs.components.chips import Chips
from cardecs.components.structure import Contents, Handle
from cardecs.protocol.views import Status
from cardecs.rules.declaration import declaration_of
from cardecs.rules.engine import history_of
from cardecs.stage.inputs import FocusLost, Resized
from cardecs.stage.state import (
    FACE_DOWN,
    FACE_UP,
    ROOT,
    Countdown,
    Held,
    Parading,
    Pose,
    Rest,
    Spread,
)
from cardecs.testing import Driver

SIZE = (400, 300)
_EVENTS_TO_A_LOOK = 100
_LOOKS_TO_A_DRAWING = 10
_EVENTS_TO_A_SITTING = 5000
_FRAME_SECONDS = (1 / 240, 1 / 60, 1 / 60, 1 / 30, 0.1, 0.5)
_LONGEST_SETTLING = 600
_SKIPS_A_COUNTDOWN = 0.5
_ALLOWED_GROWTH = 1.1


class Soaked(NamedTuple):
    actions: int
    during_motion: int
    looks: int


@contextlib.contextmanager
def seated(name: str, seed: int | str) -> Iterator[Driver]:
    """With every secret deal drawn from the seed, and bots and hints that take no time to think."""
    secrets = mock.Mock(randbits=random.Random(seed).getrandbits)
    with contextlib.ExitStack() as stack:
        stack.enter_context(mock.patch("cardecs.cards.chance.secrets", secrets))
        stack.enter_context(
            mock.patch.object(declaration_of(installed_game(name)), "computer", "random")
        )
        stack.enter_context(
            mock.patch("cardecs.ai.hints.advisor.adviser_of", return_value=bots.random)
        )
        driver = Driver(name, seed=secrets.randbits(32), size=SIZE, settled=False)
        yield stack.enter_context(driver)


def soak(name: str, events: int, seed: int = 0) -> Soaked:
    """In several runs, since the input may change settings or leave by a menu."""
    parts = [
        _sit(name, min(_EVENTS_TO_A_SITTING, events - done), seed + done // _EVENTS_TO_A_SITTING)
        for done in range(0, events, _EVENTS_TO_A_SITTING)
    ]
    return Soaked(*map(sum, zip(Soaked(0, 0, 0), *parts, strict=True)))


def _sit(name: str, events: int, seed: int) -> Soaked:
    luck, actions, during_motion, looks = random.Random(seed), 0, 0, 0
    with seated(name, seed) as driver:
        stage, runner = driver._stage, driver._runner
        monkey, count = iter(Monkey(driver, luck)), 0
        while count < events:
            # As in a window, several events may share a frame.
            burst = list(itertools.islice(monkey, min(luck.randint(1, 5), events - count)))
            count += len(burst)
            try:
                during_motion += len(burst) * stage.is_moving
                for event in burst:
                    if isinstance(event, Resized):
                        driver._display.resize((event.width, event.height))
                # The input opens dialogs so often that a race would be little but countdowns.
                if luck.random() < _SKIPS_A_COUNTDOWN and stage.has(ROOT, Countdown):
                    runner.match.clocks.skip_countdown()
                table, done = driver.table, len(history_of(driver.table).done)
                runner.step(burst, luck.choice(_FRAME_SECONDS))
                actions += max(0, len(history_of(table).done) - done)
                if count // _EVENTS_TO_A_LOOK > looks:
                    _settle(driver)
                    faults = list(disagreements(driver))
                    assert not faults, " ".join(faults[:3])
                    if (looks := looks + 1) % _LOOKS_TO_A_DRAWING == 0:
                        driver._display.draw()
            except Exception as error:
                again = f"python -m benchmarks.soak {name} --seed {seed} --events {events}"
                error.add_note(f"By event {count}: {burst}. To see it again: {again} --deals 0")
                raise
    return Soaked(actions, during_motion, looks)


def _settle(driver: Driver) -> None:
    """Let go, and wait for a frame at rest. Nothing is hurried: a stuck motion must show."""
    stage = driver._stage
    driver._runner.step([FocusLost()])
    for frame in range(_LONGEST_SETTLING):
        if not (stage.is_moving or stage.has_news or driver._runner.channel.has_news):
            return
        if frame == _LONGEST_SETTLING // 4 and stage.prompt.is_racing:
            # Racers never rest, but they stop for a dialog.
            driver.keys("f1")
        driver._runner.step(seconds=0.2)
    raise AssertionError("The table is still moving after two minutes.")


def disagreements(driver: Driver) -> Iterator[str]:
    """Between the rules and the nodes that would be drawn, on a table at rest."""
    stage, channel, table = driver._stage, driver._runner.channel, driver.table
    status = stage.need(ROOT, Status)
    if (status.scores, status.over, status.turn) != (tuple(table.scores), table.over, table.turn):
        yield f"The status shown is {status}."
    if list(stage.piles) != [pile.name for pile in table.view().piles]:
        yield f"The piles shown are {list(stage.piles)}."
        return
    count = sum(map(len, table.piles()))
    if len(stage.renderer.cards) != count:
        yield f"{len(stage.renderer.cards)} cards are drawn, and the rules have {count}."
    onlookers = channel.seats if channel.is_curtained else channel.eyes
    printed: dict[int, str] = {}
    for pile in table.piles():
        entity = stage.piles[pile.name]
        shown = stage.need(entity, Contents).cards
        if [stage.need(card, Handle).number for card in shown] != list(
            map(channel.offers.handle_of, pile)
        ):
            yield f"{pile!r} shows other cards than it holds."
            continue
        if stage.get(entity, Chips) != pile.get(Chips):
            yield f"{pile!r} shows other chips than it holds."
        bounds = stage.need(entity, Spread).bounds.grown(0.5)
        for card, held in zip(shown, pile, strict=True):
            is_seen = (all if channel.is_curtained else any)(map(held.is_seen_by, onlookers))
            node, pose = stage.renderer.cards[card], stage.need(card, Pose)
            rest, where = stage.need(card, Rest), f"{held!r} in {pile.name!r}"
            face = node.front.get_texture()
            if stage.get(card, Card) != (held.card if is_seen else None):
                yield f"{where} shows as {stage.get(card, Card)}."
            elif is_seen and printed.setdefault(face.this, held.code) != held.code:
                yield f"{where} wears the face of {printed[face.this]}."
            elif is_seen and face == node.back.get_texture():
                yield f"{where} has no face."
            if stage.has(card, Parading):
                continue
            x, y, _ = node.root.get_pos()
            if pose.roll % 360 != (FACE_UP if is_seen else FACE_DOWN):
                yield f"{where} is rolled by {pose.roll}."
            if stage.has(card, Held) or max(abs(x - rest.x), abs(y - rest.y)) > 0.01:
                yield f"{where} is drawn at ({x:.2f}, {y:.2f}), away from {rest}."
            elif not bounds.contains(x, y):
                yield f"{where} lies outside its pile."


def footprints(name: str, deals: int, seed: int = 0, samples: int = 20) -> list[dict[str, float]]:
    """What the process holds, from time to time, as it plays the start of many new games."""
    luck, taken = random.Random(seed), []
    with seated(name, seed) as driver:
        stage, match = driver._stage, driver._runner.match
        for deal in range(1, deals + 1):
            match.new_deal()
            driver.step()
            for _ in range(4):
                stage.fast_forward()
                if legal := driver.table.legal_actions(stage.seat):
                    match.do(luck.choice(legal), stage.seat)
                driver.step()
            if deal % max(1, deals // samples) == 0:
                # The same deal each time, so that only what is left over from others can differ.
                match.change_table(driver.table.game.start(seed=seed))
                driver._runner.step(seconds=60)
                stage.fast_forward()
                driver.step()
                driver._display.draw()
                taken.append(_footprint(driver))
    return taken


def _footprint(driver: Driver) -> dict[str, float]:
    gc.collect()
    # Panda3D's own caches are bounded, but take thousands of frames to fill.
    GeomCacheManager.get_global_ptr().flush()
    while TransformState.garbage_collect() + RenderState.garbage_collect():
        pass
    driver._display.draw()
    graph = driver._display.graph
    prepared = driver._display.output.get_gsg().get_prepared_objects()
    with driver._stage:
        entities = sum(1 for _ in esper.get_entities())
    statm = Path("/proc/self/statm")
    pages = int(statm.read_text().split()[1]) if statm.exists() else 0
    return {
        "MB": pages and pages * mmap.PAGESIZE / 2**20,
        "objects": len(gc.get_objects()),
        "entities": entities,
        "nodes": sum(root.count_num_descendants() for root in (graph.table, graph.overlay)),
        "textures": prepared.get_num_prepared_textures(),
    }


def growth(taken: list[dict[str, float]]) -> dict[str, tuple[float, float]]:
    """Each measure's peak in the first half, in which the caches fill, and then in the second."""
    halves = taken[: len(taken) // 2], taken[len(taken) // 2 :]
    return {
        measure: (max(s[measure] for s in halves[0]), max(s[measure] for s in halves[1]))
        for measure in (taken[0] if len(taken) > 1 else ())
    }


def grown(taken: list[dict[str, float]]) -> list[str]:
    return [name for name, (old, new) in growth(taken).items() if new > old * _ALLOWED_GROWTH]


def _report(name: str, events: int, deals: int, seed: int) -> tuple[bool, str]:
    began, lines = time.process_time(), []
    with tempfile.TemporaryDirectory() as home:
        os.environ["CARDECS_HOME"] = home
        try:
            # First, while the process holds nothing else.
            taken = footprints(name, deals, seed) if deals else []
            if figures := [f"{k} {a:,.0f} to {b:,.0f}" for k, (a, b) in growth(taken).items()]:
                verdict = f"GROWS in {', '.join(grown(taken))}" if grown(taken) else "flat"
                lines.append(f"{name}: {deals:,} deals, {verdict}: {', '.join(figures)}")
            if events:
                soaked = soak(name, events, seed)
                lines.append(
                    f"{name}: {events:,} events, {soaked.during_motion:,} during motion, "
                    f"{soaked.actions:,} actions, {soaked.looks:,} settled pictures agree"
                )
        except Exception:
            return False, "\n".join([*lines, f"{name}: FAILED", traceback.format_exc()])
    lines.append(f"{name}: {time.process_time() - began:.0f} s of processor time")
    return not grown(taken), "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="*", metavar="GAME", default=built_in_names())
    for flag, default in {"events": 100_000, "deals": 1000, "seed": 0, "jobs": 1}.items():
        parser.add_argument(f"--{flag}", type=int, default=default)
    given = parser.parse_args()
    if strays := set(given.games) - set(built_in_names()):
        parser.error(f"there is no game {min(strays)!r}. Choose from {list(built_in_names())}.")
    is_sound = True
    with ProcessPoolExecutor(given.jobs, get_context("spawn"), max_tasks_per_child=1) as pool:
        settings = given.events, given.deals, given.seed
        for result in [pool.submit(_report, name, *settings) for name in given.games]:
            passed, text = result.result()
            is_sound &= passed
            print(text, flush=True)
    sys.exit(not is_sound)


if __name__ == "__main__":
    main()
