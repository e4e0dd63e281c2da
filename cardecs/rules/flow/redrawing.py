"""On an imagined table, other seats have given other answers than those that they kept secret.

Each is asked again, as a trial. Only the secrets and the steps that came of it are kept.
"""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from cardecs.cards.chance import Chance
from cardecs.components.seating import Waiting
from cardecs.components.secrecy import secrecy
from cardecs.rules.actions import Action
from cardecs.rules.bookkeeping import TABLE, Turn
from cardecs.rules.flow.frame import Frame
from cardecs.rules.flow.picking import Selected
from cardecs.rules.flow.place import Answered, FlowPlace
from cardecs.rules.flow.steps import Wait
from cardecs.rules.journal import Beat, Change

if TYPE_CHECKING:
    from cardecs.rules.table import Table

_LONGEST_ANSWER = 40
_STOP = Wait()
"""Waits for nothing, so that a trial goes no further."""


def redraw_answers(table: Table, viewer: int, chance: Chance) -> None:
    """Outside a transaction, once the secrets are those of a new game."""
    for player in table.players:
        for asked in player.get(Answered, Answered()).waits if player.seat != viewer else ():
            waits = table.need(FlowPlace).waits
            # A rule may not bear being asked out of its time.
            with contextlib.suppress(Exception):
                if any(asked.holds(wait.parent) for wait in waits):
                    _redraw_what_follows(table, asked, viewer, chance)
                elif all((wait.step, wait.seat) != (asked.step, asked.seat) for wait in waits):
                    _redraw_secrets(table, asked, viewer, chance)


def _redraw_secrets(table: Table, asked: Frame, viewer: int, chance: Chance) -> None:
    seat = asked.seat or 0
    with _asking(table, [Frame(asked.step, asked.seat, Frame(_STOP, seat, asked.parent))]) as beats:
        for _ in range(_LONGEST_ANSWER):
            if (action := table._engine.random_action(seat, chance)) is None:
                break
            beats += table._engine.attempt(action, seat)
        changes = [change for beat in beats for change in beat.changes]
    _keep(table, [change for change in changes if _is_kept_from(viewer, change)])


def _redraw_what_follows(table: Table, asked: Frame, viewer: int, chance: Chance) -> None:
    """Take any answer that does nothing in the open, and leaves the viewer asked the same."""
    seat, seen = asked.seat or 0, _asked_of(viewer, table)
    waits = [asked, *(wait for wait in table.need(FlowPlace).waits if not asked.holds(wait))]
    with _asking(table, waits):
        answers = table.legal_actions(seat)
    for first in chance.shuffled(answers):
        with _asking(table, waits) as beats:
            action: Action | None = first
            while action is not None:
                beats += table._engine.attempt(action, seat)
                is_whole = table.seat(seat).get(Selected) is None
                action = None if is_whole else table._engine.random_action(seat, chance)
            changes = [change for beat in beats for change in beat.changes]
            is_alike = _asked_of(viewer, table) == seen
        unseen = (
            c[1] in (FlowPlace, Answered, Turn, Waiting) or _is_kept_from(viewer, c)
            for c in changes
        )
        if is_alike and all(unseen):
            return _keep(table, changes)
    return None


@contextlib.contextmanager
def _asking(table: Table, waits: Sequence[Frame]) -> Iterator[list[Beat]]:
    """The table with only these waits. It gives the beats to take back, which may be added to."""

    def ask() -> None:
        table._write(FlowPlace, FlowPlace(tuple(waits)))
        table.turn = None

    beats = table._engine.attempt_change(ask)
    try:
        yield beats
    finally:
        table._engine.revert(beats)


def _asked_of(viewer: int, table: Table) -> object:
    return table.get(Waiting), table._flow().question_for(viewer), table.legal_actions(viewer)


def _is_kept_from(viewer: int, change: Change) -> bool:
    entity, kind, _, _ = change
    return secrecy(kind) == "secret" and entity != TABLE + 1 + viewer


def _keep(table: Table, changes: Sequence[Change]) -> None:
    def write() -> None:
        for entity, kind, _, after in changes:
            table._journal.write(entity, kind, after)

    table._engine.attempt_change(write)
