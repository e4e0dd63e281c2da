"""What a server allows. docs/server.md states each figure."""

import time
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Limits:
    """Those for one address are waived for loopback, which is where a proxy comes from."""

    message_bytes: int = 16_384
    requests_a_second: float = 100
    talk_a_second: float = 1
    connections: int = 5_000
    connections_an_address: int = 100
    connections_a_guest: int = 4
    watchers: int = 50
    tables: int = 100_000
    tables_an_hour: int = 120
    """For one address."""
    actions: int = 100_000
    unsent_bytes: int = 8 << 20
    hello_seconds: float = 10
    idle_seconds: float = 30
    """For how long a table with nobody at it stays in memory."""
    unstarted_days: float = 7
    bot_seconds: float = 30
    vote_seconds: float = 60
    patience_seconds: float = 10
    """For how long the others wait for one player's screen to come to rest."""


class Bucket:
    """A token bucket, which fills at `rate` a second and holds `burst`."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst = rate, burst
        self._tokens, self._at = burst, time.monotonic()

    def take(self) -> bool:
        before, self._at = self._at, time.monotonic()
        self._tokens = min(self._burst, self._tokens + (self._at - before) * self._rate)
        has_one = self._tokens >= 1
        self._tokens -= has_one
        return has_one
