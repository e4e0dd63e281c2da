"""What a viewer is told beside the changes to its view: the lines of its log, and effects."""

from __future__ import annotations

from typing import NamedTuple

from cardecs.components.readouts import Log
from cardecs.components.roles import Private
from cardecs.components.structure import InPile
from cardecs.protocol.update import Effect
from cardecs.rules.effects import Flash, Lunge
from cardecs.rules.entities import Pile, TableCard
from cardecs.rules.events import (
    Acted,
    Event,
    Flipped,
    Moved,
    Paid,
    Redealt,
    Shuffled,
    Started,
    wording_of,
)
from cardecs.rules.hiding import handle_of
from cardecs.rules.journal import Beat
from cardecs.rules.table import Table
from cardecs.rules.viewer import Viewer

VERBS = (Moved, Flipped, Shuffled, Paid, Redealt)
MOST_ACTIONS_RECALLED = 300


def effect_of(event: Event, viewer: Viewer) -> Effect | None:
    if isinstance(event, Flash) and (target := _shown(event.target, viewer)) is not None:
        is_known = isinstance(event.target, Pile) or viewer.sees(event.target)
        return Effect(event.style, target, event.text * is_known)
    if isinstance(event, Lunge):
        striker, target = _shown(event.card, viewer), _shown(event.at, viewer)
        if isinstance(striker, int) and target is not None:
            return Effect("lunge", target, striker=striker)
    return None


def _shown(target: TableCard | Pile, viewer: Viewer) -> int | str | None:
    """None if pointing at it would tell where in a hand or a deck a card lies."""
    if isinstance(target, Pile):
        return target.name
    if target.get(InPile) is None:
        return None
    is_in_the_open = target.face_up and target.pile.get(Private) is None
    return handle_of(target, viewer.seats) if is_in_the_open or viewer.sees(target) else None


class _Written(NamedTuple):
    """How many lines an event made, and how the log stood after it."""

    lines: int = 0
    actor: int | None = None
    """The seat that has acted in the paragraph, which is then ready to end."""
    last_move: tuple[str, ...] = ()


class LogWriter:
    """Keeps one viewer's log in step with the table. An empty line parts two paragraphs.

    What follows from an action stays in its paragraph, until the turn passes.
    """

    def __init__(self, table: Table) -> None:
        self._table = table
        self._wrote: list[_Written] = []
        self._entry: object = None
        self._action: list[str] | None = []
        """The lines of the action being told, or None once its Acted has come."""

    @property
    def last_move(self) -> tuple[str, ...]:
        """The lines of the latest action, if it was another seat's."""
        return self._wrote[-1].last_move if self._wrote else ()

    def write(self, event: Event, wording: str, viewer: Viewer) -> tuple[str, ...]:
        done = self._table._history.done
        return self._write(event, wording, viewer, done[-1] if done else None)

    def erase(self) -> int:
        """How many lines the undoing of the last event takes off the end."""
        self._entry = None
        return self._wrote.pop().lines if self._wrote else 0

    def recall(self, viewer: Viewer) -> tuple[str, ...]:
        """The lines so far. Each is worded as the table stood then, so it tells no later secret."""
        table = self._table
        if table.get(Log) is None:
            return ()
        history = table._history
        recent = history.done[max(0, history.sealed - history.forgotten) :][-MOST_ACTIONS_RECALLED:]
        opening = history.origin.beats if len(recent) == len(history.done) else ()
        beats: list[tuple[Beat, object]] = [(beat, None) for beat in opening]
        for entry in recent:
            beats += [(beat, entry) for beat in entry.beats]
        lines: list[str] = []
        table._journal.revert([beat for beat, _ in beats])
        to_come = iter(beats)
        try:
            for beat, within in to_come:
                table._journal.apply([beat])
                if (event := beat.event) is not None:
                    lines += self._write(event, wording_of(event, viewer), viewer, within)
        finally:
            table._journal.apply([beat for beat, _ in to_come])
        return tuple(lines)

    def _write(self, event: Event, wording: str, viewer: Viewer, entry: object) -> tuple[str, ...]:
        if (log := self._table.get(Log)) is None:
            return ()
        if entry is not self._entry:
            self._entry, self._action = entry, []
        is_wanted = log.moves or not isinstance(event, VERBS)
        if isinstance(event, Started) and any(written.lines for written in self._wrote):
            # It follows the setup's own events, which have told the beginning already.
            is_wanted = False
        _, actor, last_move = self._wrote[-1] if self._wrote else _Written()
        lines: tuple[str, ...] = ()
        if isinstance(event, Acted):
            last_move = () if event.seat == viewer.seat else tuple(self._action or last_move)
            actor, self._action = event.seat, None
        elif is_wanted and wording:
            lines = (wording,)
            if actor is not None and (self._action is not None or self._table.turn != actor):
                actor, lines = None, ("", wording)
            if self._action is not None:
                self._action.append(wording)
        self._wrote.append(_Written(len(lines), actor, last_move))
        return lines
