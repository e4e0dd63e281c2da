"""The steps that a flow is made of, and how each goes on to the next."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable, Iterable, Sequence
from types import FunctionType
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeAlias, TypeVar, overload

from cardecs._util.text import quote, unknown
from cardecs.errors import SetupError
from cardecs.rules.actions import Action
from cardecs.rules.callbacks import as_a_rule, require_plain, required_arguments, takes
from cardecs.rules.entities import Player

if TYPE_CHECKING:
    from cardecs.rules.flow.frame import Frame
    from cardecs.rules.game import Game
    from cardecs.rules.table import Table

T = TypeVar("T")
Varying: TypeAlias = T | Callable[..., T]
"""A value, or a function `(table)` or `(table, player)` that gives it when it is needed."""
StepLike: TypeAlias = "Step | type[Action] | Callable[..., Any] | Sequence[Any] | None"
"""A step, a function, an action's class, a list of these in order, or None for nothing."""
Written: TypeAlias = tuple[str, int]
"""A file, and a line of it."""

_OURS = "cardecs.rules.", "cardecs.kits.", "functools"


Parts: TypeAlias = "Sequence[tuple[Step, int | None]]"
"""What runs next, each with its seat. Several run at once, and none ends the step."""


class Step:
    """A part of a flow. To write a kit, subclass it and give its `parts`."""

    name: str = ""
    """With a name it is a phase, which `table.end_phase` can cut short."""
    actions: ClassVar[tuple[type[Action], ...]] = ()
    """Those that it adds to the game, if only its functions name them."""
    _written_at: Written | None = None
    """Where the game made it, since none of the game's lines is running when it goes wrong."""

    def __new__(cls, *arguments: Any, **settings: Any) -> Self:
        step = super().__new__(cls)
        if cls is not Steps and cls is not Call:
            caller = sys._getframe(1)
            while caller.f_back and caller.f_globals.get("__name__", "").startswith(_OURS):
                caller = caller.f_back
            step._written_at = caller.f_code.co_filename, caller.f_lineno
        return step

    def parts(self) -> Iterable[StepLike]:
        """What it runs, in order. This is asked once."""
        return ()

    def install(self, game: Game) -> None:
        """Add what it needs to the game, such as an overlay, when the flow is declared."""

    def prepare(self, table: Table) -> None:
        """Add what it needs to a new table, such as piles, after the game's own setup."""

    def __repr__(self) -> str:
        return type(self).__name__

    @functools.cached_property
    def _parts(self) -> tuple[Step, ...]:
        return tuple(as_step(part) for part in self.parts() if part is not None)

    @functools.cached_property
    def _walked(self) -> list[Step]:
        """It and every step declared within it, once each, in reading order."""
        within = (step for part in self._within() for step in part._walked)
        return list({id(step): step for step in (self, *within)}.values())

    def _next(self, table: Table, frame: Frame) -> Parts:
        """Asked when the step begins, and again whenever what it last gave has ended."""
        parts = self._parts
        return ((parts[frame.count], frame.seat),) if frame.count < len(parts) else ()

    def _within(self) -> Iterable[Step]:
        """Every step that it may run, so far as that is declared."""
        return self._parts

    def _kinds(self) -> Iterable[type[Action]]:
        return self.actions


class Steps(Step):
    """Steps in order. With a `name` they are a phase, which `table.end_phase` can cut short."""

    def __init__(self, *steps: StepLike, name: str = "") -> None:
        self.name = str(name)
        self._parts = tuple(as_step(step) for step in steps if step is not None)


class Call(Step):
    """A plain function as a step. What it returns is run next."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = as_a_rule(require_plain(varying(function)))
        self._is_for_nobody = required_arguments(function) < 2
        if code := getattr(function, "__code__", None):
            self._written_at = code.co_filename, code.co_firstlineno

    def __repr__(self) -> str:
        return str(getattr(self.function, "__qualname__", "Call"))

    def _next(self, table: Table, frame: Frame) -> Parts:
        if not frame.count:
            call = self.function
            returned = call(table) if self._is_for_nobody else value_of(call, table, frame.seat)
            if returned is not None:
                follow_with(table, returned, call)
        return ()


class Wait(Step):
    """A step that waits for its seat to make one of some kinds of action."""

    _awaits: tuple[type[Action], ...] = ()
    _questions: tuple[Wait, ...] = ()
    """Those that are open at once, where there are several."""

    def _kinds(self) -> Iterable[type[Action]]:
        return self._awaits

    def _next(self, table: Table, frame: Frame) -> Parts:
        return () if frame.count else ((self, frame.seat),)

    def _wording_for(self, table: Table, seat: int) -> str:
        return ""

    def _is_answered_unseen(self) -> bool:
        """Whether an answer moves no card by itself, so that the other seats may not learn it."""
        return any(question._is_answered_unseen() for question in self._questions)


def as_step(given: StepLike) -> Step:
    if isinstance(given, Step):
        return given
    if isinstance(given, type) and issubclass(given, Action):
        wait = Wait()
        wait._awaits = (given,)
        return wait
    if isinstance(given, type) and issubclass(given, Step):
        raise SetupError(f"A flow was given the class {given.__name__}. Call it to make one.")
    if isinstance(given, list | tuple) or given is None:
        return Steps(*(given or ()))
    if isinstance(given, Action):
        name = type(given).__name__
        raise SetupError(f"A flow waits for a kind of action. Write {name}, with no brackets.")
    if not callable(given) or isinstance(given, type):
        raise SetupError(
            f"{quote(given)} cannot be a step. Give a step, a function or an action's class."
        )
    return Call(given)


def follow_with(table: Table, returned: object, function: object) -> None:
    """Push what one of an author's functions has returned."""
    if returned is None:
        return
    if not (isinstance(returned, Step | list | tuple) or callable(returned)):
        name = getattr(function, "__name__", "A step")
        raise SetupError(
            f"{name} returned {quote(returned)}. Return a step to run next, or nothing."
        )._suspecting(function)
    table.push(returned)


def varying(given: T) -> T:
    """A setting that may be a function, once that is known to take the right arguments."""
    if callable(given) and not (takes(given, 1) or takes(given, 2)):
        name = getattr(given, "__name__", "<lambda>")
        which = "This one" if name == "<lambda>" else name
        raise SetupError(
            f"A function in a flow takes (table) or (table, player). {which} does not."
        )
    return given


@overload
def value_of(given: Callable[..., T], table: Table, player: Player | int | None = None) -> T: ...
@overload
def value_of(given: Varying[T], table: Table, player: Player | int | None = None) -> T: ...
def value_of(given: Varying[T], table: Table, player: Player | int | None = None) -> T:
    """A step's setting: itself, or what a function `(table)` or `(table, player)` gives."""
    if not callable(given):
        return given
    if type(given) is FunctionType and given.__code__.co_argcount == 1:
        return given(table)  # type: ignore[no-any-return]
    if not _takes_a_player(getattr(given, "__func__", given), hasattr(given, "__func__")):
        return given(table)
    if player is None and table.seats > 1:
        name = getattr(given, "__name__", "A function")
        raise SetupError(
            f"{name} takes a player, and here it is nobody's turn. "
            "Put it in InTurn, Turns, Together or For, or have it take only (table)."
        )._suspecting(given)
    return given(table, table.seat(player or 0))


def number_of(given: Varying[int], setting: str, table: Table, seat: int | None) -> int:
    number = value_of(given, table, seat)
    if not isinstance(number, int):
        raise SetupError(f"{setting} is {quote(number)}. Give a whole number.")._suspecting(given)
    return number


@functools.lru_cache(maxsize=1024)
def _takes_a_player(function: Callable[..., object], is_bound: bool) -> bool:
    return required_arguments(function) - is_bound > 1


def option(name: str) -> Callable[[Table], Any]:
    """For a step's setting that one of the game's options gives: `Deal(option("cards"))`."""

    def read(table: Table) -> Any:
        if name not in (declared := table.game._declaration.options):
            raise SetupError(unknown("option", name, declared))
        return getattr(table.options, name)

    return read
