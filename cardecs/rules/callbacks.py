"""Holding an author's functions to what they must take and return.

Otherwise the error would come from our own call, with no line of theirs to point at.
"""

import functools
import inspect
from collections.abc import Callable, Iterable
from types import (
    AsyncGeneratorType,
    CodeType,
    CoroutineType,
    FunctionType,
    GeneratorType,
    MethodType,
    UnionType,
)
from typing import Any, TypeVar, cast
from weakref import WeakSet

from cardecs._util.introspection import signature
from cardecs._util.text import quote
from cardecs.errors import SetupError

F = TypeVar("F", bound=Callable[..., Any])
Accept = Callable[[Any], object]
"""Gives a result back, or `WRONG`."""

WRONG: Any = NotImplemented
RULES: WeakSet[CodeType] = WeakSet()
"""The code of systems and of actions' methods. Compiled code calls it, and leaves no frame."""


def as_a_rule(function: F) -> F:
    if code := getattr(inspect.unwrap(function), "__code__", None):
        # A reloaded file's code equals its last, which is about to be freed.
        RULES.discard(code)
        RULES.add(code)
    return function


def required_arguments(function: Callable[..., object]) -> int:
    if _is_plain(function):
        return function.__code__.co_argcount - len(function.__defaults__ or ())
    parameters = signature(function).parameters.values()
    return sum(parameter.default is parameter.empty for parameter in parameters)


def takes(function: Callable[..., object], count: int) -> bool:
    if _is_plain(function):
        return required_arguments(function) <= count <= function.__code__.co_argcount
    try:
        signature(function).bind(*[None] * count)
    except TypeError:
        return False
    except ValueError:
        # Some built-in functions do not say.
        pass
    return True


def taking(function: F, role: str, *parameters: str) -> F:
    """The function, once it is known to take these. `role` is what to call it: 'A system'."""
    wanted = f"({', '.join(parameters)})"
    if not callable(function):
        raise SetupError(f"{role} is a function {wanted}, not {quote(function)}.")
    if not takes(function, len(parameters)):
        name = getattr(function, "__name__", "<lambda>")
        which = "This one" if name == "<lambda>" else name
        raise SetupError(f"{role} must take {wanted}. {which} does not.")
    return function


def require_plain(function: F, who: str = "") -> F:
    """The function, once it is known to do its work when called. One that yields would not."""
    # A decorator, a `partial` or an object with `__call__` may stand in front of it.
    for inner in (function, inspect.unwrap(function), type(function).__call__):
        if inspect.iscoroutinefunction(inner) or inspect.isasyncgenfunction(inner):
            raise _never_run(who or getattr(function, "__name__", "It"), "is async")
        if inspect.isgeneratorfunction(inner):
            raise _never_run(who or getattr(function, "__name__", "It"), "yields")
    return function


def refuse_unrun(result: object, rule: Any) -> None:
    """For what a rule returned. A generator or a coroutine is work that would never be done."""
    if isinstance(result, GeneratorType | CoroutineType | AsyncGeneratorType):
        if isinstance(result, CoroutineType):
            # Or Python would warn of it too.
            result.close()
        raise _never_run(result.__qualname__, "yields or is async")._suspecting(rule)


def _never_run(who: str, how: str) -> SetupError:
    return SetupError(
        f"{who} {how}, so it would never run. Write a plain function: a rule cannot wait. "
        "To ask a player a question, give the game a flow, and table.push(Ask.choice(...))."
    )


def vet_method(kind: type, name: str, *parameters: str) -> None:
    """`parameters` begin with self or cls."""
    method = vars(kind).get(name)
    if isinstance(function := getattr(method, "__func__", method), FunctionType):
        line = inspect.unwrap(as_a_rule(function)).__code__.co_firstlineno
        where, wanted = f"{kind.__name__}.{name}, on line {line},", ", ".join(parameters)
        if name != "offer" or not inspect.isgeneratorfunction(inspect.unwrap(function)):
            require_plain(function, where)
        if parameters[0] == "cls" and function is method:
            raise SetupError(f"{where} needs @classmethod above def {name}({wanted}).")
        if not takes(function, len(parameters) - isinstance(method, staticmethod)):
            raise SetupError(f"{where} must take ({wanted}).")


def returning(function: F, accept: Accept, wanted: str) -> F:
    """The function, with its result passed through `accept`. `wanted` is said if that fails."""

    @functools.wraps(function)
    def vetted(*arguments: Any, **named: Any) -> Any:
        accepted = accept(given := function(*arguments, **named))
        if accepted is WRONG:
            name = getattr(function, "__qualname__", "It").rpartition("<locals>.")[2]
            error = SetupError(f"{name} returned {quote(given)}. Return {wanted}.")
            raise error._suspecting(function)
        return accepted

    vars(vetted)["_is_vetted"] = True
    return cast(F, vetted)


def vet_result(kind: type, name: str, accept: Accept, wanted: str) -> None:
    """As `returning`, for a method that an author's class defines."""
    method: Any = vars(kind).get(name)
    function = getattr(method, "__func__", method)
    # `dataclass(slots=True)` makes the class a second time, from the first one's methods.
    is_done = kind.__module__.startswith("cardecs.rules.") or hasattr(function, "_is_vetted")
    if isinstance(function, FunctionType) and not is_done:
        vetted = returning(function, accept, wanted)
        setattr(kind, name, vetted if function is method else type(method)(vetted))


def unvetted(method: F) -> F:
    """A bound method as its author wrote it, before `vet_result`."""
    if isinstance(method, MethodType) and hasattr(method, "_is_vetted"):
        return cast(F, MethodType(vars(method.__func__)["__wrapped__"], method.__self__))
    return method


def one(kind: type | UnionType) -> Accept:
    return lambda given: given if isinstance(given, kind) else WRONG


def several(kind: type) -> Accept:
    """Any iterable of them, which becomes a list."""

    def accept(given: Any) -> object:
        if type(given) is not list:
            if not isinstance(given, Iterable):
                return WRONG
            given = list(given)
        for each in given:
            if not isinstance(each, kind):
                return WRONG
        return given

    return accept


def _is_plain(function: Callable[..., object]) -> bool:
    """Whether its code tells all, which is far quicker to read than its signature."""
    if not isinstance(function, FunctionType) or hasattr(function, "__wrapped__"):
        return False
    code = function.__code__
    return not (
        code.co_kwonlyargcount or code.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS)
    )
