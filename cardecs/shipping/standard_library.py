"""Which of Python's own modules go into an app: all but tools, tests and the network's ciphers."""

import sys
import sysconfig
from pathlib import Path

LEFT_OUT = frozenset(
    # Tools and toys.
    {"antigravity", "distutils", "doctest", "ensurepip", "idlelib", "lib2to3", "msilib", "_msi"}
    | {"pydoc_data", "test", "this", "turtle", "turtledemo", "unittest", "venv"}
    # Each needs a library that is large, is under the GPL, or that Panda3D does not supply.
    | {"crypt", "curses", "dbm", "nis", "readline", "sqlite3", "ssl", "tkinter"}
    | {"_crypt", "_curses", "_curses_panel", "_dbm", "_gdbm", "_sqlite3", "_ssl", "_tkinter"}
    # hashlib has its own hashes, without OpenSSL.
    | {"_hashlib"}
)
FOLDER = Path(sysconfig.get_path("stdlib"))
_THE_FREEZERS_OWN = {"site", "_frozen_importlib", "_frozen_importlib_external"}


def standard_modules() -> list[str]:
    """Every one is named, because the packages that import them are not frozen or scanned."""
    names = set(sys.stdlib_module_names - LEFT_OUT - _THE_FREEZERS_OWN)
    for package in sorted(names):
        for file in (FOLDER / package).rglob("*.py"):
            parts = file.relative_to(FOLDER).with_suffix("").parts
            if parts[-1] != "__main__" and not {"test", "tests"} & set(parts):
                names.add(".".join(parts).removesuffix(".__init__"))
    return sorted(names)
