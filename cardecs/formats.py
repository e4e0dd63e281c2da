"""Files of a game's own: other people's formats, its older records, and options that are files."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from cardecs._util.parsing import parse_toml
from cardecs._util.text import quote, unknown
from cardecs.errors import InputError, SetupError
from cardecs.rules.actions import Action
from cardecs.rules.callbacks import one, returning, taking
from cardecs.rules.declaration import Migration, Retired, declaration_of, extension_of
from cardecs.rules.engine import history_of
from cardecs.rules.game import Game
from cardecs.rules.option_files import FileText
from cardecs.rules.options import Recorded
from cardecs.rules.table import Table

__all__ = [
    "FileText",
    "Moment",
    "Recorded",
    "Transcript",
    "add_format",
    "add_migration",
    "add_option_file",
    "add_replay_fields",
    "add_retired_components",
    "parse_toml",
]


@dataclass(frozen=True, slots=True)
class Transcript:
    """One game that a reader found: a step for each of its actions, and how its table starts.

    A step calls `table.do` as often as it needs, or only checks the table. It raises RefusedError
    if the file's action is against the rules. `position` may leave cards out.
    """

    steps: Sequence[Callable[[Table], None]]
    _: KW_ONLY
    options: Mapping[str, object] = field(default_factory=dict)
    position: Mapping[str, Sequence[str]] | None = None
    seed: int | None = None


@dataclass(frozen=True, slots=True)
class Moment:
    """The table just after the seat's action, good until the next. A game's first has no action."""

    table: Table
    action: Action | None
    seat: int


class Reader(NamedTuple):
    read: Callable[[str], Iterable[Transcript | InputError]]
    recognises: Callable[[str], bool]


class OptionFile(NamedTuple):
    """How a player saves the table as the file of a `FileText` option, and loads one."""

    option: str
    suffix: str
    write: Callable[[Table], str]
    when: Callable[[Any], bool]


@dataclass
class Formats:
    """The extension of a game that holds its files. Readers and writers are by suffix."""

    readers: dict[str, Reader] = field(default_factory=dict)
    writers: dict[str, Callable[[Iterable[Moment], str], str]] = field(default_factory=dict)
    replay_fields: Callable[[Table], Mapping[str, object]] | None = None
    option_files: list[OptionFile] = field(default_factory=list)


def add_format(
    game: Game,
    *suffixes: str,
    read: Callable[[str], Iterable[Transcript | InputError]] | None = None,
    write: Callable[[Iterable[Moment], str], str] | None = None,
    recognises: Callable[[str], bool] = lambda opening: False,
) -> None:
    """Let `cardecs replay` read files with these suffixes, write them, or both.

    `read(text)` yields a `Transcript` for each game in a file, or an InputError in place of one
    that cannot be read. `write(moments, suffix)` returns the text of a file. A file with another
    suffix goes to `read` too if it `recognises(opening)`, the ASCII of the file's first lines.
    """
    if read is None and write is None:
        raise SetupError(f"The format {quote(suffixes)} would do nothing. Give read= or write=.")
    formats = extension_of(game, Formats)
    for suffix in _checked(suffixes):
        if read is not None:
            taking(recognises, "A function for recognises=", "opening")
            formats.readers[suffix] = Reader(taking(read, "A reader", "text"), recognises)
        if write is not None:
            taking(write, "A writer", "moments", "suffix")
            formats.writers[suffix] = returning(write, one(str), "the file's text")


def add_migration(game: Game, migrate: Migration) -> None:
    """Keep older saves and records opening, once the game's rules or options have changed.

    `migrate(options, actions)` is given those two fields of each record as they were stored, and
    returns the options to play it with. It may set a `Recorded` one, which keeps an old rule.
    """
    taking(migrate, "A migration", "options", "actions")
    migrate = returning(migrate, one(Mapping), "the record's options, as a dict")
    declaration_of(game).migration = migrate


def add_retired_components(game: Game, retired: Retired) -> None:
    """Keep older saves opening, once the game no longer keeps some components on the table.

    A save has a digest of them. `retired(table)` gives the fields that each would have now, by
    its class's name: `{"Purse": {"coins": 12}}`.
    """
    taking(retired, "What gives the retired components", "table")
    declaration_of(game).retired = returning(retired, one(Mapping), "a dict of their fields")


def add_replay_fields(game: Game, fields: Callable[[Table], Mapping[str, object]]) -> None:
    """Have `cardecs replay` print what `fields(table)` returns too, for a game in any format."""
    taking(fields, "What gives a replay's fields", "table")
    extension_of(game, Formats).replay_fields = returning(fields, one(Mapping), "a dict")


def add_option_file(
    game: Game,
    option: str,
    suffix: str,
    write: Callable[[Table], str],
    *,
    when: Callable[[Any], bool] = lambda options: True,
) -> None:
    """Add a tab that saves `write(table)` as a file, and starts a table from such a file.

    `option` is the `FileText` option that takes the file. The tab shows while `when(options)`.
    """
    if option not in (known := declaration_of(game).file_options):
        raise SetupError(unknown("FileText option", option, known))
    (ending,) = _checked([suffix])
    taking(write, "What writes an option's file", "table")
    taking(when, "A function for when=", "options")
    write = returning(write, one(str), "the file's text")
    extension_of(game, Formats).option_files.append(OptionFile(option, ending, write, when))


def suffix_of(path: Path) -> str:
    """A file's suffix, in lower case, and without the '.txt' that an editor may have added."""
    return Path(path.name.lower().removesuffix(".txt")).suffix


def rewound(table: Table) -> Table:
    history = history_of(table)
    while history.done:
        history.step_back()
    return table


def moments_of(table: Table) -> Iterator[Moment]:
    """Go through the game again from its start. The table ends as it was."""
    count = len(history_of(table).done)
    yield Moment(rewound(table), None, 0)
    for _ in range(count):
        entry = history_of(table).step_forward()
        yield Moment(table, entry.action, entry.seat)


def _checked(suffixes: Sequence[str]) -> list[str]:
    if not suffixes or not all(re.fullmatch(r"\.\w+", str(suffix)) for suffix in suffixes):
        raise SetupError(f'{quote(suffixes)} are not suffixes. Give one such as ".pbn".')
    return [suffix.lower() for suffix in suffixes]
