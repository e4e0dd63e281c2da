"""A connection to a hosted table, which comes back by itself when it is lost."""

import asyncio
import contextlib
import hashlib
import random
import re
import secrets
import tempfile
import threading
from collections import deque
from pathlib import Path

import aiohttp
from msgspec.structs import replace
from yarl import URL

from cardecs.errors import InputError
from cardecs.protocol.codec import Decoder, Encoder
from cardecs.protocol.messages import Answer, Message, Notice, Prompt
from cardecs.protocol.requests import Choose, Presence, Request, Send
from cardecs.protocol.rooms import Goodbye, Hello, Roster

NO_CONNECTION = "There is no connection just now."
_FIRST_WAIT, _LONGEST_WAIT = 0.1, 2.0
_LARGEST_MESSAGE = 64 << 20
_PICTURE = re.compile(rb"(([0-9a-f]{32})(?:\.[a-z0-9]{1,5})?)\n")


class RemoteConnection:
    """A `Connection`, worked by a thread of its own. `receive` raises a server's final refusal.

    A request that has had no answer is sent again, and the server acts on it only once.
    """

    def __init__(
        self, link: URL, token: str, name: str = "", *, watch: bool = False, is_a_bot: bool = False
    ) -> None:
        self._link = link
        self._hello = Hello(token, secrets.token_hex(8), name, watch, is_a_bot=is_a_bot)
        self._pictures = tempfile.TemporaryDirectory(prefix="cardecs-", ignore_cleanup_errors=True)
        self._encoder = Encoder(lambda source: b"")
        self._decoder = Decoder[Message](
            Message, picture=lambda key: f"{self._pictures.name}/{key}"
        )
        self._inbox: deque[list[Message]] = deque()
        self._has_come = threading.Event()
        self._unanswered: dict[int, Request] = {}
        self._outbox: asyncio.Queue[Request] | None = None
        """None while there is no connection."""
        self._room: Roster | None = None
        self._is_missed = False
        self._failure: Exception | None = None
        self._loop = asyncio.new_event_loop()
        self._running = self._loop.create_task(self._keep_up())
        self._thread = threading.Thread(target=self._run, name="cardecs connection", daemon=True)
        self._thread.start()

    @property
    def has_news(self) -> bool:
        return bool(self._inbox) or self._failure is not None

    def wait(self, seconds: float) -> None:
        """Until something has come, or that long."""
        self._has_come.clear()
        if not self.has_news:
            self._has_come.wait(seconds)

    def send(self, request: Request) -> None:
        with contextlib.suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._queue, request)

    def receive(self) -> list[Message]:
        if self._failure is not None and not self._inbox:
            raise self._failure
        return [message for _ in range(len(self._inbox)) for message in self._inbox.popleft()]

    def close(self) -> None:
        with contextlib.suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._running.cancel)
        self._thread.join(5)
        self._pictures.cleanup()

    def _run(self) -> None:
        try:
            self._loop.run_until_complete(self._running)
        except asyncio.CancelledError:
            pass
        except Exception as error:
            self._failure = error
        finally:
            self._loop.close()
            self._has_come.set()

    def _queue(self, request: Request) -> None:
        if self._outbox is None and isinstance(request.ask, Choose | Send | Presence):
            refusal = None if isinstance(request.ask, Presence) else NO_CONNECTION
            self._post(Answer(request.id, refusal))
            return
        self._unanswered[request.id] = request
        if self._outbox is not None:
            self._outbox.put_nowait(request)

    def _post(self, *messages: Message) -> None:
        self._inbox.append(list(messages))
        self._has_come.set()

    async def _keep_up(self) -> None:
        wait = _FIRST_WAIT
        timeout = aiohttp.ClientTimeout(total=10)
        async with aiohttp.ClientSession(timeout=timeout) as session:
            while True:
                reason = await self._converse(session)
                wait = min(2 * wait, _LONGEST_WAIT) if self._is_missed else _FIRST_WAIT
                if not self._is_missed:
                    self._is_missed = True
                    cut_off = [replace(self._room, is_cut_off=True)] if self._room else []
                    self._post(*cut_off, Notice(f"{reason} Trying again.", is_trouble=True))
                # Unevenly, so that a server's guests do not all come back at the same instant.
                await asyncio.sleep(wait * random.SystemRandom().uniform(0.5, 1))

    async def _converse(self, session: aiohttp.ClientSession) -> str:
        """For as long as one socket lasts. Returns why it ended."""
        try:
            async with session.ws_connect(
                self._link / "socket", heartbeat=10, compress=15, max_msg_size=_LARGEST_MESSAGE
            ) as socket:
                await socket.send_frame(self._encoder.encode(self._hello), aiohttp.WSMsgType.TEXT)
                self._outbox = asyncio.Queue()
                for request in self._unanswered.values():
                    self._outbox.put_nowait(request)
                writer = asyncio.create_task(self._write(socket, self._outbox))
                try:
                    async for frame in socket:
                        if frame.type is aiohttp.WSMsgType.BINARY:
                            self._keep_picture(frame.data)
                        elif frame.type is aiohttp.WSMsgType.TEXT and (
                            bye := self._hear(frame.data)
                        ):
                            return bye
                finally:
                    self._outbox = None
                    writer.cancel()
                if (
                    isinstance(socket.exception(), aiohttp.WebSocketError)
                    or socket.close_code == 1009
                ):
                    raise InputError("A message was too large for the other end.")
        except aiohttp.WSServerHandshakeError as error:
            if error.status == 429:
                return "The server has all the connections that it can take."
            # A proxy may say anything while the server behind it starts again.
            if error.status < 500 and self._room is None:
                raise InputError(
                    f"{self._link} answers {error.status}, and is no table. Check the link, "
                    "and that the server's --url is the address that guests use."
                ) from None
        except aiohttp.ClientSSLError as error:
            raise InputError(f"{self._link.origin()} cannot be trusted: {error}") from None
        except (aiohttp.ClientError, OSError) as error:
            if isinstance(error, aiohttp.ClientConnectorDNSError) and self._room is None:
                raise InputError(
                    f"No machine is called {self._link.host}. Check the link."
                ) from None
        if self._room is None:
            return f"{self._link.origin()} does not answer."
        return "The connection is lost."

    async def _write(
        self, socket: aiohttp.ClientWebSocketResponse, outbox: "asyncio.Queue[Request]"
    ) -> None:
        with contextlib.suppress(ConnectionError, aiohttp.ClientError):
            while True:
                data = self._encoder.encode(await outbox.get())
                await socket.send_frame(data, aiohttp.WSMsgType.TEXT)

    def _hear(self, text: str) -> str | None:
        """Returns the server's reason, if it has said goodbye."""
        messages = [self._decoder.decode(line) for line in text.split("\n")]
        for message in messages:
            match message:
                case Goodbye(reason, is_final=True):
                    raise InputError(reason)
                case Goodbye(reason):
                    return reason
                case Answer():
                    self._unanswered.pop(message.id, None)
                case Prompt(revision):
                    seen = max(self._hello.after, revision, *(offer.id for offer in message.offers))
                    self._hello = replace(self._hello, after=seen)
                case Roster():
                    self._room = message
                    self._hello = replace(self._hello, watch=message.seat is None)
        if self._is_missed and any(isinstance(message, Roster) for message in messages):
            self._is_missed = False
            messages.append(Notice("Connected."))
        self._post(*messages)
        return None

    def _keep_picture(self, data: bytes) -> None:
        found = _PICTURE.match(data)
        picture = data[found.end() :] if found else b""
        if not found or not hashlib.sha256(picture).hexdigest().startswith(found[2].decode()):
            raise InputError("The server sent a picture that is not what its key says.")
        if not (path := Path(self._pictures.name, found[1].decode())).exists():
            path.write_bytes(picture)
