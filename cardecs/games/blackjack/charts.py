"""The strategy as a learner meets it: 280 squares, three charts, and a sentence for each row."""

import itertools
from collections.abc import Mapping
from typing import NamedTuple

from cardecs import pages
from cardecs.games.blackjack.kept import Rules
from cardecs.games.blackjack.strategy import UP_CARDS, Kind, preferences
from cardecs.games.blackjack.totals import HEAVIEST

ROWS: dict[Kind, tuple[int, ...]] = {
    "hard": tuple(range(8, 18)),
    "soft": tuple(range(13, 21)),
    "pair": UP_CARDS,
}
LEGEND = "H hit · S stand · D double, else hit · Ds double, else stand · P split · R surrender"

_TITLES = {"hard": "Hard totals", "soft": "Soft totals", "pair": "Pairs"}
_LETTERS = {"hit": "H", "stand": "S", "double": "D", "split": "P", "surrender": "R"}
_COLORS = {
    "H": "#e4e4dc",
    "S": "#d9534f",
    "D": "#f2c94c",
    "Ds": "#f7dd8a",
    "P": "#4aa3df",
    "R": "#9b7fd1",
}
_FADED = 0.22


def value_name(value: int) -> str:
    return "A" if value == 1 else str(value)


def hand_name(kind: Kind, row: int) -> str:
    if kind == "pair":
        return "Pair of Aces" if row == 1 else f"Pair of {row}s"
    return f"{kind.title()} {row}"


class Square(NamedTuple):
    """The hard rows 8 and 17 take in the totals beyond them."""

    kind: Kind
    row: int
    up: int

    @property
    def id(self) -> str:
        return f"{self.kind}:{value_name(self.row)}:{value_name(self.up)}"

    @property
    def name(self) -> str:
        beyond = {("hard", 8): " or less", ("hard", 17): " or more"}.get((self.kind, self.row), "")
        return f"{hand_name(self.kind, self.row)}{beyond} against {value_name(self.up)}"


SQUARES = {
    square.id: square
    for kind, rows in ROWS.items()
    for square in itertools.starmap(Square, itertools.product([kind], rows, UP_CARDS))
}


def rule_for(kind: Kind, row: int, rules: Rules) -> str:
    """A row in words: 'Hard 12: hit against 2, 3 and 7 to A; stand against 4 to 6.'"""
    spans: dict[str, list[str]] = {}
    for move, run in itertools.groupby(UP_CARDS, lambda up: preferences(kind, row, up, rules)[0]):
        ups = [value_name(up) for up in run]
        spans.setdefault(move, []).extend(ups if len(ups) < 3 else [f"{ups[0]} to {ups[-1]}"])
    clauses = [f"{move} against {joined(ups, 'and')}" for move, ups in spans.items()]
    words = "; ".join(clauses) if len(spans) > 1 else f"always {next(iter(spans))}"
    return f"{hand_name(kind, row)}: {words}."


def joined(words: list[str], conjunction: str) -> str:
    return f" {conjunction} ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def chart_of(kind: Kind, rules: Rules, misses: Mapping[str, int] | None = None) -> pages.Chart:
    """With `misses`, clean squares fade and missed ones are ringed."""

    def drawn(row: int, up: int) -> pages.Square:
        code = _code(kind, row, up, rules)
        count = (misses or {}).get(
            Square(kind, max(8, min(row, 17)) if kind == "hard" else row, up).id, 0
        )
        opacity = _FADED if misses is not None and not count else 1.0
        return pages.Square(
            code, _COLORS[code], opacity=opacity, ring=3 if count >= HEAVIEST else 1.5 * bool(count)
        )

    rows = [(name, [drawn(row, up) for up in UP_CARDS]) for name, row in _headings(kind, rules)]
    return pages.Chart(_TITLES[kind], [value_name(up) for up in UP_CARDS], rows)


def _code(kind: Kind, row: int, up: int, rules: Rules) -> str:
    moves = preferences(kind, row, up, rules)
    return "Ds" if moves == ["double", "stand"] else _LETTERS[moves[0]]


def _headings(kind: Kind, rules: Rules) -> list[tuple[str, int]]:
    if kind == "pair":
        return [(f"{value_name(row)}s", row) for row in ROWS[kind]]
    if kind == "soft":
        return [(f"A,{row - 11}", row) for row in ROWS[kind]]

    def is_like(row: int, other: int) -> bool:
        return all(_code(kind, row, up, rules) == _code(kind, other, up, rules) for up in UP_CARDS)

    # Under some rules 8 and 17 are not played like the totals beyond them.
    low = [("5-8", 8)] if is_like(8, 7) else [("5-7", 7), ("8", 8)]
    high = [("17+", 17)] if is_like(17, 18) else [("17", 17), ("18+", 18)]
    return [*low, *((str(row), row) for row in range(9, 17)), *high]
