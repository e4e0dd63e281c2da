"""Options that are given as a file, and kept as its text."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, TypeAlias

from cardecs.protocol.fields import Files

if TYPE_CHECKING:
    from cardecs.rules.table import Table


FileText: TypeAlias = Annotated[str, Files]
"""The type of an option that is given as a path, and whose value is that file's text.

Saves and records then hold the text, and outlive the file. A value with a newline is text already.
"""


class OptionFile(NamedTuple):
    """How a player saves the table as the file of a `FileText` option, and loads one."""

    option: str
    suffix: str
    write: Callable[[Table], str]
    when: Callable[[Any], bool]
