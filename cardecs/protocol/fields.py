"""The fields of a form or of a game's options: what each takes, and reading what is typed."""

import dataclasses
import math
import re
from pathlib import Path
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from cardecs._util.files import path_typed
from cardecs._util.parsing import is_unicode
from cardecs._util.reading import read_text
from cardecs._util.text import listed, quote
from cardecs.errors import InputError, SetupError

Value = bool | int | float | str | None

FILE_MEGABYTES = 1


class Files:
    """Stands for the choices of an option that may be any text file."""


def path_of(typed: str) -> Path:
    """A path that was pasted from a file manager may come in quotes."""
    return path_typed(typed.strip().strip('"'))


def text_of(given: str) -> str:
    if "\n" in given:
        return given
    return (
        read_text(path_of(given), megabytes=FILE_MEGABYTES).rstrip("\n") + "\n"
        if given.strip()
        else ""
    )


_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


_KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}


@dataclasses.dataclass(frozen=True, slots=True)
class Between:
    """Bounds a float option, and makes it a slider: `Annotated[float, Between(0, 1, step=0.05)]`.

    `step` is how far the slider moves at a time, by default a hundredth of the way. A value from
    a command line or a record may lie between two steps.
    """

    low: float
    high: float
    step: float | None = None

    def __post_init__(self) -> None:
        numbers = (self.low, self.high, 1 if self.step is None else self.step)
        are_finite = all(type(n) in (int, float) and math.isfinite(n) for n in numbers)
        if not (are_finite and self.low < self.high and numbers[2] > 0):
            raise SetupError(
                f"{self} cannot be used. Give a low number, a higher one, and a step above 0."
            )

    def __contains__(self, value: Any) -> bool:
        """Whether the value is from `low` to `high`."""
        return bool(self.low <= value <= self.high)


class Colors:
    """Stands for the choices of an option that may be any colour."""


class Option(NamedTuple):
    """One field. `choices` is None where any value of its `kind` will do."""

    name: str
    kind: type
    choices: tuple[Any, ...] | range | Between | type[Colors | Files] | None = None

    def read(self, given: object) -> object:
        """The value that `given` means, whether it came typed or as text."""
        value = _converted(given, self.kind)
        if isinstance(self.choices, tuple):
            for choice in self.choices:
                if _folded(_converted(given, type(choice))) == _folded(choice):
                    return choice
        elif self.choices is Files:
            if isinstance(value, str):
                return text_of(value)
        elif isinstance(self.choices, type):
            digits = re.fullmatch(r"#?([0-9a-f]{6}|[0-9a-f]{3})", str(_folded(value)))
            if digits:
                return "#" + "".join(digit * (6 // len(digits[1])) for digit in digits[1])
        elif value is not None and (self.choices is None or value in self.choices):
            return value
        raise InputError(f"The option {self.name!r} cannot be {quote(given)}. Give {self.wanted}.")

    @property
    def wanted(self) -> str:
        """What it takes, to follow the word 'Give'."""
        match self.choices:
            case range() as span:
                steps = "" if abs(span.step) == 1 else f", in steps of {abs(span.step)}"
                return f"a whole number from {span[0]} to {span[-1]}{steps}"
            case Between(low, high):
                return f"a number from {low:g} to {high:g}"
            case type() if self.choices is Files:
                return "the path of a text file"
            case type():
                return "a colour as six hex digits, such as #2a5866"
            case tuple() if self.kind is not bool:
                return listed(self.choices, "or")
        return _KINDS[self.kind]


def _converted(given: object, kind: type) -> object:
    if isinstance(given, str) and not is_unicode(given):
        return None
    if isinstance(given, str) and kind is not str:
        if kind is bool:
            return _TRUTH.get(given.strip().lower())
        try:
            given = kind(given)
        except (TypeError, ValueError):
            return None
    if isinstance(given, float) and not math.isfinite(given):
        return None
    is_number = type(given) in (int, float) and kind in (int, float)
    if is_number and abs(given) < 2**53 and kind(given) == given:  # type: ignore[arg-type]
        return kind(given)
    return given if type(given) is kind else None


def _folded(value: object) -> object:
    return value.strip().casefold() if isinstance(value, str) else value


_PLAIN_KINDS: dict[str, type] = {kind.__name__: kind for kind in _KINDS}


class Field(Struct, frozen=True, omit_defaults=True):
    """An `Option` with its value, as a message carries it.

    `span` is the start, stop and step of a range, or the low, high and step of a `Between`.
    """

    name: str
    kind: Literal["bool", "int", "float", "str", "color", "file"]
    value: Value = None
    choices: tuple[Value, ...] | None = None
    span: tuple[int | float, int | float, int | float | None] | None = None

    @classmethod
    def of(cls, option: Option, value: object) -> "Field":
        kind: Any = option.kind.__name__ if option.kind in _KINDS else "str"
        name, value = option.name, plain(value)
        match option.choices:
            case range() as span:
                return cls(name, kind, value, span=(span.start, span.stop, span.step))
            case Between(low, high, step):
                return cls(name, kind, value, span=(low, high, step))
            case tuple() as choices:
                return cls(name, kind, value, tuple(map(plain, choices)))
            case type() as mark:
                return cls(name, "file" if mark is Files else "color", value)
        return cls(name, kind, value)

    @property
    def option(self) -> Option:
        if self.kind in ("color", "file"):
            return Option(self.name, str, Files if self.kind == "file" else Colors)
        span: Any = self.span
        bounds = span and (range if self.kind == "int" else Between)(*span)
        return Option(self.name, _PLAIN_KINDS[self.kind], self.choices or bounds)


def plain(value: object) -> Value:
    """A choice that is no plain value, such as an enum's member, goes by how it is written."""
    kept: Any = value
    return kept if value is None or type(value) in _KINDS else str(value)
