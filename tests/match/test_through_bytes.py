"""A stage shows the same whether its messages are handed over or read from bytes."""

import itertools
import random
import types

import pytest
from support import ROOT
from wires import Wire

from cardecs.app.gallery import gallery_names
from cardecs.authoring.catalogue import built_in_names
from cardecs.cards import chance
from cardecs.match.match import Match

EVENTS, EVENTS_TO_A_PICTURE = 120, 8


@pytest.fixture
def pictures(drive, monkeypatch, tmp_path):
    """Those of one run of random play, and the Driver that made it."""
    monkeypatch.syspath_prepend(ROOT)
    # One scene has a button that saves a theme.
    monkeypatch.chdir(tmp_path)
    from benchmarks.monkey import Monkey

    def play(name):
        seeds = types.SimpleNamespace(randbits=random.Random(1).getrandbits)
        monkeypatch.setattr(chance, "secrets", seeds)
        driver = drive(name, seed=5, size=(400, 300))
        taken = [driver.pixels()]
        for count, event in enumerate(itertools.islice(Monkey(driver, random.Random(2)), EVENTS)):
            if type(event).__name__ != "Resized":
                driver._runner.step([event], seconds=0.2)
            if count % EVENTS_TO_A_PICTURE == 0:
                taken.append(driver.pixels())
        return taken, driver

    return play


@pytest.mark.parametrize("name", dict.fromkeys([*built_in_names(), *gallery_names()]))
def test_random_play_draws_the_same_pixels(name, pictures, monkeypatch, tmp_path):
    direct, first = pictures(name)
    join, wires = Match.join, []

    def join_by_wire(match):
        wires.append(Wire(join(match), tmp_path))
        return wires[-1]

    monkeypatch.setattr(Match, "join", join_by_wire)
    wired, second = pictures(name)
    assert second.table.position() == first.table.position()
    assert [(a == b).all() for a, b in zip(direct, wired, strict=True)] == [True] * len(direct)
    assert {"Opening", "Update", "Prompt", "Answer"} <= wires[0].kinds.keys()
    assert len({picture.tobytes() for picture in wired}) > 1
