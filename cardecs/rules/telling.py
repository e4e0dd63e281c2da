"""What a seat is told beside the changes to its view: the lines of its log, and effects."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from cardecs.components.readouts import Log
from cardecs.components.roles import Private
from cardecs.rules.bookkeeping import InPile
from cardecs.rules.effects import Flash, Lunge
from cardecs.rules.entities import Pile, TableCard
from cardecs.rules.events import Acted, Event, Flipped, Moved, Paid, Redealt, Shuffled, Started
from cardecs.rules.table import Table
from cardecs.rules.views import handle_of

_VERBS = (Moved, Flipped, Shuffled, Paid, Redealt)
_MOST_ACTIONS_RECALLED = 300


@dataclass(frozen=True, slots=True)
class Effect:
    """A Flash or a Lunge as a seat sees it. A `target` is a card's handle, or a pile's name."""

    style: Literal["glow", "shake", "lunge"]
    target: int | str
    text: str = ""
    striker: int | None = None


def effect_of(event: Event | None, seat: int) -> Effect | None:
    if isinstance(event, Flash) and (target := _shown(event.target, seat)) is not None:
        is_known = isinstance(event.target, Pile) or event.target.is_seen_by(seat)
        return Effect(event.style, target, event.text * is_known)
    if isinstance(event, Lunge):
        striker, target = _shown(event.card, seat), _shown(event.at, seat)
        if isinstance(striker, int) and target is not None:
            return Effect("lunge", target, striker=striker)
    return None


def _shown(target: TableCard | Pile, seat: int) -> int | str | None:
    """None if pointing at it would tell where in a hand or a deck a card lies."""
    if isinstance(target, Pile):
        return target.name
    if target.get(InPile) is None:
        return None
    is_in_the_open = target.face_up and target.pile.get(Private) is None
    return handle_of(target) if is_in_the_open or target.is_seen_by(seat) else None


class Scribe:
    """Keeps one seat's log in step with the table. An empty line ends an action."""

    def __init__(self, table: Table, seat: int) -> None:
        self._table = table
        self._seat = seat
        self._wrote: list[bool] = []
        """For each event so far, whether it made a line."""

    def write(self, event: Event | None) -> tuple[str, ...]:
        if event is None or (log := self._table.get(Log)) is None:
            return ()
        is_wanted = log.moves or not isinstance(event, _VERBS)
        if isinstance(event, Started) and any(self._wrote):
            # It follows the setup's own events, which have told the beginning already.
            is_wanted = False
        wording = event.wording(self._seat) if is_wanted else ""
        self._wrote.append(bool(wording) or isinstance(event, Acted))
        return (wording,) if self._wrote[-1] else ()

    def erase(self, event: Event | None) -> int:
        """How many lines the undoing of this event takes off the end."""
        return int(self._wrote.pop()) if event is not None and self._wrote else 0

    def recall(self) -> tuple[str, ...]:
        """The lines so far. Each is worded as the table stood then, so it tells no later secret."""
        table = self._table
        if table.get(Log) is None:
            return ()
        beats = list(table._opening) if len(table._done) <= _MOST_ACTIONS_RECALLED else []
        beats += [beat for entry in table._done[-_MOST_ACTIONS_RECALLED:] for beat in entry.beats]
        lines: list[str] = []
        table._journal.revert(beats)
        to_come = iter(beats)
        try:
            for beat in to_come:
                table._journal.apply([beat])
                lines += self.write(beat.event)
        finally:
            table._journal.apply(list(to_come))
        return tuple(lines)
