"""Records: a game as its seed or position, and its actions."""

import contextlib
import dataclasses
import gc
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from cardecs._util.introspection import field_types
from cardecs._util.parsing import MOST_VALUES, TooManyValuesError, json_values, parse_json
from cardecs._util.reading import read_text
from cardecs._util.text import listed, nearest, quote, shortened, unknown
from cardecs.errors import InputError, RefusedError, SetupError
from cardecs.protocol.fields import FILE_MEGABYTES, Files
from cardecs.rules import save_format
from cardecs.rules.actions import Action, record_name
from cardecs.rules.checkpoints import Checkpoint
from cardecs.rules.game import Game
from cardecs.rules.history import Entry
from cardecs.rules.keeping import kept_name, read_components
from cardecs.rules.options import option_name
from cardecs.rules.recalling import recall, recalled_in
from cardecs.rules.starting import start_table
from cardecs.rules.table import Table

FORMAT = 1
MEGABYTES = 256
MOST_ACTIONS = 100_000
_LARGEST_EXACT_JSON_NUMBER = 2**53
_RECALLED = "@kept"
"""Beside an action's fields, none of which can have this name."""
_WANTED = {
    "game": 'a name, such as "klondike"',
    "options": 'an object, such as {"draw": 3}',
    "seed": "a whole number from 0 up",
    "position": 'an object of lists of cards, such as {"waste": ["-4C", "QH"]}',
    "kept": "an object of kept components by their names",
    "actions": 'a list of objects, such as [{"do": "draw"}]',
}


class Record(msgspec.Struct, frozen=True, kw_only=True):
    """`partial` allows a position to leave cards out. The last three fields are a save's."""

    format: int = FORMAT
    game: str
    options: dict[str, Any] = {}
    seed: int | str | None = None
    position: dict[str, list[str]] | None = None
    partial: bool = False
    kept: dict[str, Any] | None = None
    checkpoint: Checkpoint | None = None
    actions: list[dict[str, Any]] = []
    undone: list[dict[str, Any]] = []
    automatic: list[int] = []
    digest: str | None = None

    def to_document(self) -> dict[str, Any]:
        always = ("format", "game", "options", "actions")
        fields = msgspec.structs.asdict(self).items()
        return {k: v for k, v in fields if k in always or not (v is None or v is False or v == [])}

    def to_json(self) -> bytes:
        return msgspec.json.encode(self.to_document()) + b"\n"


class Refused(NamedTuple):
    at: int
    reason: str


def record_of(table: Table) -> Record:
    done = table._history.done
    entries = [*done, *reversed(table._history.undone)]
    written = [_written(entry, table.seats) for entry in entries]
    return msgspec.structs.replace(
        record_of_start(table),
        actions=written[: len(done)],
        undone=written[len(done) :],
        automatic=[index for index, entry in enumerate(entries) if entry.automatic],
    )


def record_of_start(table: Table) -> Record:
    """The table's record with no actions."""
    # Most JSON tools would round a secret seed, were it written as a number.
    seed = table.seed if table.seed < _LARGEST_EXACT_JSON_NUMBER else str(table.seed)
    origin = table._history.origin
    kept: dict[type, Any] = {type(component): component for component in origin.kept}
    return Record(
        game=table.game.name,
        options=dataclasses.asdict(kept.pop(type(table.options), table.options)),
        kept={kept_name(kind): msgspec.to_builtins(held) for kind, held in kept.items()} or None,
        checkpoint=origin.checkpoint,
        seed=None if seed == 0 and origin.position is not None else seed,
        position=origin.position,
        partial=bool(origin.left_out),
    )


def start_of(record: Record, game: Game, given: Mapping[str, object] | None = None) -> Table:
    """The table before the record's first action.

    `given` are the user's own options. They override the record's, and only they may name files.
    """
    declared = game._declaration
    migrate = declared.migration
    stored = record.options if migrate is None else migrate(record.options, record.actions)
    options = {**stored, **(given or {})}
    seed = record.seed
    if seed is None:
        if record.position is None and not options.get(declared.deal_option or ""):
            raise InputError("The record has no 'seed' and no 'position'. Give it one of them.")
        # A record must play the same every time.
        seed = 0
    if record.checkpoint is not None and record.position is None:
        raise InputError("The record has a 'checkpoint' and no 'position'. It needs both.")
    if isinstance(seed, str):
        if not re.fullmatch(r"\s*[0-9]{1,80}\s*", seed):
            raise InputError(f"The seed {quote(seed)} cannot be used. Give {_WANTED['seed']}.")
        seed = int(seed)
    kept = read_components(record.kept or {}, declared.saving._kinds_by_name)
    for remembered in (dataclasses.asdict(c) for c in kept if type(c) is declared.options_class):  # type: ignore[call-overload]
        _require_no_files(remembered, game, options)
    _require_no_files(record.options, game, given or {})
    table = start_table(game, seed, options, record.position, kept, record.checkpoint)
    if (left_out := table._history.origin.left_out) and not record.partial:
        raise InputError(f"The position lacks {listed(left_out)}. Put every card in a pile.")
    return table


def _require_no_files(
    options: Mapping[str, object], game: Game, overriding: Mapping[str, object]
) -> None:
    """Or opening somebody's record would read a file of their choosing."""
    for key, value in options.items():
        name = option_name(key, game._declaration.options)
        option = game._declaration.options.get(name)
        is_file = option is not None and option.choices is Files
        if not is_file or not isinstance(value, str) or key in overriding:
            continue
        if value.strip() and "\n" not in value:
            raise InputError(
                f"The record's option {name!r} names the file {quote(value)}, and a record opens "
                f"no files. Put the file's text there, or name it yourself: -o {name}=FILE"
            )
        # Two line ends may have been added to a file of the largest size.
        if len(value) > (FILE_MEGABYTES << 20) + 2:
            raise InputError(
                f"The record's option {name!r} is larger than {FILE_MEGABYTES} MB, "
                "the most for a file's text."
            )


@contextlib.contextmanager
def _uncollected() -> Iterator[None]:
    """A history only grows, and the collector's passes over a long one would double its cost."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_uncollected()
def play_out(record: Record, table: Table) -> Refused | None:
    """Do the record's actions, as far as the first that is refused."""
    automatic = set(record.automatic)
    for index, written in enumerate([*record.actions, *record.undone]):
        try:
            with recalling(written, table):
                table._engine.do(*read_action(written, table), automatic=index in automatic)
        except RefusedError as error:
            return Refused(index, str(error))
        except InputError as error:
            raise InputError(f"Action {index}: {error}") from None
    for _ in record.undone:
        table._history.step_back()
    return None


@contextlib.contextmanager
def recalling(written: Mapping[str, Any], table: Table) -> Iterator[None]:
    """For doing one of a record's actions, with whatever other games had changed before it."""
    if not isinstance(kept := written.get(_RECALLED, {}), dict):
        raise InputError(f"Its {_RECALLED!r} must be {_WANTED['kept']}.")
    if not kept:
        yield
        return
    done = table._history.done
    count = len(done)
    recalled = recall(table, read_components(kept, table.game._declaration.saving._kinds_by_name))
    try:
        yield
    finally:
        (recalled.join_last_action if len(done) > count else recalled.withdraw)(table)


def read_action(written: Mapping[str, Any], table: Table) -> tuple[Action, int]:
    fields = dict(written)
    name, seat = fields.pop("do", None), fields.pop("seat", None)
    if not isinstance(name, str):
        raise InputError(f'{quote(written)} does not say what to do. Add "do", such as "draw".')
    kind: Any = table.game._declaration.actions.get(name.strip().lower())
    if kind is None:
        raise InputError(unknown("action", name, table.game._declaration.actions))
    known = [field.name for field in dataclasses.fields(kind)]
    for key in fields.keys() - {*known, _RECALLED}:
        # As in a record, a note is harmless and a misspelt field is not.
        if nearest(key, {*known, "seat"} - written.keys(), closeness=0.7):
            raise InputError(unknown(f"field of {name!r} called", key, [*known, "seat"]))
    try:
        return msgspec.convert(
            {k: fields[k] for k in known if k in fields}, kind
        ), table._engine.seat_or_turn(seat)
    except msgspec.ValidationError as error:
        problem = shortened(error).replace("`$.", "`").replace("Object missing", "It lacks the")
        raise InputError(f"{quote(written)} cannot be read. {problem}.") from None


def read_documents(path: Path) -> Iterator[tuple[int, object]]:
    """Each JSON value in a file, with its line: laid out in any way, or in one list.

    A save's lines come as one record. In place of one that cannot be read comes an InputError,
    so that the rest are not lost.
    """
    text = read_text(path, megabytes=MEGABYTES)
    if re.fullmatch(r"[\s\x1a]*+", text):
        raise InputError(f"{path} is empty. A record is one JSON object.")
    yield from documents_in(text)


def documents_in(text: str) -> Iterator[tuple[int, object]]:
    values = (
        (line, item)
        for line, value in json_values(text, splits_lists=True)
        for item in (value if isinstance(value, list) and value else [value])
    )
    return save_format.joining_saves(values, unended_line=text.count("\n") + 1)


def read_record(document: object) -> Record:
    if isinstance(document, TooManyValuesError):
        raise InputError(
            f"The record has over {MOST_ACTIONS:,} actions or {MOST_VALUES:,} values, the most "
            "for one game. Nothing after it is read."
        )
    if isinstance(document, InputError):
        raise document
    if not isinstance(document, dict):
        raise InputError(f"A record is a JSON object in braces, not {quote(document)}.")
    version = document.get("format", FORMAT)
    if type(version) is int and version > FORMAT:
        raise InputError(
            f"This is format {version}, and this cardecs reads up to {FORMAT}. Upgrade cardecs."
        )
    if type(version) is not int or version < 1:
        raise InputError(f'There is no format {quote(version)}. Write "format": {FORMAT}.')
    for key in document.keys() - Record.__struct_fields__:
        # A note of somebody's own is harmless, but a misspelt field would be a silent misreading.
        guess = nearest(key, _WANTED, closeness=0.75)
        if isinstance(document[key], list) and any(isinstance(v, dict) for v in document[key]):
            guess = "actions"
        if guess is not None and guess not in document:
            raise InputError(f"A record has no field {quote(key)}. Did you mean {guess!r}?")
    if "game" not in document:
        raise InputError(f"The record names no 'game'. Give it {_WANTED['game']}.")
    # Only a save has a digest.
    most = save_format.MOST_ACTIONS if "digest" in document else MOST_ACTIONS
    lists = (document.get(key) for key in ("actions", "undone"))
    if sum(len(actions) for actions in lists if isinstance(actions, list)) > most:
        raise InputError(f"The record has over {most:,} actions, the most for one game.")
    try:
        fields = {key: document[key] for key in Record.__struct_fields__ if key in document}
        return msgspec.convert(fields, Record)
    except msgspec.ValidationError as error:
        field = re.search(r"`\$\.(\w+)", str(error))
        if field is None or field[1] not in _WANTED:
            raise InputError(f"The record cannot be read. {shortened(error)}.") from None
        raise InputError(f"The record's {field[1]!r} must be {_WANTED[field[1]]}.") from None


def require_recordable(action: Action, table: Table, seat: int) -> None:
    """Catch, at its first use, an action that would be lost from every save."""
    field_types(type(action))
    try:
        encoded = msgspec.json.encode(written_action(action, seat, table.seats))
        written: Any = parse_json(encoded.decode())
        problem = None if read_action(written, table)[0] == action else "it reads back differently."
    except (TypeError, InputError) as error:
        problem = str(error)
    if problem is not None:
        raise SetupError(
            f"{quote(action)} cannot be saved: {problem.removesuffix('.')}. Give its fields plain "
            "values of their declared types: numbers, text, tuples, and card.ref for a card."
        )


def written_action(action: Action, seat: int, seats: int) -> dict[str, Any]:
    return _written(Entry(action, seat, False, ()), seats)


def _written(entry: Entry, seats: int) -> dict[str, Any]:
    action: Any = entry.action
    unset = {
        f.name for f in dataclasses.fields(action) if getattr(action, f.name) is f.default is None
    }
    fields = {k: v for k, v in msgspec.to_builtins(action).items() if k not in unset}
    recalled = {kept_name(type(kept)): kept for kept in recalled_in(entry)}
    return {
        "do": record_name(type(action)),
        **fields,
        **({"seat": entry.seat} if seats > 1 else {}),
        **({_RECALLED: msgspec.to_builtins(recalled)} if recalled else {}),
    }
