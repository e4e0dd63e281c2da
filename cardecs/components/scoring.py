"""Rounds, and the sheet on which they are scored."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Round:
    """On the table: the number of the round that is being played, from 1."""

    number: int


@dataclass(frozen=True, slots=True)
class RoundScore:
    """One line of a score sheet: each seat's points, and named details with a value a seat.

    `personal` names the details in which each partner has a value of their own.
    """

    points: tuple[int, ...]
    details: tuple[tuple[str, tuple[str, ...]], ...] = ()
    title: str = ""
    personal: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class ScoreSheet:
    """On the table: every round that `table.score_round` has scored, the first first."""

    rounds: tuple[RoundScore, ...] = ()
