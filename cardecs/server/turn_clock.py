"""The turn clock. When a person's runs out, the computer makes that one move for them."""

import math

from cardecs.components.seating import Intermission, Waiting
from cardecs.match.match import Match

LAG_SECONDS = 2.0
"""Allowed beyond what is shown, for a move that is on its way."""


class TurnClock:
    """It is not stored, so after a restart the move in hand has all of its time again."""

    def __init__(self, seconds: int | None) -> None:
        self._seconds = seconds
        self._used: dict[int, float] = {}
        self._position: object = None

    @property
    def is_running(self) -> bool:
        return bool(self._used)

    @property
    def overdue(self) -> set[int]:
        most = (self._seconds or 0) + LAG_SECONDS
        return {seat for seat, used in self._used.items() if used >= most}

    def left(self, seat: int) -> int | None:
        if self._seconds is None or seat not in self._used:
            return None
        return max(0, math.ceil(self._seconds - self._used[seat]))

    def advance(self, match: Match, seconds: float) -> None:
        """A seat's time passes only once its screen has shown the position."""
        if self._seconds is None:
            return
        history = match.history
        if (position := (match.tables, history.steps)) != self._position:
            before, self._position = self._position, position
            moves = history.steps - before[1] if isinstance(before, tuple) else 0
            # While several choose at once, one's move gives the others no more time.
            movers = {entry.seat for entry in history.done[-moves:]} if moves > 0 else None
            self._used = {
                person: 0.0
                if movers is None or match.played_by(person) in movers
                else self._used.get(person, 0.0)
                for person in _awaited(match)
            }
            return
        waiting = {seat for each in match.channels if not each.is_still for seat in each.seats}
        for seat in self._used.keys() - waiting:
            self._used[seat] += seconds


def _awaited(match: Match) -> list[int]:
    table = match.table
    if table.over or match.is_racing or table.get(Intermission):
        return []
    waiting = table.get(Waiting)
    seats = [table.turn] if table.turn is not None else waiting.seats if waiting else match.people
    return [
        person
        for person in match.people
        if (seat := match.played_by(person)) in seats and table.legal_actions(seat)
    ]
