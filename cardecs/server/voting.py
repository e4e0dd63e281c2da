"""What one player may do only if the others agree: an undo, or a new deal."""

from collections.abc import Callable, Collection

from cardecs.errors import RefusedError
from cardecs.protocol.rooms import Proposal


class Ballot:
    """`carry_out` is for when all `voters` agree, if the table is still at that `position`."""

    def __init__(
        self,
        number: int,
        text: str,
        voters: Collection[int],
        carry_out: Callable[[], None],
        position: object,
    ) -> None:
        self.number, self.text, self.carry_out, self.position = number, text, carry_out, position
        self.awaited = set(voters)
        self.age = 0.0

    @property
    def proposal(self) -> Proposal:
        return Proposal(self.number, self.text, tuple(sorted(self.awaited)))

    def count(self, seat: int) -> None:
        if seat not in self.awaited:
            raise RefusedError("You are not being asked.")
        self.awaited.remove(seat)
