"""The trainer's words, and its chart of mistakes."""

import cardecs as cx
from cardecs.games.blackjack.charts import (
    ROWS,
    SQUARES,
    chart_of,
    hand_name,
    joined,
    rule_for,
)
from cardecs.games.blackjack.common import GOLD, KEYS, LOSE, TEXT, WIN, accuracy
from cardecs.games.blackjack.kept import Drill, Training
from cardecs.games.blackjack.strategy import row_of
from cardecs.games.blackjack.totals import values_of
from cardecs.games.blackjack_training.hands import (
    Question,
    drilled_rules,
    offered_moves,
    right_move,
)
from cardecs.pages import Page

_WORST = 5
_LEGEND = "H hit · S stand · D, Ds double · P split · R surrender"


def show(table: cx.Table) -> None:
    question, stats, rules = table.need(Question), table.need(Training), drilled_rules(table)
    kind, row = row_of(values_of(table["hand"]), may_split=True)
    best, verdict = right_move(table), cx.Badge(hand_name(kind, row), TEXT, size=20)
    moves = joined([f"{move} ({KEYS[move].upper()})" for move in offered_moves(table)], "or")
    words = f"{moves[0].upper()}{moves[1:]}?"
    if question.phase == "right":
        verdict = cx.Badge(f"✓ {verdict.text}: {best}", WIN, size=20)
        words = rule_for(kind, row, rules)
    elif question.phase == "wrong":
        verdict = cx.Badge(f"✗ {verdict.text}: {best}, not {question.answer}", LOSE, size=20)
        words = rule_for(kind, row, rules)
    elif question.was_told:
        verdict = cx.Badge(f"{verdict.text}: the dealer says {best}", GOLD, size=20)
        words = f"{rule_for(kind, row, rules)} This hand will not count."
    table["hand"].set(verdict)
    table.set(cx.Label(words))
    top = {
        "Streak": question.streak,
        "Best": stats.best_streak,
        "Accuracy": accuracy(stats.correct, stats.seen),
    }
    whose = "Table rules" if table.need(Drill).table_rules else "Rules"
    bottom = {
        "Hands": stats.seen,
        "Correct": stats.correct,
        whose: rules.summary.replace(f" · pays {rules.pays}", ""),
    }
    table.set(cx.Figures(top, bottom=bottom))


def mistakes(table: cx.Table) -> Page:
    misses = dict(table.need(Training).misses)
    worst = sorted(misses, key=lambda square: (-misses[square], square))[:_WORST]
    return Page(
        "Mistakes",
        _LEGEND if misses else "No square is waiting for a right answer.",
        charts=[chart_of(kind, drilled_rules(table), misses) for kind in ROWS],
        terms=[(f"{misses[square]} ×", SQUARES[square].name) for square in worst],
    )
