import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from cardecs.server.database import NewRow, StoreError
from cardecs.server.room import Output
from cardecs.server.scheduler import Scheduler


@pytest.fixture
def scheduled(database, monkeypatch):
    """Runs a function of a scheduler whose batches never end for lack of time."""
    monkeypatch.setattr("cardecs.server.scheduler._BATCH_SECONDS", 60)
    for table in "abc":
        database.create(table, "game", "setup")
        database.claim(table)

    def run(scenario):
        async def main():
            with ThreadPoolExecutor(4) as threads:
                return await scenario(Scheduler(database, threads))

        return asyncio.run(asyncio.wait_for(main(), 60))

    return run


def writing(table, after=None):
    def work():
        assert after is None or after.wait(30)
        return Output(NewRow(table, 1, "move"), [], None)

    return work


def stored(database):
    return [table for table in "abc" if database.rows(table)[1:]]


def test_a_row_that_cannot_be_stored_fails_alone(scheduled, database, monkeypatch):
    monkeypatch.setattr("cardecs.server.scheduler._HELD_UP_SECONDS", 60)
    database.release("b")
    append, commits = database.append, []
    database.append = lambda rows: (commits.append([row.table for row in rows]), append(rows))

    async def scenario(scheduler):
        all_due = threading.Event()
        waiters = [scheduler.run(writing(table, all_due)) for table in "abc"]
        all_due.set()
        return await asyncio.gather(*waiters, return_exceptions=True)

    assert [type(result) for result in scheduled(scenario)] == [Output, StoreError, Output]
    assert commits == [["a", "b", "c"], ["a"], ["b"], ["c"]]
    assert stored(database) == ["a", "c"]


def test_a_stuck_room_holds_up_neither_those_before_it_nor_those_after(scheduled, database):
    async def scenario(scheduler):
        all_due, unstuck = threading.Event(), threading.Event()
        works = writing("a", all_due), writing("b", unstuck), writing("c")
        before, stuck, after = map(scheduler.run, works)
        all_due.set()
        await asyncio.gather(before, after)
        assert stored(database) == ["a", "c"]
        unstuck.set()
        await stuck
        assert stored(database) == ["a", "b", "c"]

    scheduled(scenario)
