import sys

import pytest
from hypothesis import settings
from support import lacking

from cardecs import DisplayError

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep every test's saves and settings away from the user's own."""
    folder = tmp_path / "cardecs hôme"
    monkeypatch.setenv("CARDECS_HOME", str(folder))
    return folder


@pytest.fixture
def drive():
    """Opens Drivers, and closes them after the test."""
    from cardecs.testing import Driver

    drivers = []

    def open_driver(game="klondike", **settings):
        try:
            drivers.append(Driver(game, **settings))
        except DisplayError as error:
            lacking(f"nothing can be drawn here: {error}")
        if drivers[-1]._display.is_software:
            lacking("there is no OpenGL here, only the software renderer")
        return drivers[-1]

    yield open_driver
    for driver in drivers:
        driver.close()


@pytest.fixture
def opengl(drive):
    drive(size=(120, 120), position={})


@pytest.fixture
def x11():
    if sys.platform != "linux":
        pytest.skip("only on Linux can a test take the display away, or make one")
