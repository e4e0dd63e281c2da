"""Reading files as people really save them, and writing so that a crash loses nothing."""

import codecs
import contextlib
import itertools
import os
import uuid
from pathlib import Path

import platformdirs

from cardecs.errors import InputError

_MEGABYTE = 1 << 20
# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def home() -> Path:
    """The folder for saves, settings and caches. It may not exist yet."""
    override = os.environ.get("CARDECS_HOME")
    return (
        Path(override).expanduser() if override else platformdirs.user_data_path("cardecs", False)
    )


def read_bytes(path: Path, *, megabytes: int) -> bytes:
    """Read a file of at most that size, or raise an InputError that says why not."""
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder. Name a file in it.")
        with path.open("rb") as file:
            data = file.read(megabytes * _MEGABYTE + 1)
    except FileNotFoundError:
        raise InputError(f"There is no file {path}. Check its name and folder.") from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > megabytes * _MEGABYTE:
        raise InputError(f"{path} is larger than {megabytes} MB, the most for this kind of file.")
    return data


def read_text(path: Path, *, megabytes: int) -> str:
    """Read UTF-8, UTF-16, UTF-32 or Windows-1252, with or without a mark, and any line ending."""
    data = read_bytes(path, megabytes=megabytes)
    for encoding in _likely_encodings(data):
        with contextlib.suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            # Files joined end to end carry a mark in the middle too.
            return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    raise InputError(f"{path} is not text, or is cut short. Save it again as UTF-8.")


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    if data[1:2] == b"\0":
        return ("utf-16-le",)
    if data[:1] == b"\0":
        return ("utf-16-be",)
    return ("utf-8", "cp1252")


def write_atomically(path: Path, data: bytes) -> None:
    """Replace a file so that, whenever the process dies, it is wholly old or wholly new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def set_aside(path: Path) -> Path:
    """Rename a file that cannot be used to a name that nothing has, and return that."""
    names = (path.with_name(f"{path.stem}.set-aside-{n}{path.suffix}") for n in itertools.count(1))
    return path.rename(next(name for name in names if not name.exists()))
