"""What all questions share: their wording, their rule, and what follows an answer."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from cardecs._util.text import quote
from cardecs.errors import SetupError
from cardecs.rules.callbacks import as_a_rule, require_plain, taking
from cardecs.rules.entities import Pile, TableCard
from cardecs.rules.flow.frame import Frame
from cardecs.rules.flow.steps import (
    Parts,
    Step,
    StepLike,
    Steps,
    Varying,
    Wait,
    follow_with,
    value_of,
    varying,
)

if TYPE_CHECKING:
    from cardecs.rules.table import Table

Q = TypeVar("Q", bound="Question")
Then = StepLike
Refusal = Callable[..., str | None]
Source = Varying[str | Pile | Iterable[TableCard]]


class Question(Wait):
    """A step that asks its seat something. `Ask` makes one."""

    def __init__(
        self, wording: Varying[str], then: Then | None, rule: Refusal | None, **settings: Any
    ) -> None:
        if not (isinstance(wording, str) or callable(wording)):
            raise SetupError(f"A question's wording comes first, not {quote(wording)}.")
        self._wording, self._rule = varying(wording), given_an_answer(rule, "rule=")
        is_a_step = isinstance(then, Step | list | tuple | type)
        self._then = Steps(then) if is_a_step else given_an_answer(then, "then=")
        for name, value in settings.items():
            setattr(self, name, value.name if isinstance(value, Pile) else value)

    def __repr__(self) -> str:
        return f"the question {self._wording!r}" if isinstance(self._wording, str) else "a question"

    def _within(self) -> Iterable[Step]:
        return (self._then,) if isinstance(self._then, Step) else ()

    def _next(self, table: Table, frame: Frame) -> Parts:
        is_nobodys = frame.seat is None and table.seats > 1
        is_open = not frame.count and (is_nobodys or self._can_answer(table, frame.seat or 0))
        return ((self, frame.seat),) if is_open else ()

    def _can_answer(self, table: Table, seat: int) -> bool:
        raise NotImplementedError

    def _wording_for(self, table: Table, seat: int) -> str:
        return str(value_of(self._wording, table, seat))

    def _refusal(self, table: Table, seat: int, answer: object) -> str | None:
        return judged(self._rule, table, seat, answer)

    def _answered(self, table: Table, seat: int, answer: object) -> None:
        if isinstance(self._then, Step):
            table.push(self._then)
        elif self._then is not None:
            follow_with(table, self._then(table, table.seat(seat), answer), self._then)


def given_an_answer(function: Any, setting: str) -> Any:
    if function is None:
        return None
    role = f"A function for {setting}"
    return as_a_rule(require_plain(taking(function, role, "table", "player", "answer")))


def judged(rule: Refusal | None, table: Table, seat: int, answer: object) -> str | None:
    reason = None if rule is None else rule(table, table.seat(seat), answer)
    if reason is not None and not (reason and isinstance(reason, str)):
        raise SetupError(
            f"{getattr(rule, '__name__', 'A rule')} returned {quote(reason)}. "
            "Return a sentence to refuse, or None to allow."
        )._suspecting(rule)
    return reason


def asked(table: Table, seat: int, kind: type[Q]) -> list[Q]:
    """The questions of this kind that are open for the seat."""
    flow = table._transaction.flow
    wait = None if flow is None else flow.wait_for(seat)
    if wait is None:
        return []
    step: Any = wait.step
    return [each for each in step._questions or (step,) if isinstance(each, kind)]


def pile_called(given: Varying[str | Pile], table: Table, seat: int) -> Pile:
    name: Any = value_of(given, table, seat)
    is_own = isinstance(name, str) and f"{name}-{seat}" in table
    return table._pieces.as_pile(f"{name}-{seat}" if is_own else name)


def cards_in(given: Source, table: Table, seat: int) -> list[TableCard]:
    source: Any = value_of(given, table, seat)
    if not isinstance(source, str):
        return table._pieces.as_cards(source)
    own = f"{source}-{seat}"
    if own in table and table[own].owner == seat:
        return list(table[own])
    if source in table:
        return list(table[source])
    return [pile.top for pile in table._pieces.targets(source) if pile.top is not None]
