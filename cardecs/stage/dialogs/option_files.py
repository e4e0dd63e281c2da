"""The dialog that saves the table as an option's file, and starts a table from one."""

from pathlib import Path

from msgspec import Struct

from cardecs._util.files import home, write_atomically
from cardecs._util.text import titled
from cardecs.errors import InputError
from cardecs.protocol.fields import Option, path_of, text_of
from cardecs.protocol.messages import Answer, FileOption
from cardecs.protocol.requests import NewDeal, Read
from cardecs.stage.dialogs.opening import close, open_dialog
from cardecs.stage.handling import commands
from cardecs.stage.handling.commands import Command
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT, Toast
from cardecs.stage.widgets.control import Control
from cardecs.stage.widgets.model import Dialog

_NAME = Option("file", str)
_UNTITLED = "untitled"


class _LastFile(Struct, frozen=True):
    """The name that was last saved or loaded, as it was typed."""

    name: str = _UNTITLED


def ask_file(stage: Stage, number: int, name: str | None = None) -> None:
    name = stage.get(ROOT, _LastFile, _LastFile()).name if name is None else name
    rename = Command(ask_file, (number,))
    controls = [Control(_NAME, name, rename)]
    saved = tuple(
        sorted(path.stem for path in _folder(stage).glob(f"*{_kind(stage, number).suffix}"))
    )
    if saved:
        chosen = name.removesuffix(_kind(stage, number).suffix)
        controls.append(Control(Option("saved", str, saved), chosen, rename, saved))
    buttons = (
        ("Save", Command(_ask_to_save, (number, name))),
        ("Load", Command(_load, (number, name))),
        ("Start here", Command(_start_here, (number,))),
        ("Cancel", Command(close)),
    )
    text = (
        "Give a path, or a name to keep it with your saves. "
        "Start here makes this table the one that Restart returns to."
    )
    title = f"{titled(_kind(stage, number).name)} file"
    open_dialog(stage, Dialog(title, text, controls=tuple(controls), buttons=buttons, width=520))


def _folder(stage: Stage) -> Path:
    return home() / "files" / stage.opening.game


def _path(stage: Stage, number: int, name: str) -> Path:
    path = path_of(name)
    if path.name in ("", ".."):
        raise InputError("Type the name of a file first.")
    if path.name != name.strip().strip('"'):
        return path if path.suffix else path.with_suffix(_kind(stage, number).suffix)
    return _folder(stage) / (
        path.name.removesuffix(_kind(stage, number).suffix) + _kind(stage, number).suffix
    )


def _ask_to_save(stage: Stage, number: int, name: str) -> None:
    path = _path(stage, number, name)
    try:
        is_new = not path.exists()
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
    if is_new:
        _save(stage, number, name)
        return
    buttons = (
        ("Replace", Command(_save, (number, name))),
        ("Cancel", Command(ask_file, (number, name))),
    )
    text = f"{path.name} already exists."
    open_dialog(stage, Dialog("Replace", text, buttons=buttons, width=400, default=1))


def _save(stage: Stage, number: int, name: str) -> None:
    path = _path(stage, number, name)

    def write(answer: Answer) -> None:
        try:
            write_atomically(path, answer.text.encode())
        except OSError as error:
            commands.say(stage, f"Cannot write {path}: {error.strerror}.", "refusal")
            return
        stage.set(ROOT, _LastFile(name))
        close(stage)
        commands.say(stage, f"Saved as {path}")

    commands.ask(stage, Read("file", number), write)


def _load(stage: Stage, number: int, name: str) -> None:
    _deal_from(stage, number, text_of(str(_path(stage, number, name))), _LastFile(name))


def _start_here(stage: Stage, number: int) -> None:
    commands.ask(
        stage, Read("file", number), lambda read: _deal_from(stage, number, read.text + "\n")
    )


def _deal_from(stage: Stage, number: int, text: str, last: _LastFile | None = None) -> None:
    def go_on(answer: Answer) -> None:
        stage.set(ROOT, last or stage.get(ROOT, _LastFile, _LastFile()))
        stage.remove(ROOT, Toast)
        close(stage)

    commands.ask(stage, NewDeal(((_kind(stage, number).name, text),)), go_on)


def _kind(stage: Stage, number: int) -> FileOption:
    return stage.opening.files[number]
