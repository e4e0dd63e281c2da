"""A server in this process, with limits that are small enough to reach."""

import asyncio
import json
import shutil
import socket
from concurrent.futures import Future

import aiohttp
import pytest
from hosting import Seeded, token_of
from support import ROOT

from cardecs.errors import InputError, RefusedError
from cardecs.remote.identity import identity
from cardecs.remote.links import read_link
from cardecs.server.limits import Limits
from cardecs.server.serving import listening_socket, serving
from cardecs.server.thinking import Thinkers


@pytest.fixture
def hosting(database):
    """Runs a function of the hall, and of a way to open a socket at one table of Klondike."""

    def run(scenario, **limits):
        async def main():
            listener = listening_socket("127.0.0.1", 0)
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
            server = serving([Seeded("klondike")], database, listener, limits=Limits(**limits))
            async with server as hall, aiohttp.ClientSession() as session:
                table = await hall.create(None, {}, None, None)

                async def connect(name):
                    line = await session.ws_connect(f"{database.address}/t/{table}/socket")
                    if name:
                        hello = {"token": token_of(name), "session": "session-1", "name": name}
                        await line.send_json({"version": 1, "message": hello})
                    return line

                await scenario(hall, connect)

        asyncio.run(asyncio.wait_for(main(), 60))

    return run


async def hear(line, kind):
    while True:
        for text in (await line.receive_str()).split("\n"):
            if (message := json.loads(text)["message"])["type"] == kind:
                return message


def test_an_idle_table_leaves_memory_and_comes_back(hosting):
    async def scenario(hall, connect):
        first = await hear(line := await connect("Ann"), "update")
        await asyncio.sleep(0.2)
        assert len(hall.rooms) == 1
        await line.close()
        while hall.rooms:
            await asyncio.sleep(0.02)
        assert await hear(await connect("Ann"), "update") == first

    hosting(scenario, idle_seconds=0.05)


def test_connections_tables_and_silence_are_limited(hosting):
    async def scenario(hall, connect):
        lines = [await connect("Ann"), await connect("")]
        with pytest.raises(aiohttp.WSServerHandshakeError, match="429"):
            await connect("Bo")
        with pytest.raises(RefusedError, match="1 tables already"):
            await hall.create(None, {}, None, None)
        assert await hear(lines[1], "goodbye")

    hosting(scenario, connections=2, tables=1, hello_seconds=1)


def test_a_client_that_does_not_read_is_cut_off_while_the_others_play_on(hosting):
    async def scenario(hall, connect):
        player = await connect("Ann")
        await hear(player, "prompt")
        deaf = await connect("Bo")
        while not (await hear(player, "roster")).get("watchers"):
            pass
        deaf._conn.transport.pause_reading()
        for number in range(1, 2000):
            ask = {"id": number, "revision": 10**9, "ask": {"type": "newdeal"}}
            await player.send_json({"version": 1, "message": ask})
            frame = await player.receive_str()
            if '"type":"roster"' in frame:
                assert "watchers" not in frame.partition("\n")[0]
                return
        pytest.fail("The server went on keeping messages for it.")

    hosting(scenario, unsent_bytes=200_000, requests_a_second=1e6)


@pytest.mark.parametrize(
    "typed",
    [
        "http://h:80/t/ab12",
        " <http://h/t/ab12> ",
        "h/t/ab12/",
        "HTTP://H/t/ab12.",
        "h/t/ab12?x=1#y",
    ],
)
def test_a_link_is_read_as_people_paste_it(typed):
    assert str(read_link(typed)) == "http://h/t/ab12"


def test_a_guest_has_a_token_for_each_host_and_keeps_their_name(home):
    first = identity("Ann")
    assert identity() == first
    assert first.token_for("a") != first.token_for("b")
    assert first.secret not in first.token_for("a")
    (home / "guest.json").write_text("{")
    with pytest.raises(InputError, match="is damaged"):
        identity()
    assert (home / "guest.json").read_text() == "{"


def test_a_guest_file_of_format_1_gives_the_same_token(home):
    home.mkdir(parents=True, exist_ok=True)
    shutil.copy(ROOT / "tests/stored/guest-format-1.json", home / "guest.json")
    # From: printf localhost | openssl dgst -sha256 -hmac SECRET
    token = "890f76c99a4053364cd2f263e3e3192e6e83dc61cc3fed9ec22d11d51cbfc555"
    assert (identity().name, identity().token_for("localhost")) == ("Zoë", token)


def test_a_bot_that_must_practise_first_is_not_cut_short_at_a_moves_limit(bench):
    asked = []
    for game in ("goldkeeper", "hearts"):
        table = bench(game, people=1, table=game)
        table.services.thinkers.ask = lambda question: asked.append(question) or Future()
        table.join("Ann")
        table.match.computer.think(1)
    thinkers, limits = Thinkers(30), []
    thinkers._pool.schedule = lambda *_, timeout: limits.append(timeout)
    thinkers.ask(asked[0])
    thinkers.ask(asked[-1])
    assert limits == [300, 30]
