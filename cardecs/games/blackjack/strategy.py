"""Basic Strategy: the chart for four or more decks, and how the other charts differ from it."""

import functools
from collections.abc import Container, Sequence
from typing import Literal

from cardecs.games.blackjack.kept import Rules
from cardecs.games.blackjack.totals import is_pair, is_soft, total

Move = Literal["hit", "stand", "double", "split", "surrender"]
Kind = Literal["hard", "soft", "pair"]

UP_CARDS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 1)

# A clause is rows, up cards (T is any ten) and the moves to try in order. A pair of aces is row 1.
# `p` splits only where a split hand may double. A later clause wins, and what none names is a hit.
_BASE = """
    hard 9 3456 DH; hard 10 23456789 DH; hard 11 23456789T DH; hard 12 456 S; hard 13-16 23456 S
    hard 15 T RH; hard 16 9TA RH; hard 17-21 23456789TA S
    soft 13-14 56 DH; soft 15-16 456 DH; soft 17 3456 DH; soft 18 278 S; soft 18 3456 DS
    soft 19-21 23456789TA S
    pair 1 23456789TA P; pair 2-3 23 pH; pair 2-3 4567 P; pair 4 56 pH; pair 5 23456789 DH
    pair 6 2 pH; pair 6 3456 P; pair 7 234567 P; pair 8 23456789TA P
    pair 9-10 23456789TA S; pair 9 2345689 P
"""
_TWO_DECKS = "hard 9 2 DH; hard 11 A DH; hard 16 9 H; pair 6 2 P; pair 6 7 pH; pair 7 8 pH"
_ONE_DECK = """
    hard 8 56 DH; hard 15 T H; soft 13-14 4 DH; soft 17 2 DH; soft 18 A S; soft 19 6 DS
    pair 2 3 P; pair 3 8 pH; pair 4 4 pH; pair 4 56 pDH; pair 7 T RS
"""
_HITS_SOFT_17 = "hard 11 A DH; hard 15 A RH; hard 17 A RS; soft 19 6 DS"
_HITS_SOFT_17_BY_DECKS = {
    1: "soft 18 A H; pair 7 A RH; pair 9 A pS",
    2: "soft 14 4 DH; soft 18 2 DS; pair 8 A pRP",
    4: "soft 18 2 DS; pair 8 A RP",
}
_MOVES: dict[str, Move] = {"H": "hit", "S": "stand", "D": "double", "P": "split", "R": "surrender"}


def preferences(kind: Kind, row: int, up: int, rules: Rules) -> list[Move]:
    """One square's moves, best first, without those that the table never allows."""
    letters = _chart(min(rules.decks, 4), rules.hits_soft_17).get((kind, row, up), "H")
    letters = letters.replace("p", "P" * rules.double_after_split)
    moves = [_MOVES[letter] for letter in letters if letter != "R" or rules.surrender]
    return moves[:1] if moves[0] == "split" else moves


def row_of(values: Sequence[int], *, may_split: bool) -> tuple[Kind, int]:
    if may_split and is_pair(values):
        return "pair", values[0]
    return "soft" if is_soft(values) else "hard", total(values)


def best_move(values: Sequence[int], up: int, rules: Rules, legal: Container[str]) -> Move:
    """The best of the `legal` moves, which always include hitting and standing."""
    kind, row = row_of(values, may_split="split" in legal)
    return next(move for move in preferences(kind, row, up, rules) if move in legal)


@functools.cache
def _chart(decks: int, hits_soft_17: bool) -> dict[tuple[str, int, int], str]:
    layers = [_BASE, _TWO_DECKS * (decks <= 2), _ONE_DECK * (decks == 1)]
    layers += [_HITS_SOFT_17, _HITS_SOFT_17_BY_DECKS[decks]] * hits_soft_17
    chart: dict[tuple[str, int, int], str] = {}
    for clause in filter(str.strip, ";".join(layers).replace("\n", ";").split(";")):
        kind, rows, ups, letters = clause.split()
        first, _, last = rows.partition("-")
        for row in range(int(first), int(last or first) + 1):
            chart |= {(kind, row, "A23456789T".index(up) + 1): letters for up in ups}
    return chart
