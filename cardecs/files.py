"""Reading files as people really save them, and writing so that a crash loses nothing."""

import codecs
import contextlib
import errno
import itertools
import os
import stat
import uuid
from collections.abc import Callable, Iterator, Mapping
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
_DRAFT = ".cardecs-{}.tmp"
_MOST_TRIES = 20

_swept: set[tuple[int, Path]] = set()


def home() -> Path:
    """The folder for saves, settings and caches. It may not exist yet."""
    override = os.environ.get("CARDECS_HOME")
    return (
        Path(override).expanduser() if override else platformdirs.user_data_path("cardecs", False)
    )


def path_typed(typed: str | Path) -> Path:
    """A path as a person gave it, with '~' for their own folder."""
    with contextlib.suppress(RuntimeError, ValueError):
        if b"\0" not in os.fsencode(typed):
            return Path(typed).expanduser()
    raise InputError(f"{str(typed)!r:.60} cannot name a file. Check its name and folder.")


def read_bytes(path: Path, *, megabytes: int) -> bytes:
    """Read a file of at most that size, or raise an InputError that says why not."""
    most = megabytes * _MEGABYTE
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder. Name a file in it.")
        with path.open("rb") as file:
            # A pipe has no size until it has been read.
            data = None if os.fstat(file.fileno()).st_size > most else file.read(most + 1)
    except (FileNotFoundError, ValueError):
        raise InputError(f"There is no file {path}. Check its name and folder.") from None
    except OSError as error:
        raise InputError(f"Cannot read {path!s:.300}: {error.strerror}.") from None
    if data is None or len(data) > most:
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
    if data[:2] == b"\0\0":
        return ("utf-32-be",)
    if data[2:4] == b"\0\0":
        return ("utf-32-le",)
    if data[1:2] == b"\0":
        return ("utf-16-le",)
    if data[:1] == b"\0":
        return ("utf-16-be",)
    return ("utf-8", "cp1252")


def write_atomically(path: Path, data: bytes) -> None:
    """Replace a file so that, whenever the process dies, it is wholly old or wholly new.

    A link stays a link, and the file keeps its permissions. Any trouble is an OSError.
    """
    try:
        mode = path.stat().st_mode
    except (FileNotFoundError, NotADirectoryError):
        mode = None
    except ValueError:
        raise OSError(errno.EINVAL, "That cannot name a file") from None
    if mode is not None and not stat.S_ISREG(mode):
        # A pipe or a device is written to, not replaced. A folder raises here.
        path.write_bytes(data)
        return
    target = Path(os.path.realpath(path))
    target.parent.mkdir(parents=True, exist_ok=True)
    _sweep(target.parent)
    for _ in range(_MOST_TRIES - 1):
        # Another process's first write may sweep this one's draft away.
        with contextlib.suppress(FileNotFoundError):
            _replace(target, data, mode)
            return
    _replace(target, data, mode)


def create_atomically(files: Mapping[Path, bytes]) -> None:
    """Write new files, in order, and never over another. Each appears whole or not at all.

    Any trouble is an OSError, and none of them is left.
    """
    with contextlib.ExitStack() as undoing:
        for path, data in files.items():
            if not path.parent.is_dir():
                path.parent.mkdir(parents=True)
                undoing.callback(_quietly, path.parent.rmdir)
            _sweep(path.parent)
            with _drafted(path, data, None) as draft:
                _claim(path, draft)
            undoing.callback(_quietly, path.unlink)
        undoing.pop_all()


def _claim(path: Path, draft: Path) -> None:
    try:
        # Unlike a rename, a link fails if the name has just been taken.
        path.hardlink_to(draft)
    except (OSError, NotImplementedError):
        if os.path.lexists(path):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST)) from None
        # Some disks have no links.
        draft.rename(path)


def _quietly(tidy: Callable[[], None]) -> None:
    with contextlib.suppress(OSError):
        tidy()


def _replace(path: Path, data: bytes, mode: int | None) -> None:
    with _drafted(path, data, mode) as draft:
        draft.replace(path)


@contextlib.contextmanager
def _drafted(path: Path, data: bytes, mode: int | None) -> Iterator[Path]:
    draft = path.with_name(_DRAFT.format(uuid.uuid4().hex[:12]))
    try:
        with draft.open("xb") as file:
            if mode is not None:
                with contextlib.suppress(OSError):
                    draft.chmod(stat.S_IMODE(mode) | stat.S_IWUSR)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        yield draft
    finally:
        _quietly(draft.unlink)


def _sweep(folder: Path) -> None:
    """Remove the drafts that killed processes left, before this one's first write there."""
    if (os.getpid(), folder) not in _swept:
        _swept.add((os.getpid(), folder))
        for draft in folder.glob(_DRAFT.format("[0-9a-f]" * 12)):
            _quietly(draft.unlink)


def set_aside(path: Path) -> Path:
    """Rename a file that cannot be used to a name that nothing has, and return that."""
    return path.rename(next(name for name in _names_aside(path) if not os.path.lexists(name)))


def copy_aside(path: Path) -> Path | None:
    """Copy a file to such a name. None if there is a copy already."""
    data, names = path.read_bytes(), _names_aside(path)
    while os.path.lexists(name := next(names)):
        if name.is_file() and name.read_bytes() == data:
            return None
    write_atomically(name, data)
    return name


def _names_aside(path: Path) -> Iterator[Path]:
    return (path.with_name(f"{path.stem}.set-aside-{n}{path.suffix}") for n in itertools.count(1))


@contextlib.contextmanager
def refusing_unwritable(path: Path) -> Iterator[None]:
    """For writing where a person asked: the system's refusal becomes one that they can act on."""
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another place.") from None
