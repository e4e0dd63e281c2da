"""The track of a cribbage board, which winds along it in three streets.

Lengths are in pitches, the distance from one hole to the next. The board lies along x.
"""

import math
from typing import NamedTuple

_GROUP = 5
_BETWEEN_GROUPS = 0.7
_BETWEEN_STREETS = 1.5
_BORDER = 1.0
_LANE = 1.1
_SHORTEST_WINDING = 46


class Track(NamedTuple):
    """Holes 0 and -1 are where the pegs start. The last hole is shared, and stands apart."""

    holes: int
    lanes: int

    @property
    def streets(self) -> int:
        return 3 if self.holes >= _SHORTEST_WINDING else 1

    @property
    def each_street(self) -> int:
        return max(1, math.ceil((self.holes - 1) / self.streets / _GROUP)) * _GROUP

    @property
    def street_pitch(self) -> float:
        return self.lanes * _LANE + _BETWEEN_STREETS

    @property
    def size(self) -> tuple[float, float]:
        across = self.streets * self.street_pitch + _BORDER + 0.8
        return 2 * self._end + self._along(self.each_street - 1), across

    @property
    def _end(self) -> float:
        """From an end of the board to the first hole of a street, with room for a bend."""
        return _BORDER + max(self.street_pitch / 2 + self.lanes * _LANE / 2 + 0.4, 3.4)

    def hole(self, number: int, lane: int) -> tuple[float, float]:
        if number >= self.holes:
            street, index = divmod(self.holes - 2, self.each_street)
            return self._at(street, self._along(index) + 2.2, (self.lanes - 1) / 2)
        if number <= 0:
            return self._at(0, max(number, -1) - 1.8, lane)
        street, index = divmod(number - 1, self.each_street)
        return self._at(street, self._along(index), lane)

    def lane_line(self, lane: int) -> list[tuple[float, float]]:
        """The middle of a lane, from its first hole to its last, round the bends."""
        points = [self.hole(1, lane)]
        for street in range((self.holes - 2) // self.each_street):
            last = (street + 1) * self.each_street
            (x, above), (_, below) = self.hole(last, lane), self.hole(last + 1, lane)
            way, radius = (-1) ** street, (below - above) / 2
            turns = (math.pi * step / 16 for step in range(17))
            points += [
                (x + way * (0.4 + radius * math.sin(turn)), above + radius * (1 - math.cos(turn)))
                for turn in turns
            ]
        return [*points, self.hole(self.holes - 1, lane)]

    def _along(self, index: int) -> float:
        return index + index // _GROUP * _BETWEEN_GROUPS

    def _at(self, street: int, along: float, lane: float) -> tuple[float, float]:
        if street % 2:
            along, lane = self._along(self.each_street - 1) - along, self.lanes - 1 - lane
        return self._end + along, _BORDER + street * self.street_pitch + (lane + 0.5) * _LANE
