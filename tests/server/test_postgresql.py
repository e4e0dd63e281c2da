"""Two servers that share their tables, on a real PostgreSQL."""

import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest
from support import lacking

from cardecs.protocol.requests import Say

psycopg = pytest.importorskip("psycopg")


@pytest.fixture
def postgresql():
    """The URL of a new database, on loopback."""
    installed = [shutil.which("initdb"), *Path("/usr/lib/postgresql").glob("*/bin/initdb")]
    if (initdb := next(filter(None, installed), None)) is None:
        lacking("PostgreSQL is not installed")
    # It refuses to run as root.
    user = {"user": "nobody"} if hasattr(os, "geteuid") and os.geteuid() == 0 else {}
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, **user)

        def run(program, *arguments):
            command = [Path(initdb).with_name(program), "-D", folder, *arguments]
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL, cwd=folder, **user)

        run("initdb", "--no-sync", "--auth=trust", "--username=cards", "--encoding=UTF8")
        settings = f"-h 127.0.0.1 -p {port} -k ''"
        run("pg_ctl", "start", "--wait", "-l", f"{folder}/log", "-o", settings)
        yield f"postgresql://cards@127.0.0.1:{port}/postgres"
        run("pg_ctl", "stop", "--mode=immediate")


def test_servers_share_a_table_and_one_takes_over_when_the_other_dies(postgresql, serve, remote):
    first, second = (serve("oh-hell", "blackjack", "--store", postgresql) for _ in range(2))
    link = first.table("oh-hell", 2, seats=3)
    other_link = link.replace(first.address, second.address)
    ann, bo = remote(link, "Ann"), remote(other_link, "Bo")
    ann.until(lambda: ann.legal)
    ann.does(ann.choice())
    bo.does(Say("100% sure? \\ ♠"))
    assert [server.http("/health")[1]["tables"] for server in (first, second)] == [1, 0]

    opening = bo.client.opening
    first.kill()
    bo.until(lambda: bo.client.opening is not opening)
    assert (bo.room.seat, bo.status.moves) == (1, 1)
    assert second.http("/health")[1]["tables"] == 1
    bo.does(bo.choice())

    # As when the database restarts: the claims are lost with the connection.
    opening = bo.client.opening
    with psycopg.connect(postgresql, autocommit=True) as admin:
        others = "pid <> pg_backend_pid() AND backend_type = 'client backend'"
        admin.execute(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {others}")
    bo.until(lambda: bo.client.opening is not opening)
    ann = remote(other_link, "Ann")
    ann.until(lambda: ann.legal)
    assert (ann.room.seat, ann.status.moves) == (0, 3)
    assert "100% sure? \\ ♠" in [news.text for news in ann.client.news]

    gambler = remote(second.table("blackjack"), "Ann")
    gambler.does(gambler.choice())
    gambler.does(gambler.choice("deal"))
    with psycopg.connect(postgresql) as admin:
        assert admin.execute("SELECT name FROM cardecs_kept").fetchall() == [("blackjack-bank",)]
    assert "Traceback" not in second.log.read_text()
