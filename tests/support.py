"""Helpers that several test modules share."""

import json
import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT.parent / "shared" / "data"
UNIT = 70
"""The engine vectors' board units in one table unit."""


def outside_data(name):
    """The path of a file of outside data with known answers. Skips where there is none."""
    if not (DATA / name).exists():
        pytest.skip(f"the outside data {name} is not beside this checkout")
    return DATA / name


def vectors(section):
    return json.loads(outside_data("engine-vectors.json").read_text(encoding="utf-8"))[section]


def lacking(reason):
    """Skip a test that this machine cannot run. In CI that is a failure."""
    if os.environ.get("CI"):
        pytest.fail(f"CI must be able to run this test, but {reason}")
    pytest.skip(reason)
