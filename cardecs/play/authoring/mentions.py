"""The files that an author's source names, for sending a game elsewhere with all that it reads."""

import ast
import contextlib
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

_PART = re.compile(r"[\w*][^\0\n:]{0,255}")


def strings_in(tree: ast.AST) -> Iterator[str]:
    """An f-string is given as a pattern, with a star for each of its fields."""
    for node in ast.walk(tree):
        match node:
            case ast.Constant(str(text)):
                yield text
            case ast.JoinedStr(parts):
                text = "".join(str(p.value) if isinstance(p, ast.Constant) else "*" for p in parts)
                yield re.sub(r"\*+", "*", text)


def named_in_parts(base: Path, strings: Iterable[str]) -> Iterator[Path]:
    """Files whose paths join several of the strings, as in `HERE / "data" / f"level-{n}.txt"`.

    The parts may meet in any way, even across modules, so every way is tried.
    """
    trimmed = (text.removeprefix("./").strip("/") for text in strings)
    parts = {p for p in trimmed if _PART.fullmatch(p) and ".." not in p and "**" not in p}
    waiting, seen = [base], {base.resolve()}
    while waiting:
        folder = waiting.pop()
        for part in parts:
            with contextlib.suppress(OSError, ValueError):
                if "*" not in part and (inner := folder / part).is_dir():
                    waiting += [inner] * (inner.resolve() not in seen)
                    seen.add(inner.resolve())
                elif folder != base:
                    yield from _matching(folder, part)


def _matching(folder: Path, part: str) -> Iterator[Path]:
    if "*" not in part:
        yield from [folder / part] * (folder / part).is_file()
    elif re.search(r"\.\w+$", part):
        yield from (f for f in folder.glob(part) if f.is_file() and not f.name.startswith("."))
