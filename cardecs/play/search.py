"""The search behind hints, and behind the notice that a game is stuck."""

from collections import deque
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

from cardecs.components.roles import Draws, Redeals
from cardecs.play.progress import Gain, Judge
from cardecs.rules.actions import Action
from cardecs.rules.bookkeeping import InPile, Score
from cardecs.rules.draw import Draw
from cardecs.rules.journal import Beat, Change
from cardecs.rules.table import Table

MOST_POSITIONS = 5000

_Difference = Mapping[tuple[int, type], Change]


class _Line(NamedTuple):
    actions: tuple[Action, ...]
    difference: _Difference


class Search:
    """Looks breadth first for the shortest line that makes progress, a few positions at a time.

    Following such lines cannot loop, since each ends better than it began. A line stops where it
    would show a hidden card, so no advice rests on one. The table is left as it was found.
    """

    def __init__(self, table: Table, seat: int) -> None:
        self.plan: tuple[Action, ...] = ()
        self.is_open_ended = False
        """Whether play can go somewhere that is not judged here: to another seat, or to an end."""
        self._table = table
        self._seat = seat
        self._judge = Judge(table, seat)
        self._open = deque([_Line((), {})])
        self._best_score: dict[Hashable, int] = {frozenset(): table.scores[seat]}
        self._visited = 0
        self._kinds_met: set[type] = set()
        has_pass_limit = any(draws.passes for _, draws in table.query(Draws))
        self._ignored = {InPile, Score} if has_pass_limit else {InPile, Score, Redeals}

    @property
    def done(self) -> bool:
        return bool(self.plan) or not self._open or self._visited >= MOST_POSITIONS

    @property
    def dead_end(self) -> str | None:
        """Why play is pointless, if that is proved: every reachable position has been seen."""
        if self.plan or self._open or self.is_open_ended or self._table.over:
            return None
        if not self._kinds_met:
            return "No moves left."
        if all(issubclass(kind, Draw) for kind in self._kinds_met):
            return "No card can be played, however often you draw."
        return "The moves that remain lead nowhere."

    def advance(self, positions: int) -> None:
        for _ in range(positions):
            if self.done:
                return
            line = self._open.popleft()
            path = [Beat("none", list(line.difference.values()))]
            self._table._journal.apply(path)
            try:
                self._expand(line)
            finally:
                self._table._journal.revert(path)

    def _expand(self, line: _Line) -> None:
        table = self._table
        self._visited += 1
        self.is_open_ended |= table.seats > 1
        best: Gain | None = None
        for action in table.legal_actions(self._seat):
            self._kinds_met.add(type(action))
            beats = table._try(action, self._seat)
            try:
                longer = _Line((*line.actions, action), _merged(line.difference, beats))
                if not self._is_new(longer.difference):
                    continue
                gain = self._judge.gain(beats)
                if gain.is_progress:
                    if best is None or gain > best:
                        best, self.plan = gain, longer.actions
                elif table.over:
                    self.is_open_ended = True
                elif table.seats == 1:
                    self._open.append(longer)
            finally:
                table._journal.revert(beats)

    def _is_new(self, difference: _Difference) -> bool:
        parts = [(key, c.after) for key, c in difference.items() if c.kind not in self._ignored]
        try:
            position = frozenset(parts)
        except TypeError:
            position = frozenset((key, repr(value)) for key, value in parts)
        # A position met again is news only with a higher score, on which a win might hang.
        score = self._table.scores[self._seat]
        if position in self._best_score and score <= self._best_score[position]:
            return False
        self._best_score[position] = score
        return True


def _merged(difference: _Difference, beats: Sequence[Beat]) -> _Difference:
    merged = dict(difference)
    for beat in beats:
        for change in beat.changes:
            key = change.entity, change.kind
            before = merged.pop(key, change).before
            if before != change.after:
                merged[key] = change._replace(before=before)
    return merged
