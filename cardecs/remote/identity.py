"""The secret by which servers know this player again, and the name that they last gave."""

import hmac
import secrets
from typing import Annotated

import msgspec
from msgspec.structs import replace

from cardecs._util.files import home, refusing_unwritable, write_atomically
from cardecs._util.parsing import parse_json
from cardecs._util.reading import read_text
from cardecs.errors import InputError
from cardecs.storage.locks import locked

FORMAT = 1


class Identity(msgspec.Struct, frozen=True):
    format: int
    secret: Annotated[str, msgspec.Meta(min_length=32)]
    name: str = ""

    def token_for(self, host: str) -> str:
        """Each host has its own, so that none can pass for the player at another."""
        return hmac.new(self.secret.encode(), host.encode(), "sha256").hexdigest()


def identity(name: str | None = None) -> Identity:
    """From the player's folder. It is made at the first call, and keeps any `name` given."""
    path = home() / "guest.json"
    with locked("guest"):
        stored = None
        if path.exists():
            try:
                stored = msgspec.convert(parse_json(read_text(path, megabytes=1)), Identity)
            except (InputError, msgspec.ValidationError):
                raise InputError(
                    f"{path} is damaged. It holds your seats and balances at servers. Put back a "
                    "copy, or move it away to begin as a new guest."
                ) from None
            if stored.format > FORMAT:
                raise InputError(f"{path} is from a newer cardecs. Upgrade cardecs.")
        known = stored or Identity(FORMAT, secrets.token_hex(32))
        known = known if name is None else replace(known, name=name)
        if known != stored:
            with refusing_unwritable(path):
                write_atomically(path, msgspec.json.encode(known) + b"\n", private=True)
    return known
