"""Running totals of games. All are whole numbers, so they add up the same in any order."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Ending = Literal["finished", "capped", "stuck"]

SCORE_BITS = 64
"""Scores are summed in units of 2**-64."""

_MOST_FAILURES = 5
_EXACT_LENGTHS = 1000


class Played(NamedTuple):
    """One game. A race has no `starter`. `cards` holds each (title, seat) that was played."""

    ending: Ending
    steps: int
    winners: Collection[int]
    scores: Sequence[float]
    starter: int | None
    cards: Iterable[tuple[str, int]]


class Failure(NamedTuple):
    """A game in which the rules or a bot raised, with the record that leads there.

    `place` is the file and line, and `doing` is what was under way.
    """

    number: int
    message: str
    place: str
    doing: str
    record: bytes


@dataclass
class Tally:
    seats: int
    steps: int = 0
    seconds: float = 0.0
    no_winner: int = 0
    failed: int = 0
    endings: Counter[Ending] = field(default_factory=Counter)
    wins: Counter[int] = field(default_factory=Counter)
    scores: Counter[int] = field(default_factory=Counter)
    squared_scores: Counter[int] = field(default_factory=Counter)
    openings: Counter[tuple[bool, int]] = field(default_factory=Counter)
    """Games by whether the seat that began won, and by how many others did."""
    lengths: Counter[int] = field(default_factory=Counter)
    """Finished games by their steps, to three digits."""
    finished_steps: int = 0
    cards: Counter[tuple[str, int, bool]] = field(default_factory=Counter)
    """Games by a card's title, the seat that played it, and whether that seat won."""
    failures: Mapping[str, Failure] = field(default_factory=dict)
    """The earliest at each place."""

    @property
    def games(self) -> int:
        return self.endings.total() + self.failed

    def add(self, game: Played) -> None:
        ending, steps, winners, scores, starter, cards = game
        self.endings[ending] += 1
        self.steps += steps
        for seat in winners:
            self.wins[seat] += 1
        for seat, score in enumerate(scores):
            exact = int(math.ldexp(score, SCORE_BITS))
            self.scores[seat] += exact
            self.squared_scores[seat] += exact * exact
        if starter is not None:
            has_won = starter in winners
            self.openings[has_won, len(winners) - has_won] += 1
        if ending == "finished":
            self.no_winner += not winners
            self.finished_steps += steps
            self.lengths[
                steps if steps < _EXACT_LENGTHS else round(steps, 3 - len(str(steps)))
            ] += 1
        for title, seat in cards:
            self.cards[title, seat, seat in winners] += 1

    def add_failure(self, failure: Failure, steps: int) -> None:
        self.failed += 1
        self.steps += steps
        self.failures = _earliest([*self.failures.values(), failure])

    def __add__(self, other: "Tally") -> "Tally":
        """A new one, so that Ctrl-C cannot leave a total half added."""
        total = Tally(self.seats)
        for name, mine in vars(self).items():
            if isinstance(mine, Counter):
                # Counter's own + would drop the totals that are below zero.
                getattr(total, name).update(mine)
                getattr(total, name).update(getattr(other, name))
            elif name not in ("seats", "failures"):
                setattr(total, name, mine + getattr(other, name))
        total.failures = _earliest([*self.failures.values(), *other.failures.values()])
        return total


def _earliest(failures: Iterable[Failure]) -> dict[str, Failure]:
    by_place: dict[str, Failure] = {}
    for failure in sorted(failures):
        if len(by_place) < _MOST_FAILURES:
            by_place.setdefault(failure.place, failure)
    return by_place
