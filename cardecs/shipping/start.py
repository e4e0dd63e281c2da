"""The frozen program's `__main__`, which only makes the packages beside it importable."""

import os
import sys
from pathlib import Path


def start() -> None:
    # sys.executable is a guess from argv[0], and Panda3D looks for its libraries beside it.
    program = Path("/proc/self/exe" if sys.platform == "linux" else sys.executable).resolve()
    sys.executable = str(program)
    if sys.getfilesystemencoding() == "ascii" and os.environ.get("LC_ALL") != "C.UTF-8":
        # Unlike `python`, this program stays in the C locale, where no accented name opens.
        os.execve(program, sys.argv, {**os.environ, "LC_ALL": "C.UTF-8"})
    if sys.platform == "darwin":
        libraries = program.parent.parent / "Frameworks"
        data = program.parent.parent / "Resources" / "_app"
        # The program has moved into its bundle, where a relative --screenshot would land.
        if (asked_from := os.environ.get("PWD")) and Path(asked_from).is_dir():
            os.chdir(asked_from)
    else:
        libraries, data = program.parent, program.parent / "_app"
    # Whole, so that a player's own PYTHONPATH adds nothing.
    sys.path[:] = [str(libraries), str(data / "lib")]
    sys.dont_write_bytecode = True
    # By name, or the freezer would follow it.
    __import__("cardecs.cli.standalone", fromlist=["main"]).main(data)


if __name__ == "__main__":
    start()
