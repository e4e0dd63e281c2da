"""A checkpoint of a game that has a flow, taken where its last hand ended."""

import dataclasses
import itertools

from cardecs.components.scoring import Round
from cardecs.errors import CardecsError
from cardecs.rules.checkpoints import begin_from, origin_here
from cardecs.rules.digest import whole_state
from cardecs.rules.history import Origin
from cardecs.rules.starting import start_table
from cardecs.rules.table import Table

_MOST_SINCE = 4


def checkpoint_between_hands(table: Table, forgetting: int) -> None:
    """Take one, if a hand has just ended with at least so many actions to forget.

    None is taken unless play goes on from it to this very table, as it may not if the game keeps
    state that it has not listed.
    """
    done = table._history.done
    # The player's last action may have been followed by some that were made for them.
    for count in range(len(done), max(forgetting, len(done) - _MOST_SINCE) - 1, -1):
        beats = done[count - 1].beats
        ends = [n for n, beat in enumerate(beats) if any(c[1] is Round for c in beat.changes)]
        if not ends:
            continue
        since = [*beats[ends[-1] :], *itertools.chain(*(entry.beats for entry in done[count:]))]
        table._journal.revert(since)
        try:
            origin = origin_here(table)
        finally:
            table._journal.apply(since)
        if _leads_to(table, origin, count):
            begin_from(table, origin, count)
        return


def _leads_to(table: Table, origin: Origin, count: int) -> bool:
    options = dataclasses.asdict(table.options)
    try:
        again = start_table(
            table.game, table.seed, options, origin.position, origin.kept, origin.checkpoint
        )
        for entry in table._history.done[count:]:
            again.do(entry.action, entry.seat)
    except CardecsError:
        return False
    return whole_state(again) == whole_state(table)
