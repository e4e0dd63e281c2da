import contextlib
import functools
import os
import subprocess
import sys

import pytest
from hosting import Bench, Remote, Server

from cardecs.server.database import SQLite


@pytest.fixture
def database(tmp_path):
    with contextlib.closing(SQLite(tmp_path / "tables.sqlite")) as opened:
        yield opened


@pytest.fixture
def bench(database):
    return functools.partial(Bench, database)


@pytest.fixture
def closing():
    with contextlib.ExitStack() as stack:
        yield stack


@pytest.fixture
def serve(tmp_path, closing):
    def start(*arguments, **environment):
        closing.callback((server := Server(tmp_path, *arguments, **environment)).kill)
        return server

    return start


@pytest.fixture
def remote(closing):
    def join(link, name, **settings):
        closing.callback((guest := Remote(link, name, **settings)).connection.close)
        guest.until(lambda: guest.client.is_open)
        return guest

    return join


@pytest.fixture
def spawn(tmp_path, closing):
    """Runs `cardecs join` for a guest, who has a folder of their own."""

    def join(guest, *arguments, **environment):
        process = subprocess.Popen(
            [sys.executable, "-m", "cardecs", "join", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            env={**os.environ, "CARDECS_HOME": str(tmp_path / guest), **environment},
        )
        closing.enter_context(process)
        closing.callback(process.kill)
        return process

    return join
