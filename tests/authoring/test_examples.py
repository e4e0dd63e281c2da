"""The examples' own tests, run as their readers would run them."""

import os
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image
from support import ROOT, lacking

EXAMPLES = ROOT / "examples"


@pytest.mark.usefixtures("opengl")
def test_the_examples_own_tests_pass():
    folders = [EXAMPLES / name for name in ("crazy_eights", "saltmarket", "bouquet")]
    bare = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONPATH": str(ROOT)}
    plugins = ["-p", "cardecs.testing.plugin", "-p", "no:cacheprovider", "-c", os.devnull]
    command = [sys.executable, "-m", "pytest", "-q", *plugins, *folders]
    done = subprocess.run(command, capture_output=True, text=True, env={**os.environ, **bare})
    assert done.returncode == 0, done.stdout


def test_the_deck_builder_is_at_most_a_hundred_lines():
    lines = (EXAMPLES / "saltmarket" / "saltmarket.py").read_text("utf-8").splitlines()
    assert sum(bool(line.strip()) for line in lines) <= 100


def test_their_art_is_that_of_the_emblems(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    try:
        from tools.emblems import example_pictures
    except OSError:
        lacking("libcairo is not installed")
    drawn = example_pictures()
    assert set(drawn) == set(EXAMPLES.glob("*/art/*.png"))
    for path, picture in drawn.items():
        difference = np.abs(np.asarray(Image.open(path), int) - np.asarray(picture))
        assert np.percentile(difference, 99) < 40, f"{path} is stale: python -m tools.emblems"
