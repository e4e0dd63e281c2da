"""Typing an answer, and handing it in. Each key carries the time since the one before."""

from dataclasses import dataclass, replace
from typing import Self

import cardecs as cx
from cardecs.games.blackjack.kept import Counting
from cardecs.games.blackjack_counting.quiz import Count, Quiz, verdict

_MOST_DIGITS = 3
_LARGEST: int = 10**_MOST_DIGITS - 1
_LONGEST_ANSWER = 30_000
_STEPS = {"up": 1, "+": 1, "down": -1}
_KEYS = ("down", "up", "+", "-", "backspace", *"0123456789")


def _unless_asking(table: cx.Table) -> str | None:
    return None if table.need(Quiz).is_asking else "No count is being asked for."


def _after(table: cx.Table, milliseconds: int) -> Quiz:
    quiz = table.need(Quiz)
    return replace(
        quiz, milliseconds=min(quiz.milliseconds + max(milliseconds, 0), _LONGEST_ANSWER)
    )


@dataclass(frozen=True)
class Type(cx.Action):
    key: str
    milliseconds: cx.Elapsed = 0

    @classmethod
    def offer(cls, table: cx.Table, seat: int) -> list[Self]:
        return [cls(key) for key in _KEYS if table.need(Quiz).is_asking]

    def refusal(self, table: cx.Table, seat: int) -> str | None:
        return _unless_asking(table) if self.key in _KEYS else f"An answer has no key {self.key!r}."

    def gesture(self, table: cx.Table, seat: int) -> cx.Button | cx.Key:
        label = {"down": "−1", "up": "+1"}.get(self.key)
        return cx.Key(self.key) if label is None else cx.Button(label, self.key, style="plain")

    def apply(self, table: cx.Table, seat: int) -> None:
        quiz = _after(table, self.milliseconds)
        digits, is_negative = quiz.digits, quiz.is_negative
        if self.key in _STEPS:
            stepped = max(-_LARGEST, min(quiz.entry + _STEPS[self.key], _LARGEST))
            digits, is_negative = str(abs(stepped)), stepped < 0
        elif self.key == "-":
            is_negative = not is_negative
        elif self.key == "backspace":
            digits, is_negative = digits[:-1], is_negative and bool(digits)
        else:
            digits = str(int(digits + self.key))[:_MOST_DIGITS]
        table.set(replace(quiz, digits=digits, is_negative=is_negative))


@dataclass(frozen=True)
class Answer(cx.Action):
    milliseconds: cx.Elapsed = 0

    @classmethod
    def offer(cls, table: cx.Table, seat: int) -> list[Self]:
        return [cls()] if table.need(Quiz).is_asking else []

    def refusal(self, table: cx.Table, seat: int) -> str | None:
        return _unless_asking(table)

    def gesture(self, table: cx.Table, seat: int) -> cx.Button:
        return cx.Button("Answer", "enter")

    def apply(self, table: cx.Table, seat: int) -> None:
        quiz, stats = _after(table, self.milliseconds), table.need(Counting)
        marked = verdict(table, quiz)
        is_right = marked.startswith("✓")
        streak = (quiz.streak + 1) * is_right
        table.emit(cx.Sound("correct" if is_right else "wrong"))
        best, spent = max(stats.best_streak, streak), stats.milliseconds + quiz.milliseconds
        table.set(Counting(stats.answers + 1, stats.correct + is_right, best, spent))
        asks_more = quiz.phase == "running" and table.need(Count).quizzes % 2 == 0
        verdicts = (*quiz.verdicts, marked)
        table.set(Quiz("true" if asks_more else "marked", verdicts=verdicts, streak=streak))
