"""What a check finds, and whose line it was."""

import sysconfig
import traceback
from pathlib import Path

import cardecs
from cardecs.errors import CardecsError
from cardecs.play.authoring.watchdog import EndlessRule

_PACKAGE = Path(cardecs.__file__).parent
_LIBRARIES = [Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib", "platlib")]


class FaultError(Exception):
    """A property does not hold. The message says what was seen, and the mend."""

    def __init__(self, message: str, *, is_after: bool = False, flags: str = "") -> None:
        super().__init__(message)
        self.is_after = is_after
        """Whether it shows only once the next step is made."""
        self.flags = flags
        """What `replay --watch` needs to show it."""
        self.at: int | None = None
        """How many steps lead to it."""
        self.is_crash = False
        self.is_endless = False
        """A rule never returned, so nothing more may be played."""


def crash(error: Exception | EndlessRule, doing: str = "") -> FaultError:
    """An exception as a fault, at the last line of the game's own that was running."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename[0] != "<"]
    ours = [frame for frame in frames if _is_ours(Path(frame.filename))]
    others = [frame for frame in frames if frame not in ours]
    authors = [f for f in others if not any(map(Path(f.filename).is_relative_to, _LIBRARIES))]
    # An installed game lies among the libraries, and is the first of them to be called.
    blamed = authors[-1:] or others[:1] or ours[-1:] * (not isinstance(error, CardecsError))
    kind = "" if isinstance(error, CardecsError) else f"{type(error).__name__}: "
    lines = [f"{frame.filename}, line {frame.lineno}: " for frame in blamed]
    if is_endless := isinstance(error, EndlessRule):
        kind, lines = "", []
    fault = FaultError("".join([*lines, kind, str(error), f"\nThis was {doing}." * bool(doing)]))
    fault.is_crash, fault.is_endless = True, is_endless
    return fault


def _is_ours(path: Path) -> bool:
    return path.is_relative_to(_PACKAGE) and not path.is_relative_to(_PACKAGE / "games")
