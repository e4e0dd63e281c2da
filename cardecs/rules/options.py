"""A game's options: a frozen dataclass, filled from a command line, a record or a program."""

import dataclasses
import functools
from collections.abc import Container, Mapping
from typing import (
    Annotated,
    Any,
    Literal,
    TypeAlias,
    get_args,
    get_origin,
)

from cardecs._util.introspection import field_types
from cardecs._util.text import quote, unknown
from cardecs.errors import InputError, SetupError
from cardecs.protocol.fields import Between, Colors, Files, Option


@dataclasses.dataclass(frozen=True)
class NoOptions:
    pass


Color: TypeAlias = Annotated[str, Colors]
"""The type of an option that is a colour. Its value is always "#rrggbb"."""


class Recorded:
    """Marks an option that a record or a file's reader sets: `Annotated[int, Recorded]`.

    It belongs to that one game. No dialog shows it, and a new deal does not inherit it.
    """


def describe_options(options: type) -> dict[str, Option]:
    """Check an options class, and list the fields that a player may choose."""
    if not (isinstance(options, type) and dataclasses.is_dataclass(options)):
        raise SetupError(f"options={quote(options)} is not a class made with @dataclass.")
    return dict(_described(options)[0])


def chosen_options(options: Any) -> dict[str, object]:
    """The values of an options object, but for those that are `Recorded`."""
    return {name: getattr(options, name) for name in describe_options(type(options))}


@functools.lru_cache(maxsize=64)
def _described(options: type) -> tuple[dict[str, Option], dict[str, Option]]:
    """The options that a player may choose, and those that are `Recorded`."""
    hints = field_types(options)
    described, recorded = dict[str, Option](), dict[str, Option]()
    for field in dataclasses.fields(options):
        if field.default is dataclasses.MISSING:
            raise SetupError(f"The option {field.name!r} needs a default value.")
        hint = hints[field.name]
        if get_origin(hint) is Annotated and get_args(hint)[1:] == (Recorded,):
            recorded[field.name] = option = _option(field.name, get_args(hint)[0])
        else:
            described[field.name] = option = _option(field.name, hint)
        try:
            option.read(field.default)
        except InputError as error:
            raise SetupError(
                f"{options.__name__} has a default that will not do. {error}"
            ) from None
    return described, recorded


def option_name(key: str, described: Container[str]) -> str:
    """The field that a typed key stands for, if any does: ' First-Deck' gives 'first_deck'."""
    return key if key in described else key.strip().lower().replace("-", "_")


def read_options(options: type, given: Mapping[str, object]) -> Any:
    """An instance of the class, with these values and the defaults for the rest."""
    described = describe_options(options)
    known, values = described | _described(options)[1], {}
    for key, value in given.items():
        name = option_name(key, known)
        if name not in known:
            raise InputError(unknown("option", key, described))
        values[name] = known[name].read(value)
    return options(**values)


def _option(name: str, hint: Any) -> Option:
    if get_origin(hint) is Literal:
        return Option(name, type(get_args(hint)[0]), get_args(hint))
    if get_origin(hint) is Annotated:
        kind, mark = get_args(hint)[:2]
        if isinstance(mark, range) and not mark:
            raise SetupError(f"The option {name!r} has the empty {mark}. Put its low end first.")
        if (kind, type(mark)) in ((int, range), (float, Between)) or mark in (Colors, Files):
            return Option(name, kind, mark)
    elif hint in (bool, int, float, str):
        return Option(name, hint, (False, True) if hint is bool else None)
    raise SetupError(
        f"The option {name!r} has the type {hint}. Use bool, int, float, str, Color, FileText, "
        "Literal[...], Annotated[int, range(...)] or Annotated[float, Between(...)]."
    )
