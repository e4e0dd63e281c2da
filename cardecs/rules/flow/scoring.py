"""Scoring a round, and telling from the scores when a game is over and who has won."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, TypeVar

from cardecs._util.text import counted, quote
from cardecs.components.scoring import Round, RoundScore, ScoreSheet
from cardecs.errors import SetupError
from cardecs.rules.announcing import RoundScored
from cardecs.rules.flow.steps import Varying, value_of

if TYPE_CHECKING:
    from cardecs.rules.table import Table

T = TypeVar("T")


def score_round(
    table: Table, points: Iterable[int], details: Mapping[str, Iterable[object]], title: str
) -> None:
    each = _for_each_seat(table, points, "points")
    for team in table.teams:
        if len({each[player.seat] for player in team}) > 1:
            raise SetupError(
                f"Partners share a score, and were given different points in {quote(each)}. "
                "Give one number for each team."
            )
        table.score(each[team[0].seat], seat=team[0].seat)
    given = {str(name): tuple(v) if isinstance(v, Iterable) else v for name, v in details.items()}
    told = tuple(
        (name, tuple(map(str, _for_each_seat(table, values, repr(name)))))
        for name, values in given.items()
    )
    personal = tuple(name for name, values in given.items() if len(values) > len(table.teams))
    earlier, now = table.get(ScoreSheet, ScoreSheet()).rounds, table.get(Round)
    title = str(title) or (f"Hand {now.number}" if now else f"Round {len(earlier) + 1}")
    rounds = *earlier, RoundScore(each, told, title, personal)
    table.set(ScoreSheet(rounds))
    table.emit(RoundScored(len(rounds)))


def _for_each_seat(table: Table, given: Iterable[T], what: str) -> tuple[T, ...]:
    values, teams = tuple(given) if isinstance(given, Iterable) else (), len(table.teams)
    if len(values) not in (table.seats, teams):
        wanted = counted(table.seats, "seat") + f" or {teams} teams" * (teams < table.seats)
        raise SetupError(f"The {what} {quote(given)} cannot be scored. Give a list for {wanted}.")
    return tuple(values[seat % len(values)] for seat in range(table.seats))


def leaders(table: Table) -> list[int]:
    """The seats that have the best score."""
    scores = table.scores
    best = (min if table.game._declaration.wins == "lowest" else max)(scores)
    return [seat for seat, score in enumerate(scores) if score == best]


def finish_by_score(table: Table) -> None:
    """Where every side has the same score, it is a draw."""
    ahead = leaders(table)
    table.finish(ahead if len(ahead) < table.seats or len(table.teams) == 1 else ())


def score_reaches(points: Varying[int]) -> Callable[[Table], bool]:
    """For `until=`: someone has this many points, and no other side shares the best score."""

    def is_reached(table: Table) -> bool:
        sides = {table.seat(seat).team for seat in leaders(table)}
        return max(table.scores) >= value_of(points, table) and len(sides) == 1

    return is_reached
