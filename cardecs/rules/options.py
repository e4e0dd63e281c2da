"""A game's options: a frozen dataclass, filled from a command line, a record or a program."""

import dataclasses
import math
from collections.abc import Mapping
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

from cardecs.errors import InputError, SetupError
from cardecs.text import listed, quote, unknown

_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}


@dataclasses.dataclass(frozen=True)
class NoOptions:
    pass


class Option(NamedTuple):
    """One field. `choices` is None where any value of its `kind` will do."""

    name: str
    kind: type
    choices: tuple[Any, ...] | range | None

    def read(self, given: object) -> object:
        """The value that `given` means, whether it came typed or as text."""
        if isinstance(self.choices, tuple):
            for choice in self.choices:
                if _plain(_converted(given, type(choice))) == _plain(choice):
                    return choice
        elif (value := _converted(given, self.kind)) is not None and (
            self.choices is None or value in self.choices
        ):
            return value
        raise InputError(f"The option {self.name!r} cannot be {quote(given)}. Give {self._wanted}.")

    @property
    def _wanted(self) -> str:
        if isinstance(self.choices, range) and self.choices.step == 1:
            return f"a whole number from {self.choices[0]} to {self.choices[-1]}"
        if self.choices is None or self.kind is bool:
            return _KINDS[self.kind]
        return listed(self.choices, "or")


def describe_options(options: type) -> dict[str, Option]:
    """Check an options class, and list its fields."""
    if not (isinstance(options, type) and dataclasses.is_dataclass(options)):
        raise SetupError(f"options={quote(options)} is not a class made with @dataclass.")
    hints = get_type_hints(options, include_extras=True)
    described = {}
    for field in dataclasses.fields(options):
        if field.default is dataclasses.MISSING:
            raise SetupError(f"The option {field.name!r} needs a default value.")
        described[field.name] = _option(field.name, hints[field.name])
    return described


def read_options(options: type, given: Mapping[str, object]) -> Any:
    """An instance of the class, with these values and the defaults for the rest."""
    described = describe_options(options)
    values = {}
    for key, value in given.items():
        name = key if key in described else key.strip().lower().replace("-", "_")
        if name not in described:
            raise InputError(unknown("option", key, described))
        values[name] = described[name].read(value)
    return options(**values)


def _option(name: str, hint: Any) -> Option:
    if get_origin(hint) is Literal:
        return Option(name, type(get_args(hint)[0]), get_args(hint))
    if get_origin(hint) is Annotated and isinstance(get_args(hint)[1], range):
        return Option(name, int, get_args(hint)[1])
    if hint in _KINDS:
        return Option(name, hint, (False, True) if hint is bool else None)
    raise SetupError(
        f"The option {name!r} has the type {hint}. "
        "Use bool, int, float, str, Literal[...] or Annotated[int, range(...)]."
    )


def _converted(given: object, kind: type) -> object:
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


def _plain(value: object) -> object:
    return value.strip().casefold() if isinstance(value, str) else value
