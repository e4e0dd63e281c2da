"""Messages as JSON bytes, which can be read without the game's classes.

A message is a msgspec Struct. The cards and components in it name their own types, under "@", so
that they come back exactly as they were, whatever their annotations say:

    {"@": "Position", "x": 2}               one of the framework's, less the fields at a default
    {"@": "game.Strength", "value": 3}      a game's dataclass; with no fields, any other object
    {"@": "game.Element", "=": "FIRE"}      a game's enum member or, with a list, its named tuple
    {"@": "set", "=": [1, 2]}               likewise Components, Rank, Decimal, Fraction and float
"""

import dataclasses
import enum
import functools
import hashlib
import math
import re
from collections.abc import Callable, Collection, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec
from msgspec import inspect

from cardecs._util.text import quote, shortened
from cardecs.cards.card import Card, Rank, Suit
from cardecs.components import (
    bending,
    box,
    chips,
    layout,
    looks,
    motion,
    readouts,
    roles,
    scoring,
    seating,
    touches,
)
from cardecs.components.templates import Picture, Stat, Template
from cardecs.errors import InputError
from cardecs.protocol.abridging import Restorer
from cardecs.protocol.data import Member, data_type, fields_of, is_identical
from cardecs.protocol.views import Components

M = TypeVar("M")

VERSION = 1
"""Of every message. It goes up with any change that an older reader would misread."""

_MODULES = bending, box, chips, layout, looks, motion, readouts, roles, scoring, seating, touches
_OURS: dict[str, Any] = {
    kind.__name__: kind
    for kind in (
        Card,
        Suit,
        Picture,
        Stat,
        Template,
        *(k for m in _MODULES for k in vars(m).values()),
    )
    if isinstance(kind, type) and dataclasses.is_dataclass(kind)
}
_NUMBERS: dict[str, Any] = {kind.__name__: kind for kind in (float, Decimal, Fraction)}
_THEIRS = "game."
_PICTURES: dict[type, tuple[str, Callable[[Any], object]]] = {
    Suit: ("glyph", lambda glyph: glyph not in (None, "")),
    Template: ("art", lambda art: art not in (None, "")),
    Picture: ("path", lambda path: True),
    looks.Back: ("design", lambda design: re.search(r"[./\\]", design)),
    looks.Printing: ("courts", lambda courts: courts != looks.Printing().courts),
}
"""The field of each component that may name a picture, and whether a value of it does."""
_SUFFIX = r"\.[a-z0-9]{1,5}"
_KEY = re.compile(rf"[0-9a-f]{{32}}({_SUFFIX})?")
_SCALARS = frozenset({str, int, bool, type(None)})
_MOST_REMEMBERED = 4096


class Asset(NamedTuple):
    """A picture that was sent. `source` is what the game called it, and stays with the host."""

    source: str
    data: bytes


class _Envelope(msgspec.Struct):
    version: int
    message: msgspec.Raw


def enveloped(plain: object) -> bytes:
    return msgspec.json.encode({"version": VERSION, "message": plain})


class Encoder:
    """Turns messages into bytes. `read` gives the bytes of a picture that the game names.

    `pictures` holds each picture sent so far, by its key, and `classes` each class of the game's.
    """

    def __init__(self, read: Callable[[str], bytes]) -> None:
        self.pictures: dict[str, Asset] = {}
        self.classes: set[type] = set()
        self._read = read
        self._keys: dict[str, str] = {}
        # Each entry holds its value, so that the id cannot pass to another.
        self._encoded: dict[int, tuple[object, msgspec.Raw]] = {}

    def encode(self, message: msgspec.Struct) -> bytes:
        return enveloped(self._part(message))

    def _part(self, part: Any) -> object:
        """A part of a message, which the reader knows by its place."""
        kind: type = type(part)
        if kind in _SCALARS:
            return part
        if kind is tuple or kind is list:
            return [self._part(item) for item in part]
        if kind is Components or _OURS.get(kind.__name__) is kind:
            return self.raw(part)
        if isinstance(part, msgspec.Struct):
            # A Struct checks no types as it is made, and a copy keeps its tag and its settings.
            names = [name for name in _fields_with_values(kind) if getattr(part, name) != ()]
            changes = {name: self._part(getattr(part, name)) for name in names}
            return msgspec.structs.replace(part, **changes) if changes else part
        items = part if isinstance(part, Mapping) else fields_of(part)
        return {name: self._part(value) for name, value in items.items()} if items else part

    def raw(self, value: Any) -> msgspec.Raw:
        """A card or a component, or all of an entity's."""
        if type(value) is Components:
            # Kept on the value, which lasts only as long as some viewer's feed has it.
            if value._encoded[0] is not self:
                plain = {"@": "Components", "=": [*map(self.raw, value)]}
                value._encoded = self, msgspec.Raw(msgspec.json.encode(plain))
            return value._encoded[1]
        if (known := self._encoded.get(id(value))) is None:
            if len(self._encoded) >= _MOST_REMEMBERED:
                self._encoded.clear()
            written = msgspec.Raw(msgspec.json.encode(self._value(value)))
            known = self._encoded[id(value)] = value, written
        return known[1]

    def _value(self, value: Any) -> object:
        """A card, a component or something that one holds, which names its own type."""
        kind = type(value)
        if kind in _SCALARS or (kind is float and math.isfinite(value)):
            return value
        if kind is tuple:
            return [self._value(item) for item in value]
        if isinstance(value, frozenset):
            return {"@": "set", "=": sorted(map(self._value, value), key=msgspec.json.encode)}
        if _NUMBERS.get(kind.__name__) is kind:
            return {"@": kind.__name__, "=": str(value)}
        if kind is Rank:
            return {"@": "Rank", "=": int(value)}
        if _OURS.get(kind.__name__) is kind:
            held = _with_picture(kind, fields_of(value), self._key)
            return {"@": kind.__name__} | {
                field.name: self._value(held[field.name])
                for field in dataclasses.fields(value)
                if not is_identical(held[field.name], field.default)
            }
        if not isinstance(value, enum.Enum):
            for base in (str, int, float):
                if isinstance(value, base):
                    return self._value(base(value))
        self.classes.add(kind)
        named = {"@": _THEIRS + kind.__qualname__}
        if isinstance(value, enum.Enum):
            return named | {"=": value.name or ""}
        if isinstance(value, tuple):
            return named | {"=": self._value(tuple(value))}
        return named | {name: self._value(held) for name, held in fields_of(value).items()}

    def _key(self, source: str) -> str:
        if source not in self._keys:
            data, suffix = self._read(source), re.search(rf"{_SUFFIX}$", source.lower())
            key = hashlib.sha256(data).hexdigest()[:32] + (suffix[0] if suffix else "")
            self._keys[source], self.pictures[key] = key, Asset(source, data)
        return self._keys[source]


class Decoder(Generic[M]):
    """Turns bytes into a message of type `kind`, which may be a union of tagged Structs.

    `picture` gives what to call a picture here, such as the path of a copy, from its key. A game's
    own value comes as `Data`, unless its class is among `classes`, which may grow meanwhile.
    An abridged update is made whole from those that were decoded before it.
    """

    def __init__(
        self, kind: Any, *, picture: Callable[[str], str] = str, classes: Collection[type] = ()
    ) -> None:
        self._kind = kind
        self._picture = picture
        self._classes = classes
        self._restorer = Restorer()

    def decode(self, data: bytes | str) -> M:
        """Raise InputError for anything that is not such a message."""
        try:
            envelope = msgspec.json.decode(data, type=_Envelope)
            if envelope.version != VERSION:
                raise InputError(
                    f"That message is of version {envelope.version}, and this cardecs reads "
                    f"version {VERSION}. Use the same release at both ends."
                )
            plain = self._revived(msgspec.json.decode(envelope.message))
            if plain.get("type") == "update":
                self._restorer.restore(plain)
            message: M = msgspec.convert(plain, self._kind, str_keys=True)
        # A component's own checks may raise anything when they are given nonsense.
        except Exception as error:
            raise InputError(f"A message cannot be read: {shortened(error)}") from None
        return message

    def _revived(self, plain: Any) -> Any:
        if type(plain) is list:
            return tuple([self._revived(item) for item in plain])
        if type(plain) is not dict:
            return plain
        held = {name: self._revived(value) for name, value in plain.items()}
        if (name := held.pop("@", None)) is None:
            if held.keys() >= {"name", "glyph"}:
                # It would be taken for a Suit by its place, with any path that it liked.
                raise InputError("A suit does not name its type.")
            return held
        if name.startswith(_THEIRS):
            return self._theirs(name.removeprefix(_THEIRS), held)
        if name in _OURS:
            return _OURS[name](**_with_picture(_OURS[name], held, self._resolved))
        if name in _NUMBERS and re.fullmatch(r"[^eE]*([eE][-+]?\d{1,3})?", held["="]):
            return _NUMBERS[name](held["="])
        return {"Components": Components, "set": frozenset, "Rank": Rank}[name](held["="])

    def _theirs(self, qualname: str, held: dict[str, Any]) -> object:
        """No code of the game's runs: an instance is filled in, and not constructed."""
        bare: Any = held.get("=")
        for kind in (kind for kind in self._classes if kind.__qualname__ == qualname):
            if issubclass(kind, enum.Flag) and isinstance(bare, str):
                return kind(sum(kind[name].value for name in bare.split("|") if name))
            if issubclass(kind, enum.Enum) and bare in kind.__members__:
                return kind[bare]
            if issubclass(kind, tuple) and isinstance(bare, tuple):
                return tuple.__new__(kind, bare)
            if dataclasses.is_dataclass(kind) and [*held] == [
                f.name for f in dataclasses.fields(kind)
            ]:
                instance = object.__new__(kind)
                for name, value in held.items():
                    object.__setattr__(instance, name, value)
                return instance
        if bare is None:
            return data_type(qualname)(held)
        return Member(qualname, bare) if isinstance(bare, str) else bare

    def _resolved(self, key: str) -> str:
        # Or a message could have the reader open any of its own files.
        if not _KEY.fullmatch(key):
            raise InputError(f"{quote(key)} is not a picture's key.")
        return self._picture(key)


@functools.cache
def _fields_with_values(kind: type) -> tuple[str, ...]:
    """Those of a Struct that may hold a card or a component. msgspec can write the rest as is."""
    info: Any = inspect.type_info(kind)
    return tuple(field.name for field in info.fields if not _is_plain(field.type))


def _is_plain(info: Any) -> bool:
    if isinstance(info, inspect.AnyType | inspect.CustomType | inspect.DataclassType):
        return False
    held = [getattr(info, name, None) for name in ("type", "item_type", "value_type")]
    held += [*getattr(info, "types", ()), *getattr(info, "item_types", ())]
    held += [field.type for field in getattr(info, "fields", ())]
    return all(map(_is_plain, filter(None, held)))


def _with_picture(
    kind: type, held: Mapping[str, Any], change: Callable[[str], str]
) -> Mapping[str, Any]:
    name, is_a_picture = _PICTURES.get(kind, ("", bool))
    return {**held, name: change(held[name])} if name in held and is_a_picture(held[name]) else held
