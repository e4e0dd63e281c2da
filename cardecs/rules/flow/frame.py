"""A step that is under way. A flow makes several for each action, so it is compiled."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cardecs.rules.flow.steps import Step


class Frame:
    """A step that is under way, for a seat or for none. It never changes.

    `count` is how many times it has been asked what comes next, and `last` is the seat for which
    its latest part ran.
    """

    __slots__ = ("count", "last", "parent", "seat", "step")

    def __init__(
        self,
        step: Step,
        seat: int | None,
        parent: Frame | None,
        count: int = 0,
        last: int | None = None,
    ) -> None:
        self.step, self.seat, self.parent, self.count, self.last = step, seat, parent, count, last

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Frame) and self._fields == other._fields

    def __hash__(self) -> int:
        return hash(self._fields)

    @property
    def _fields(self) -> tuple[object, ...]:
        return self.step, self.seat, self.parent, self.count, self.last

    def lineage(self) -> list[Frame]:
        """Itself, and then each step that it is a part of."""
        frames = []
        frame: Frame | None = self
        while frame is not None:
            frames.append(frame)
            frame = frame.parent
        return frames

    def is_like(self, other: Frame) -> bool:
        """Whether both are one run of one step, however far each has got."""
        return self.step is other.step and self.parent is other.parent and self.seat == other.seat

    def holds(self, other: Frame | None) -> bool:
        """Whether the other is this, or a part of it."""
        return other is not None and any(map(self.is_like, other.lineage()))


def new_frame(
    step: Step, seat: int | None, parent: Frame | None, count: int, last: int | None
) -> Frame:
    """As `Frame(...)`, which compiled code can call with no tuple of arguments."""
    frame = Frame.__new__(Frame)
    frame.step, frame.seat, frame.parent, frame.count, frame.last = step, seat, parent, count, last
    return frame
