"""Asking for a word, a number, or yes or no."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from cardecs._util.text import quote
from cardecs.errors import RefusedError, SetupError
from cardecs.rules.actions import Action
from cardecs.rules.flow.questions import (
    Question,
    asked,
)
from cardecs.rules.flow.steps import (
    Step,
    Varying,
    number_of,
    value_of,
)
from cardecs.rules.gestures import Amount, Button, Gesture

if TYPE_CHECKING:
    from cardecs.rules.table import Table

_MOST_NUMBERS_LISTED = 21


class ValueQuestion(Question):
    def _values(self, table: Table, seat: int) -> Sequence[Any]:
        """Those that are offered."""
        raise NotImplementedError

    def _takes(self, table: Table, seat: int, value: object) -> bool:
        return any(type(v) is type(value) and v == value for v in self._values(table, seat))

    def _gesture(self, table: Table, seat: int, value: Any) -> Gesture:
        return Button(value)

    def _is_answered_unseen(self) -> bool:
        return True

    def _can_answer(self, table: Table, seat: int) -> bool:
        return any(self._refusal(table, seat, v) is None for v in self._values(table, seat))


class ChoiceQuestion(ValueQuestion):
    _choices: Varying[Iterable[str]]

    def _values(self, table: Table, seat: int) -> Sequence[str]:
        given = value_of(self._choices, table, seat)
        choices = list(given) if isinstance(given, Iterable) else [None]
        if isinstance(given, str) or not all(isinstance(each, str) and each for each in choices):
            raise SetupError(f"The choices of {self!r} are {quote(given)}. Give a list of words.")
        return list(dict.fromkeys(choices))

    def _gesture(self, table: Table, seat: int, value: str) -> Gesture:
        return Button(value[0].upper() + value[1:])


class NumberQuestion(ValueQuestion):
    _low: Varying[int]
    _high: Varying[int]
    _button: str

    def _range(self, table: Table, seat: int) -> range:
        low = number_of(self._low, "The lowest answer", table, seat)
        return range(low, number_of(self._high, "The highest answer", table, seat) + 1)

    def _values(self, table: Table, seat: int) -> Sequence[int]:
        every, gaps = self._range(table, seat), _MOST_NUMBERS_LISTED - 1
        if len(every) <= _MOST_NUMBERS_LISTED:
            return every
        spread = [every[(len(every) - 1) * n // gaps] for n in range(gaps + 1)]
        legal = (n for n in itertools.chain(spread, every) if not self._refusal(table, seat, n))
        return sorted({*spread, *itertools.islice(legal, 1)})

    def _takes(self, table: Table, seat: int, value: object) -> bool:
        return type(value) is int and value in self._range(table, seat)

    def _gesture(self, table: Table, seat: int, value: int) -> Gesture:
        every = self._range(table, seat)
        return Amount(Button(self._button), "value", every[0], every[-1])


class YesNoQuestion(ValueQuestion):
    _outcomes: dict[bool, Step]
    _buttons: tuple[str, str]

    def _within(self) -> Iterable[Step]:
        return self._outcomes.values()

    def _values(self, table: Table, seat: int) -> Sequence[bool]:
        return True, False

    def _gesture(self, table: Table, seat: int, value: bool) -> Gesture:
        yes, no = self._buttons
        return Button(yes, "y") if value else Button(no, "n", style="plain")

    def _answered(self, table: Table, seat: int, answer: Any) -> None:
        table.push(self._outcomes[answer])


@dataclass(frozen=True, eq=False)
class Answer(Action):
    """Answer `Ask.choice` with a word, `Ask.number` with a number, or `Ask.yes_no` with a bool."""

    value: str | bool | int

    def __eq__(self, other: object) -> bool:
        # In Python, True is 1.
        return isinstance(other, Answer) and repr(self.value) == repr(other.value)

    def __hash__(self) -> int:
        return hash(self.value)

    @classmethod
    def offer(cls, table: Table, seat: int) -> list[Self]:
        open_ = asked(table, seat, ValueQuestion)
        return [cls(value) for question in open_ for value in question._values(table, seat)]

    def refusal(self, table: Table, seat: int) -> str | None:
        if (question := self._question(table, seat)) is None:
            return "That is not one of your choices."
        return question._refusal(table, seat, self.value)

    def apply(self, table: Table, seat: int) -> None:
        question = self._question(table, seat)
        assert question is not None
        question._answered(table, seat, self.value)

    def gesture(self, table: Table, seat: int) -> Gesture:
        if (question := self._question(table, seat)) is None:
            raise RefusedError("That is not one of your choices.")
        return question._gesture(table, seat, self.value)

    def wording(self, table: Table, seat: int) -> str:
        made = self.gesture(table, seat)
        return f"{made.button.label} {self.value}" if isinstance(made, Amount) else made.label  # type: ignore[union-attr]

    def _question(self, table: Table, seat: int) -> ValueQuestion | None:
        open_ = asked(table, seat, ValueQuestion)
        return next((each for each in open_ if each._takes(table, seat, self.value)), None)


ValueQuestion._awaits = (Answer,)
