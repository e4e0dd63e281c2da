"""`cardecs new`."""

import importlib.util
import keyword
import os
import re
import sys
import unicodedata
from pathlib import Path
from string import Template

import click

from cardecs._util.files import create_atomically, refusing_unwritable
from cardecs._util.shell import command_line
from cardecs._util.text import quote
from cardecs.authoring.catalogue import game_names, scene_names
from cardecs.cli.console import show
from cardecs.errors import InputError

_STARTER = Path(__file__).parent.parent / "assets" / "starter"
_KINDS = "patience", "tricks", "rummy", "deck-builder"
_LONGEST_NAME = 60
_DEVICES_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]")


@click.command()
@click.argument("name", help="Such as snap, or games/snap for another folder.")
@click.option(
    "--kind",
    type=click.Choice(_KINDS, case_sensitive=False),
    default="patience",
    show_default=True,
    help="The kind of game to start from.",
)
def new(name: str, kind: str) -> None:
    """Write NAME.py, a small working game, and test_NAME.py."""
    given = Path(os.path.expanduser(name.strip()))  # noqa: PTH111
    module = re.sub(r"(?i)\.py$", "", given.name)
    _require_well_formed(module)
    game, test = given.with_name(f"{module}.py"), given.with_name(f"test_{module}.py")
    for path in (game, test):
        if os.path.lexists(path):
            raise InputError(f"{path} already exists, so nothing was written. Choose another name.")
    if reason := _why_taken(module, given.parent):
        raise InputError(f"{quote(module)} {reason}. Choose another, such as my_{module}_game.")

    words = {"name": _game_name(module), "module": module, "imports": _imports(module, kind)}
    texts = {game: _filled(f"{kind}.py.txt", words), test: _filled(f"test_{kind}.py.txt", words)}
    with refusing_unwritable(game):
        create_atomically({path: text.encode() for path, text in texts.items()})
    show(
        f"Wrote {game} and {test}.\n"
        f"Play it, and edit it as you play:  cardecs play {command_line(game.as_posix())}\n"
        f"Test it:                           pytest {command_line(test.as_posix())}"
    )


def _game_name(module: str) -> str:
    return module.lower().replace("_", "-")


def _require_well_formed(module: str) -> None:
    if len(module) > _LONGEST_NAME:
        raise InputError(f"{quote(module)} is too long. Keep it to {_LONGEST_NAME} characters.")
    plain = unicodedata.normalize("NFKC", module)
    if not re.fullmatch(r"[^\W_][\w-]*", module) or plain != module:
        instead = "_".join(re.findall(r"[^\W_]+", plain.lower())) or "snap"
        raise InputError(
            f"{quote(module)} cannot name a game's file. Begin with a letter or a digit, and use "
            f"only those, _ and -, such as {instead}."
        )
    if _DEVICES_ON_WINDOWS.fullmatch(module.lower()):
        raise InputError(
            f"{quote(module)} cannot be a file's name on Windows. "
            f"Choose another, such as my_{module}_game."
        )


def _why_taken(module: str, folder: Path) -> str | None:
    folded = module.lower()
    if _game_name(module) in (*game_names(), *scene_names()):
        return "is the name of a game or scene that cardecs already has"
    if keyword.iskeyword(module):
        return "is a Python keyword, so the file could not be imported"
    if folded == "conftest" or folded.startswith("test_") or folded.endswith("_test"):
        return "would be taken by pytest for a test"
    # A folder with no __init__.py has no origin, and yields to a file.
    spec = None if module in sys.modules else importlib.util.find_spec(module)
    is_module = folded in sys.stdlib_module_names or module in sys.modules
    if is_module or (spec and spec.origin) or os.path.lexists(folder / module / "__init__.py"):
        return "is the name of a Python module, which the new file would clash with"
    return None


def _imports(module: str, kind: str) -> str:
    names = ["PlayJoker", "game"] if kind == "patience" else ["game"]
    ours = "import cardecs as cx\n" + "from cardecs.simulation import simulate\n" * (
        kind == "rummy"
    )
    if module.isidentifier():
        return f"{ours}from {module} import {', '.join(names)}"
    return (
        f"import importlib\n\n{ours}\n"
        "# An import statement cannot spell this name.\n"
        f'rules = importlib.import_module("{module}")\n'
    ) + "\n".join(f"{name} = rules.{name}" for name in names)


def _filled(template: str, words: dict[str, str]) -> str:
    return Template((_STARTER / template).read_text(encoding="utf-8")).substitute(words)
