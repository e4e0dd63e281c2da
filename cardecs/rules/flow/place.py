"""The components that hold where a flow stands."""

from dataclasses import dataclass

from cardecs.components.secrecy import internal
from cardecs.rules.flow.frame import Frame


@internal
@dataclass(frozen=True, slots=True)
class FlowPlace:
    """Each step that waits for a seat, and through its frame all that it is a part of.

    It `is_moving` from when an action begins until the next wait, and `is_arranged` from a written
    position until the first action.
    """

    waits: tuple[Frame, ...] = ()
    is_moving: bool = False
    is_arranged: bool = False


@internal
@dataclass(frozen=True, slots=True)
class Answered:
    """On a seat: the last few waits that it answered where the others could not see."""

    waits: tuple[Frame, ...] = ()
