"""A server over loopback: its rate beside boardgame.io's, many tables, and being killed.

python benchmarks/serving.py [rate] [crowd] [kills] [--minutes M] [--kills N]

`rate` needs Node and npm, and installs boardgame.io in a temporary folder.
"""

import argparse
import asyncio
import contextlib
import json
import os
import random
import secrets
import socket
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import aiohttp
import psutil

HERE = Path(__file__).parent


class Server:
    def __init__(self, folder, game):
        self.port, self.store = 0, Path(folder, f"{secrets.token_hex(4)}.sqlite")
        self._command = [sys.executable, "-m", "cardecs", "serve", game, "--store", self.store]
        self.start()

    def start(self):
        command = [*self._command, "--port", str(self.port)]
        self.process = psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.address = self.process.stdout.readline().decode().strip()
        self.port = int(self.address.rpartition(":")[2])

    def close(self):
        self.process.kill()
        self.process.communicate()


class Table:
    """Four guests, who read only what they need. It notes each request that was carried out."""

    def __init__(self, session, link):
        self.session, self.link, self.done, self.asked, self.seen = session, link, [], 0, 0
        self.tokens = [secrets.token_hex(16) for _ in range(4)]
        self.lines, self.prompts, self.readers, self.pending = [], [], [], None
        self.changed, self.is_over = asyncio.Event(), False

    @classmethod
    async def made(cls, session, server, **options):
        async with session.post(f"{server.address}/api/tables", json={"options": options}) as made:
            table = cls(session, (await made.json())["link"])
        await table.connect()
        return table

    async def connect(self):
        await self.close()
        self.lines, self.prompts = [], [{}] * 4
        for seat, token in enumerate(self.tokens):
            self.lines.append(line := await self.session.ws_connect(f"{self.link}/socket"))
            hello = {"token": token, "session": "session-1", "after": self.seen}
            await line.send_json({"version": 1, "message": hello})
            self._hear(seat, await line.receive_str())
            self.readers.append(asyncio.create_task(self._read(seat, line)))

    async def close(self):
        for reader in self.readers:
            reader.cancel()
        self.readers = []
        await asyncio.gather(*(line.close() for line in self.lines))

    async def move(self):
        """Make the first legal move, or send again one that had no answer. Returns the wait."""
        while self.pending is None:
            self.changed.clear()
            self._choose()
            if self.is_over:
                return None
            if self.pending is None:
                await self._change()
        seat, request = self.pending
        began = time.perf_counter()
        await self.lines[seat].send_json({"version": 1, "message": request})
        while self.pending is not None:
            self.changed.clear()
            await self._change()
        return time.perf_counter() - began

    async def _change(self):
        if not any(line.closed for line in self.lines):
            await self.changed.wait()
        if any(line.closed for line in self.lines):
            raise ConnectionError

    def _choose(self):
        for seat, prompt in enumerate(self.prompts):
            legal = [offer for offer in prompt.get("offers", ()) if "refusal" not in offer]
            if legal and "why_not" not in prompt:
                way = legal[0]["gestures"][0]
                cards = way["cards"][: way["most"]] if "most" in way else []
                ask = {"type": "choose", "offer": legal[0]["id"], "cards": cards}
                self.asked += 1
                self.pending = seat, {"id": self.asked, "revision": prompt["revision"], "ask": ask}
                return

    async def _read(self, seat, line):
        async for frame in line:
            if frame.type is aiohttp.WSMsgType.TEXT:
                self._hear(seat, frame.data)
        self.changed.set()

    def _hear(self, seat, text):
        for written in text.split("\n"):
            if '"type":"update"' in written[:50]:
                continue
            message = json.loads(written)["message"]
            if message["type"] == "prompt":
                self.prompts[seat] = message
                ids = [offer["id"] for offer in message.get("offers", ())]
                self.seen = max(self.seen, message["revision"], *ids)
                self.is_over = "ending" in message
            elif message["type"] == "answer":
                self.done += [message["id"]] * ("refusal" not in message)
                self.pending = None
        self.changed.set()


def cpu_seconds(process):
    return sum(process.cpu_times()[:2])


async def rate(session, folder, arguments):
    tables, moves = 16, 312
    subprocess.run(["npm", "install", "--silent", "boardgame.io@0.50"], cwd=folder, check=True)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = str(probe.getsockname()[1])
    node = ["node", HERE / "boardgame_io.cjs"]
    settings = {**os.environ, "NODE_PATH": f"{folder}/node_modules", "NODE_ENV": "production"}
    peer = psutil.Popen([*node, "serve", port], env=settings, stderr=subprocess.PIPE)
    peer.stderr.readline()

    async def ours():
        table = await Table.made(session, server)
        while len(table.done) < moves:
            await table.move()
        await table.close()

    rates = {"cardecs": [], "boardgame.io": []}
    with contextlib.closing(Server(folder, HERE / "small_game.py")) as server:
        try:
            for _ in range(4):
                before = cpu_seconds(peer), cpu_seconds(server.process)
                play = [*node, "play", port, str(tables), str(moves)]
                subprocess.run(play, env=settings, check=True)
                await asyncio.gather(*(ours() for _ in range(tables)))
                rates["boardgame.io"].append(tables * moves / (cpu_seconds(peer) - before[0]))
                rates["cardecs"].append(tables * moves / (cpu_seconds(server.process) - before[1]))
        finally:
            peer.kill()
    # The first run warms both up.
    own, theirs = (statistics.median(runs[1:]) for runs in rates.values())
    print(f"Moves a CPU-second: {own:,.0f}, boardgame.io {theirs:,.0f}, ratio {own / theirs:.2f}")


async def crowd(session, folder, arguments):
    count, waits = 300, []

    async def play(table):
        due = time.monotonic() + random.uniform(0, 3)
        while (due := due + 3) < end:
            await asyncio.sleep(due - time.monotonic())
            if (wait := await table.move()) is None:
                await table.close()
                table = await Table.made(session, server)
            else:
                waits.append(wait)
        return table

    with contextlib.closing(Server(folder, "hearts")) as server:
        with contextlib.suppress(AttributeError):
            server.process.cpu_affinity([0])
        await (await Table.made(session, server)).close()
        empty = server.process.memory_info().rss
        tables = [await Table.made(session, server) for _ in range(count)]
        # Real tables do not all deal in the same second.
        for table in tables:
            for _ in range(random.randrange(56)):
                await table.move()
        end = time.monotonic() + 60 * arguments.minutes
        playing = asyncio.gather(*map(play, tables))
        while not playing.done():
            began, used, waits = time.monotonic(), cpu_seconds(server.process), []
            await asyncio.wait([playing], timeout=max(60, 10 * arguments.minutes))
            if len(waits) > count:
                centiles = statistics.quantiles(waits, n=100)
                share = (cpu_seconds(server.process) - used) / (time.monotonic() - began)
                megabytes = (server.process.memory_info().rss - empty) / count / 1e6
                print(
                    f"{len(waits):,} moves: median {centiles[49] * 1000:.0f} ms, 99% within "
                    f"{centiles[98] * 1000:.0f} ms, {share:.0%} of a core, {megabytes:.2f} MB each"
                )
        await asyncio.gather(*(table.close() for table in playing.result()))


async def kills(session, folder, arguments):
    """Each table's stored actions must be exactly the requests that were answered as done."""
    chance = random.Random(1)

    async def play(table):
        with contextlib.suppress(ConnectionError, aiohttp.ClientError):
            while await table.move() is not None:
                pass

    with contextlib.closing(Server(folder, "hearts")) as server:
        tables = [await Table.made(session, server) for _ in range(4)]
        every, in_doubt = list(tables), 0
        for _ in range(arguments.kills):
            playing = asyncio.gather(*map(play, tables))
            await asyncio.sleep(chance.uniform(0.02, 0.25))
            server.close()
            await playing
            server.start()
            for number, table in enumerate(tables):
                await table.connect()
                if table.pending is not None:
                    in_doubt += 1
                    await table.move()
                if table.is_over:
                    await table.close()
                    every.append(table := await Table.made(session, server))
                    tables[number] = table
        await asyncio.gather(*(table.close() for table in tables))
    wrong = 0
    with contextlib.closing(sqlite3.connect(server.store)) as store:
        for table in every:
            query = "SELECT body FROM cardecs_rows WHERE table_id = ? ORDER BY number"
            rows = [json.loads(body) for (body,) in store.execute(query, [table.link[-32:]])]
            steps = [
                step["at"] for row in rows for step in row.get("steps", ()) if "action" in step
            ]
            ids = [request for row in rows for request in row.get("done", {}).values()]
            wrong += ids != table.done or steps != list(range(len(ids)))
    print(
        f"{arguments.kills} kills in {sum(len(table.done) for table in every):,} moves, with "
        f"{in_doubt} requests sent again: {wrong} of {len(every)} tables lost or doubled a move"
    )
    if wrong:
        sys.exit(1)


async def main():
    parts = {part.__name__: part for part in (rate, crowd, kills)}
    parser = argparse.ArgumentParser()
    parser.add_argument("parts", nargs="*", metavar="|".join(parts))
    parser.add_argument("--minutes", type=float, default=3)
    parser.add_argument("--kills", type=int, default=200)
    arguments = parser.parse_args()
    if sys.platform == "linux":
        psutil.Process().rlimit(psutil.RLIMIT_NOFILE, (4096, 4096))
    with tempfile.TemporaryDirectory() as folder:
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
            for name in arguments.parts or parts:
                await parts[name](session, folder, arguments)


if __name__ == "__main__":
    asyncio.run(main())
