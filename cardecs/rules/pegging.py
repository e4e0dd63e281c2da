"""Where the back pegs of a `PegBoard` stand: at each seat's score before its latest."""

from cardecs.rules.bookkeeping import TABLE, Score
from cardecs.rules.journal import Beat
from cardecs.rules.table import Table


class BackPegs:
    """Follows a table's beats, forwards and back, from where it stands."""

    def __init__(self, table: Table, *, is_dealt: bool) -> None:
        self._earlier: list[list[int]] = [[0] for _ in range(table.seats)]
        history = table._history
        if is_dealt:
            for beats in history.origin.beats, *(entry.beats for entry in history.done):
                for beat in beats:
                    self.note(beat, undoing=False)

    @property
    def holes(self) -> tuple[int, ...]:
        return tuple(scores[-1] for scores in self._earlier)

    def note(self, beat: Beat, *, undoing: bool) -> None:
        for entity, kind, before, _ in beat.changes:
            if kind is Score and isinstance(before, Score):
                scores = self._earlier[entity - TABLE - 1]
                if not undoing:
                    scores.append(before.points)
                elif scores[1:]:
                    scores.pop()
