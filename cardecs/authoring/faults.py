"""Finding the line of an author's own code that an error is about."""

import ast
import contextlib
import inspect
import linecache
import re
import sysconfig
import textwrap
import traceback
from collections.abc import Iterator
from pathlib import Path
from types import FunctionType
from typing import NamedTuple

from cardecs._util.text import listed
from cardecs.authoring.messages import message_of
from cardecs.compiled import source_file
from cardecs.errors import CardecsError, InputError, SetupError
from cardecs.rules.flow.runner import STEP_AT_FAULT
from cardecs.rules.flow.steps import Step

authors_files: set[str] = set()
"""The files that have been run as games or bots. What lies beside them is the author's too."""
installed_places: set[Path] = set()
"""The modules and packages that add games by entry point."""

_NOT_THE_AUTHORS = [
    Path(__file__).parents[1],
    *(Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib", "platlib", "scripts")),
]
_MOST_CALLERS = 3


class Line(NamedTuple):
    file: str
    number: int

    def __str__(self) -> str:
        return f"{self.file}, line {self.number}"

    @property
    def source(self) -> str:
        linecache.checkcache(self.file)
        return linecache.getline(self.file, self.number).strip()


class Fault(NamedTuple):
    """`callers` are the author's lines that led to `line`, nearest first."""

    message: str
    line: Line | None = None
    callers: tuple[Line, ...] = ()

    def __str__(self) -> str:
        return self.message if self.line is None else f"{self.line}: {self.message}"


def authors_fault(error: BaseException) -> str | None:
    """The error with its line in a game's file, or None if it is about no such file."""
    fault = fault_of(error)
    return None if fault.line is None else str(fault)


def fault_of(error: BaseException) -> Fault:
    if isinstance(error, SyntaxError) and is_authors(error.filename or ""):
        return Fault(error.msg, Line(error.filename or "", error.lineno or 1))
    is_ours, message = isinstance(error, CardecsError), message_of(error)
    if isinstance(error, SetupError) and error._suspects:
        blamed = _blaming_a_definition(error, message)
        if blamed.line is not None:
            return blamed
    if lines := _lines_running(error):
        return Fault(message, lines[0], tuple(lines[1 : 1 + _MOST_CALLERS]))
    if line := _step_at_fault(error, message):
        return Fault(message, line)
    # An error that was reworded on its way up has the traceback of the rewording.
    if is_ours and isinstance(cause := error.__context__, CardecsError):
        earlier = fault_of(cause)
        if earlier.line is not None and str(cause) in message and str(earlier.line) not in message:
            return earlier._replace(message=message)
    return _blaming_a_definition(error, message)


def frames_of(error: BaseException) -> list[Line]:
    """Where each frame of its traceback stood, outermost first."""
    running = traceback.walk_tb(error.__traceback__)
    return [Line(source_file(frame.f_code.co_filename), number) for frame, number in running]


def is_authors(file: str) -> bool:
    if file in authors_files:
        return True
    folders = (path := Path(file)).parents
    if any(place == path or place in folders for place in installed_places):
        return True
    return not is_installed(path) and any(Path(own).parent in folders for own in authors_files)


def is_installed(path: Path) -> bool:
    """Whether it is part of Python, of a library or of cardecs."""
    return "site-packages" in path.parts or any(place in path.parents for place in _NOT_THE_AUTHORS)


def _lines_running(error: BaseException) -> list[Line]:
    """Innermost first, and without the frame that caught it, which is not to blame."""
    return [line for line in dict.fromkeys(frames_of(error)[:0:-1]) if is_authors(line.file)]


def _step_at_fault(error: BaseException, message: str) -> Line | None:
    """Where the author wrote the innermost step of a flow that was at work."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)][:0:-1]
    # Bad input may be the player's, but not once their action has been applied.
    running = getattr(error, STEP_AT_FAULT, None)
    is_its_own = not isinstance(error, InputError) or running is not None
    for step in (*(value for frame in frames for value in frame.f_locals.values()), running):
        if isinstance(step, Step) and step._written_at and is_authors(step._written_at[0]):
            names = (name for name in vars(step).values() if isinstance(name, str))
            if is_its_own or any(f"'{name}'" in message for name in names):
                return Line(*step._written_at)
    return None


def _blaming_a_definition(error: BaseException, message: str) -> Fault:
    """For a fault that shows only after the author's code has returned, such as a rule loop."""
    if not isinstance(error, SetupError | InputError):
        return Fault(message)
    suspects = {line: kind for kind in _in_hand(error) if (line := _defined_at(kind))}
    if isinstance(error, InputError):
        # It is the player's or a record's, unless a function of the author's spells out the name.
        functions = ((at, kind) for at, kind in suspects.items() if isinstance(kind, FunctionType))
        quoted = (_quoted_in(kind, at, message) for at, kind in functions)
        return Fault(message, next(filter(None, quoted), None))
    words = set(re.findall(r"\w+", message))
    named = {line: kind for line, kind in sorted(suspects.items()) if kind.__name__ in words}
    if len(named) > 1:
        places = (
            f"{k.__name__} ({Path(at.file).name}, line {at.number})" for at, k in named.items()
        )
        return Fault(f"{message} See {listed(places)}.", next(iter(named)))
    return Fault(message, next(iter(named or suspects), None))


def _in_hand(error: CardecsError) -> Iterator[type | FunctionType]:
    """The functions and classes that it suspects, or else those that its frames held."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)][:0:-1]
    for held in error._suspects or [value for f in frames for value in f.f_locals.values()]:
        yield held if isinstance(held, type | FunctionType) else type(held)


def _defined_at(kind: type | FunctionType) -> Line | None:
    with contextlib.suppress(OSError, TypeError, SyntaxError):
        if is_authors(file := inspect.getfile(kind)):
            source, first = inspect.getsourcelines(kind)
            opening = re.compile(r"\s*(async def|def|class) ")
            below = next((n for n, text in enumerate(source) if opening.match(text)), 0)
            return Line(file, first + below)
    return None


def _quoted_in(kind: type | FunctionType, line: Line, message: str) -> Line | None:
    """Where it spells out the first name that the message quotes."""
    if (quoted := re.search(r"'([^']+)'", message)) is None:
        return None
    source, first = inspect.getsourcelines(kind)
    with contextlib.suppress(SyntaxError):
        for node in ast.walk(ast.parse(textwrap.dedent("".join(source)))):
            if isinstance(node, ast.Constant) and node.value == quoted[1]:
                return line._replace(number=first + node.lineno - 1)
    return None
