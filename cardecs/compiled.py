"""The rules' busiest modules, which an install also compiles, into extension modules beside them.

Each has a `.pxd`. Python imports the compiled form first, so this file, which is imported
before any of them, steps in only to run the source instead. `hatch_build.py` runs it too, so it
imports nothing of the package.
"""

import functools
import os
import sys
import zlib
from importlib.machinery import EXTENSION_SUFFIXES, FileFinder, SourceFileLoader
from pathlib import Path

PACKAGE = Path(__file__).parent
STAMP = PACKAGE / ".compiled"
"""Holds the `checksum` of the last build, once that is whole."""
_HOMES = ("cards", "rules", "rules/flow", "simulation")


def sources() -> list[Path]:
    declared = (path for name in _HOMES for path in (PACKAGE / name).glob("*.pxd"))
    return sorted(
        own if (own := path.with_suffix(".pyx")).exists() else path.with_suffix(".py")
        for path in declared
    )


def extensions() -> list[Path]:
    """Whatever has been built, for any version of Python."""
    return [path for name in _HOMES for path in (PACKAGE / name).glob(f"*{EXTENSION_SUFFIXES[-1]}")]


def checksum() -> str:
    """Of the sources and the interpreter."""
    files = (file for source in sources() for file in (source, source.with_suffix(".pxd")))
    return f"{zlib.crc32(b''.join(map(Path.read_bytes, files))):08x}{EXTENSION_SUFFIXES[0]}"


def is_built() -> bool:
    return STAMP.is_file() and STAMP.read_text() == checksum()


@functools.cache
def is_compiled() -> bool:
    """Whether the rules run compiled. They never do under a build that an edit has outdated."""
    return os.environ.get("CARDECS_INTERPRETED") != "1" and is_built()


def source_file(filename: str) -> str:
    """The file of a traceback's frame. A compiled frame names it from the package's parent."""
    is_relative = Path(filename).parent in [Path(PACKAGE.name, name) for name in _HOMES]
    return str(PACKAGE.parent / filename) if is_relative else filename


if not is_compiled() and extensions():
    for _home in _HOMES:
        # Spelt exactly as the subpackage's `__path__` is, which a Path might tidy.
        _folder = __file__.removesuffix("compiled.py") + _home.replace("/", os.sep)
        sys.path_importer_cache[_folder] = FileFinder(_folder, (SourceFileLoader, [".py"]))
