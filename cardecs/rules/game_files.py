"""The part of a game's declaration that reads and writes files of its own."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from cardecs.errors import SetupError
from cardecs.rules.formats import Reader, Reporter, Writer, checked_suffixes
from cardecs.rules.option_files import Files, OptionFile
from cardecs.rules.options import Option
from cardecs.rules.table import Table
from cardecs.text import unknown

FileWriter = TypeVar("FileWriter", bound=Callable[[Table], str])


class GameFiles:
    def __init__(self, options: Mapping[str, Option]) -> None:
        self._file_options = [name for name, option in options.items() if option.choices is Files]
        self._option_files: list[OptionFile] = []
        self._readers: dict[str, Reader] = {}
        self._writers: dict[str, Writer] = {}
        self._replay_fields: Reporter | None = None

    def reader(self, *suffixes: str) -> Callable[[Reader], Reader]:
        """Decorator for a function `(text)` that yields a `Transcript` for each game in a file.

        In place of one that cannot be read, it yields an InputError.
        """
        known = checked_suffixes(suffixes)

        def add(read: Reader) -> Reader:
            self._readers.update(dict.fromkeys(known, read))
            return read

        return add

    def writer(self, *suffixes: str) -> Callable[[Writer], Writer]:
        """Decorator for a function `(moments, suffix)` that returns the text of a file."""
        known = checked_suffixes(suffixes)

        def add(write: Writer) -> Writer:
            self._writers.update(dict.fromkeys(known, write))
            return write

        return add

    def replay_fields(self, fields: Reporter) -> Reporter:
        """Decorator for a function `(table)`: more fields, in a dict, for `replay` to print."""
        self._replay_fields = fields
        return fields

    def option_file(
        self, option: str, suffix: str, *, when: Callable[[Any], bool] = lambda options: True
    ) -> Callable[[FileWriter], FileWriter]:
        """Decorator for a function `(table)` that writes it as the text of a `FileText` option.

        While `when(options)` holds, a tab saves that text, and starts a table from such a file.
        """
        if option not in self._file_options:
            raise SetupError(unknown("FileText option", option, self._file_options))
        (ending,) = checked_suffixes([suffix])

        def add(write: FileWriter) -> FileWriter:
            self._option_files.append(OptionFile(option, ending, write, when))
            return write

        return add
