"""A table's link as people paste it, and asking a server for a new one."""

import asyncio
import contextlib
import re
from collections.abc import Mapping

import aiohttp
from yarl import URL

from cardecs._util.text import quote
from cardecs.errors import InputError

_TABLE = re.compile(r"(.*/t/[0-9A-Za-z]+)[/.,;!)]*")


def read_link(typed: str) -> URL:
    """Of a table, or of a server. It may lack its http://, or have a sentence's full stop."""
    text = typed.strip().strip("<>\"'")
    with contextlib.suppress(ValueError):
        url = URL(text if "://" in text else f"http://{text}")
        if url.scheme in ("http", "https") and url.host and url.port and " " not in text:
            table = _TABLE.fullmatch(url.path)
            return url.with_path(table[1] if table else url.path.rstrip("/"))
    raise InputError(f"{quote(typed)} is not a link such as http://192.168.1.5:8052/t/1f0c.")


def is_a_tables(link: URL) -> bool:
    return _TABLE.fullmatch(link.path) is not None


def make_table(server: URL, wanted: Mapping[str, object]) -> URL:
    """`wanted` is the body of POST /api/tables."""

    async def post() -> object:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(30), trust_env=False) as session,
            session.post(server / "api" / "tables", json=wanted) as response,
        ):
            return await response.json()

    try:
        answer = asyncio.run(post())
    except (aiohttp.ClientConnectionError, TimeoutError):
        raise InputError(f"No server answers at {server}. Start one with: cardecs serve") from None
    except (aiohttp.ClientError, ValueError):
        answer = None
    match answer:
        case {"link": str(link)}:
            return server / "t" / read_link(link).name
        case {"error": str(reason)}:
            raise InputError(reason)
    raise InputError(f"{server} does not answer as a cardecs server does. Check the address.")
