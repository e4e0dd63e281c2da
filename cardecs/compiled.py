"""Finding the compiled form of the modules that the rules spend their time in.

Each module with a `.pxd` beside it is plain Python, which an install also compiles if it can.
`hatch_build.py` runs this file too, so it imports nothing of the package.
"""

import functools
import os
import zlib
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

PACKAGE = Path(__file__).parent
BUILDS = PACKAGE / "_built"
_HOMES = ("cards", "rules", "simulation")


def sources() -> list[Path]:
    declared = (path for name in _HOMES for path in (PACKAGE / name).glob("*.pxd"))
    return sorted(
        own if (own := path.with_suffix(".pyx")).exists() else path.with_suffix(".py")
        for path in declared
    )


def current_build() -> Path:
    """Named for the source and the interpreter, so that an edit never runs under an old build."""
    digest = zlib.crc32(EXTENSION_SUFFIXES[0].encode())
    for source in sources():
        digest = zlib.crc32(source.read_bytes() + source.with_suffix(".pxd").read_bytes(), digest)
    return BUILDS / f"{digest:08x}"


@functools.cache
def build_in_use() -> Path | None:
    if os.environ.get("CARDECS_INTERPRETED") == "1" or not BUILDS.is_dir():
        return None
    return build if (build := current_build()).is_dir() else None


def compiled_first(path: list[str]) -> list[str]:
    """A subpackage's `__path__`, with its compiled modules ahead of their source."""
    build = build_in_use()
    return path if build is None else [str(build / Path(path[0]).name), *path]


def source_file(filename: str) -> str:
    """The file of a traceback's frame. A compiled frame names it from the package's parent."""
    is_compiled = Path(filename).parent in [Path(PACKAGE.name, name) for name in _HOMES]
    return str(PACKAGE.parent / filename) if is_compiled else filename
