"""Starting a server, and stopping it cleanly."""

import asyncio
import contextlib
import errno
import ipaddress
import signal
import socket
import sys
from collections.abc import AsyncIterator, Callable, Sequence

from aiohttp import web
from yarl import URL

from cardecs._util.text import quote
from cardecs.errors import InputError
from cardecs.server.database import Database
from cardecs.server.hall import Hall
from cardecs.server.hosted_game import HostedGame
from cardecs.server.limits import Limits
from cardecs.server.web import Site

_NOWHERE = "192.0.2.1"
"""An address kept for examples. Asking for a route to it sends nothing."""


def listening_socket(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host.strip("[]"), port), family=family, backlog=1024)
    except (OSError, UnicodeError, TypeError) as error:
        if getattr(error, "errno", None) in (errno.EADDRINUSE, errno.EACCES):
            raise InputError(
                f"Port {port} is in use, or not allowed. Give another, or --port 0 for any."
            ) from None
        raise InputError(
            f"--host {quote(host)} is no address of this machine. Give 0.0.0.0 for all of them."
        ) from None


def address_of(listener: socket.socket) -> str:
    """Where it listens. For all of this machine's addresses, the one on its home network."""
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            try:
                probe.connect((_NOWHERE, 9))
                host = probe.getsockname()[0] if ":" not in host else socket.gethostname()
            except OSError:
                host = socket.gethostname()
    return str(URL.build(scheme="http", host=host, port=port))


@contextlib.asynccontextmanager
async def serving(
    games: Sequence[HostedGame],
    database: Database,
    listener: socket.socket,
    *,
    url: str | None = None,
    limits: Limits = Limits(),  # noqa: B008
) -> AsyncIterator[Hall]:
    """Within it the server answers. At its end, moves in hand are stored and the guests told."""
    database.address = database.address or address_of(listener)
    with contextlib.closing(Hall(games, database, limits)) as hall:
        runner = web.AppRunner(Site(hall, url).app, access_log=None, shutdown_timeout=2)
        await runner.setup()
        await (site := web.SockSite(runner, listener)).start()
        housekeeper = asyncio.create_task(hall.keep_house())
        try:
            yield hall
        finally:
            housekeeper.cancel()
            await site.stop()
            await hall.close_rooms("The server is stopping.")
            await runner.cleanup()


async def serve_until_stopped(
    server: contextlib.AbstractAsyncContextManager[Hall], announce: Callable[[], None]
) -> None:
    """Until Ctrl-C or SIGTERM."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    # So that a table whose rule is spinning delays each of the others' steps by less.
    sys.setswitchinterval(0.001)
    if sys.platform != "win32":
        import resource

        with contextlib.suppress(ValueError, OSError):
            hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
            resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    async with server:
        announce()
        await stop.wait()
