"""Running rooms off the event loop, and storing their rows together.

One thread takes the rooms in turn, since several would only fight over Python's lock. Another
takes the rest over when it is held up, so a rule that never returns stops only its own table.
"""

import asyncio
import contextlib
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from typing import TypeVar

from cardecs.server.database import Database
from cardecs.server.room import Output

T = TypeVar("T")
_Waiter = asyncio.Future[Output]

_BATCH_SECONDS = 0.01
"""How long a room's row may wait for others to be stored with."""
_HELD_UP_SECONDS = 0.04


class Scheduler:
    def __init__(self, database: Database, threads: Executor) -> None:
        self._database, self._threads = database, threads
        self._loop = asyncio.get_running_loop()
        self._due: deque[tuple[_Waiter, Callable[[], Output]]] = deque()
        self._unstored: deque[tuple[_Waiter, Output]] = deque()
        self._batch: object | None = None
        """Stands for the batch that is under way, until it ends or is held up."""

    def run(self, work: Callable[[], Output]) -> _Waiter:
        """The output, once its row is stored."""
        self._due.append((waiter := self._loop.create_future(), work))
        if self._batch is None:
            self._go_on(None)
        return waiter

    def _go_on(self, batch: object | None) -> None:
        if batch is not self._batch:
            return
        self._batch = batch = object() if self._due or self._unstored else None
        if batch is not None:
            timer = self._loop.call_later(_HELD_UP_SECONDS, self._go_on, batch)
            self._threads.submit(self._work, batch, timer)

    def _work(self, batch: object, timer: asyncio.TimerHandle) -> None:
        deadline = time.monotonic() + _BATCH_SECONDS
        for waiter, work in _taken_from(self._due):
            try:
                self._unstored.append((waiter, work()))
            except Exception as error:
                self._loop.call_soon_threadsafe(_settle, waiter, error)
            if time.monotonic() > deadline:
                break
        ended = [*self._stored([*_taken_from(self._unstored)])]
        with contextlib.suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._end, batch, timer, ended)

    def _stored(
        self, outputs: list[tuple[_Waiter, Output]]
    ) -> Iterator[tuple[_Waiter, Output | Exception]]:
        """All in one commit. If that fails, each alone, so that only the one at fault does."""
        try:
            self._database.append([output.row for _, output in outputs if output.row])
        except Exception as error:
            if len(outputs) == 1:
                yield outputs[0][0], error
            else:
                for each in outputs:
                    yield from self._stored([each])
        else:
            yield from outputs

    def _end(
        self,
        batch: object,
        timer: asyncio.TimerHandle,
        ended: list[tuple[_Waiter, Output | Exception]],
    ) -> None:
        timer.cancel()
        for waiter, result in ended:
            _settle(waiter, result)
        self._go_on(batch)


def _settle(waiter: _Waiter, result: Output | Exception) -> None:
    if waiter.cancelled():
        return
    if isinstance(result, Exception):
        waiter.set_exception(result)
    else:
        waiter.set_result(result)


def _taken_from(queue: deque[T]) -> Iterator[T]:
    """Another thread may be taking from it too."""
    with contextlib.suppress(IndexError):
        while True:
            yield queue.popleft()
