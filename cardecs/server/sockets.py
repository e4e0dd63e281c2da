"""A guest's WebSocket: reading requests within the limits, and writing what the room sends."""

import asyncio
import contextlib
import functools
from typing import Generic, TypeVar

import aiohttp
import msgspec
from aiohttp import WSMsgType, web

from cardecs._util.text import shortened
from cardecs.errors import CardecsError, InputError
from cardecs.protocol.codec import VERSION
from cardecs.protocol.messages import Answer
from cardecs.protocol.requests import Request, Say
from cardecs.protocol.rooms import Goodbye, Hello
from cardecs.server.answering import answer
from cardecs.server.hall import Elsewhere, Hall, RoomTask, frame_of
from cardecs.server.limits import Bucket
from cardecs.server.visitor import Frame, Visitor

M = TypeVar("M")

FORWARDED = "Cardecs-Forwarded"
_SECONDS_OF_BURST = 5
_MOST_REFUSED_IN_A_ROW = 1000


class _Envelope(msgspec.Struct, Generic[M]):
    version: int
    message: M


class _Version(msgspec.Struct):
    version: int


_HELLOS = msgspec.json.Decoder(_Envelope[Hello])
_REQUESTS = msgspec.json.Decoder(_Envelope[Request])


def read_hello(data: str | bytes) -> Hello:
    return _read(_HELLOS, data)


def read_request(data: str | bytes) -> Request:
    """Raises InputError for anything else. Unlike a viewer's decoder, it makes no component."""
    return _read(_REQUESTS, data)


def _read(decoder: "msgspec.json.Decoder[_Envelope[M]]", data: str | bytes) -> M:
    try:
        if (version := msgspec.json.decode(data, type=_Version).version) != VERSION:
            raise InputError(
                f"Your cardecs speaks version {shortened(version)}, and the server's speaks "
                f"{VERSION}. Use the same release at both ends."
            )
        return decoder.decode(data).message
    except (ValueError, RecursionError) as error:
        raise InputError(f"A message cannot be read: {shortened(error)}") from None


class Writer:
    """Sends frames in order. A client that lets too many pile up is cut off, and may come back."""

    def __init__(self, socket: web.WebSocketResponse, request: web.Request, most: int) -> None:
        self._socket, self._request, self._most = socket, request, most
        self._queue: asyncio.Queue[list[Frame] | None] = asyncio.Queue()
        self._unsent = 0
        self.running = asyncio.create_task(self._write())

    def deliver(self, frames: list[Frame] | None) -> None:
        if self._unsent <= self._most:
            self._unsent += sum(len(data) for data, is_text in frames or () if is_text)
            self._queue.put_nowait(frames)
        elif self._request.transport is not None:
            self._request.transport.abort()

    async def _write(self) -> None:
        with contextlib.suppress(ConnectionError):
            while (frames := await self._queue.get()) is not None:
                for data, is_text in frames:
                    kind = WSMsgType.TEXT if is_text else WSMsgType.BINARY
                    # Given for each frame, so that no connection keeps a compressor's 256 KB.
                    await self._socket.send_frame(data, kind, self._socket.compress or None)
                    self._unsent -= len(data) * is_text
            await self._socket.close()


async def attend(
    hall: Hall, request: web.Request, socket: web.WebSocketResponse, table: str, link: str
) -> None:
    """Until either end hangs up."""
    writer = Writer(socket, request, hall.limits.unsent_bytes)
    try:
        first = await socket.receive(hall.limits.hello_seconds)
        if first.type is WSMsgType.TEXT:
            hello = read_hello(first.data)
            try:
                room = await hall.open(table, link)
            except Elsewhere as owner:
                if FORWARDED not in request.headers:
                    await _relay(socket, f"{owner}{request.path}", first.data)
            else:
                await _listen(hall, socket, room, Visitor(hello, writer.deliver))
    except InputError as error:
        writer.deliver([frame_of(Goodbye(str(error), is_final=True))])
    except (CardecsError, TimeoutError, aiohttp.ClientError, ConnectionError):
        writer.deliver([frame_of(Goodbye("The table cannot be reached just now."))])
    finally:
        writer.deliver(None)
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(writer.running, hall.limits.hello_seconds)


async def _listen(
    hall: Hall, socket: web.WebSocketResponse, room: RoomTask, visitor: Visitor
) -> None:
    rate, talk_rate = hall.limits.requests_a_second, hall.limits.talk_a_second
    requests, talk = (Bucket(each, each * _SECONDS_OF_BURST) for each in (rate, talk_rate))
    refused = 0
    room.admit(visitor)
    try:
        async for message in socket:
            if message.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
                break
            request = read_request(message.data)
            if requests.take() and (not isinstance(request.ask, Say) or talk.take()):
                refused = 0
                room.submit(functools.partial(answer, visitor, request))
            elif (refused := refused + 1) > _MOST_REFUSED_IN_A_ROW:
                raise InputError(f"A connection may send {rate:g} requests a second, and no more.")
            else:
                visitor.deliver([frame_of(Answer(request.id, "That is too fast. Wait a moment."))])
    finally:
        room.part_with(visitor)


async def _relay(guest: web.WebSocketResponse, url: str, hello: str) -> None:
    """Join the guest to the server that owns their table."""

    async def carry(
        source: web.WebSocketResponse | aiohttp.ClientWebSocketResponse,
        sink: web.WebSocketResponse | aiohttp.ClientWebSocketResponse,
    ) -> None:
        with contextlib.suppress(ConnectionError):
            async for message in source:
                if message.type is WSMsgType.TEXT:
                    await sink.send_str(message.data)
                elif message.type is WSMsgType.BINARY:
                    await sink.send_bytes(message.data)
        await sink.close()

    async with (
        aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(connect=5, total=10)) as session,
        session.ws_connect(url, headers={FORWARDED: "1"}, heartbeat=15, max_msg_size=0) as owner,
    ):
        await owner.send_str(hello)
        await asyncio.gather(carry(guest, owner), carry(owner, guest))
