"""Keeping a server's memory flat, and the cycle collector's pauses rare."""

import contextlib
import gc
import sys
from collections.abc import Callable, Iterator

from cardecs.components.readouts import Log, PegBoard
from cardecs.match.match import Match
from cardecs.rules.history import Undo
from cardecs.rules.log import MOST_ACTIONS_RECALLED

UNDO_ACTIONS = 24
"""How far back a game of several seats can always be undone."""
_FURTHEST_LAST_MOVE = 200
_GROWTH = 1.25
_NEVER = 2**31 - 1


def seal_old_actions(match: Match) -> None:
    """Their changes are most of a table's memory. Only an undo, a log and pegs look back."""
    table, history = match.table, match.history
    is_free = history.undo_policy is Undo.FREELY and not match.undoes_by_agreement
    if table.seats == 1 or is_free or table.get(PegBoard):
        return
    kept = MOST_ACTIONS_RECALLED if table.get(Log) else UNDO_ACTIONS
    yet_to_find = {match.played_by(seat) for seat in match.people}
    for age, entry in zip(range(1, _FURTHEST_LAST_MOVE), reversed(history.done), strict=False):
        if entry.seat in yet_to_find and not entry.automatic:
            yet_to_find.remove(entry.seat)
            kept = max(kept, age)
        if not yet_to_find:
            break
    history.seal(kept)


@contextlib.contextmanager
def collecting_on_growth() -> Iterator[Callable[[], None]]:
    """Gives a function to call now and then, which collects if the heap has grown by a quarter.

    A full collection stops every table, for about 3 ms each. Left to itself, Python would make one
    every few seconds, because it counts what has lasted and not what has been freed since.
    """
    usual, blocks = gc.get_threshold(), sys.getallocatedblocks()

    def collect() -> None:
        nonlocal blocks
        if sys.getallocatedblocks() > blocks * _GROWTH:
            gc.collect()
            blocks = sys.getallocatedblocks()

    gc.set_threshold(*usual[:2], _NEVER)
    try:
        yield collect
    finally:
        gc.set_threshold(*usual)
