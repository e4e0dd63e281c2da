"""Playing a trial on an existing Dask cluster."""

import contextlib
import importlib.metadata
import logging
import math
import time
import warnings
from collections.abc import Generator, Iterator, Sequence
from pathlib import Path
from typing import Any

from cardecs.errors import CardecsError, InputError
from cardecs.simulation.batches import Batches, Crew
from cardecs.simulation.packing import pack
from cardecs.simulation.tally import Tally
from cardecs.simulation.trial import Trial
from cardecs.text import quote

_SECONDS_TO_CONNECT = 5


@contextlib.contextmanager
def on_cluster(address: str, extras: Sequence[Path] = ()) -> Iterator[Crew]:
    try:
        import distributed
    except ImportError:
        raise InputError(
            "A scheduler needs Dask, which is not installed. Run: pip install 'cardecs[dask]'"
        ) from None
    with _connected(address) as client:
        if not client.nthreads():
            warnings.warn(
                f"The scheduler {address} has no workers yet. Waiting for one.", stacklevel=1
            )

        def crew(trial: Trial, games: int) -> Generator[Tally, None, None]:
            try:
                yield from _play(client, pack(trial, with_files=True, extras=extras), games)
            except distributed.KilledWorker:
                raise CardecsError(
                    "The same games ended one worker after another. See the workers' logs."
                ) from None
            except (distributed.CancelledError, OSError):
                raise CardecsError(
                    f"The scheduler {address} has gone, or dropped the work. See its log."
                ) from None

        yield crew


def _connected(address: str) -> Any:
    from distributed import Client

    # Given no address, Dask would start a cluster of its own.
    if not address.strip():
        raise InputError("The scheduler's address is empty. Give one such as tcp://HOST:8786.")
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        return Client(address.strip(), timeout=_SECONDS_TO_CONNECT, set_as_default=False)  # type: ignore[no-untyped-call]
    except (ValueError, TypeError) as error:
        raise InputError(
            f"{quote(address)} is not a scheduler's address ({error}). "
            "Give one such as tcp://HOST:8786."
        ) from None
    except OSError:
        raise InputError(
            f"No Dask scheduler answered at {quote(address)} within {_SECONDS_TO_CONNECT} seconds. "
            "Check the address, and that the scheduler is running."
        ) from None


def _play(client: Any, packed: bytes, games: int) -> Generator[Tally, None, None]:
    from distributed import as_completed

    version = importlib.metadata.version("cardecs")

    # Nested, so that it travels whole: the scheduler need not have cardecs, and a worker may not.
    def play(packed: bytes, numbers: range) -> Any:
        try:
            from importlib.metadata import version as version_of

            from cardecs.simulation import packing

            theirs = version_of("cardecs")
        except ImportError as error:
            return f"A worker cannot load cardecs ({error}). Install cardecs {version} on each."
        if theirs != version:
            return f"A worker has cardecs {theirs}. Install {version} on each, as is here."
        return packing.play_packed(packed, numbers)

    # A task's result, unlike scattered data, is made again if the worker that holds it dies.
    parcel = client.submit(bytes, packed)
    running: Any = as_completed(loop=client.loop)  # type: ignore[no-untyped-call]
    batches, held, counted_at = Batches(games, 1, seconds=0.5), set[Any](), -math.inf
    try:
        while True:
            if time.monotonic() > counted_at + 1:
                batches.workers = max(1, sum(client.nthreads().values()))
                # One client can take in only so many batches a second.
                batches.seconds, counted_at = max(0.5, batches.workers / 100), time.monotonic()
            while len(held) < 2 * batches.workers and (numbers := next(batches, None)):
                held.add(future := client.submit(play, parcel, numbers))
                running.add(future)
            if not held:
                return
            held.remove(future := next(running))
            if isinstance(batch := future.result(), str):
                raise InputError(batch)
            yield batches.note(batch)
    finally:
        for future in (parcel, *held):
            future.release()
