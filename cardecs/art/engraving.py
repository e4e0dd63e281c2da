"""An engraver's lathe in numpy: families of lines as ink coverage over a grid of pixels.

A shape is a signed distance, negative inside. A family of lines is a phase, which is whole on
each line. Both give exact smooth edges at any size, and lines too close to print become a tint.
"""

import itertools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Field = NDArray[np.floating[Any]]


class Engraving:
    """One quarter of a card, which is mirrored twice so that no back has a right way up.

    Lengths are fractions of the card's shorter side, from its centre.
    """

    def __init__(self, size: tuple[int, int]) -> None:
        self._size = size
        self._fineness = 2 if min(size) < 220 else 1
        self._quarter = [max(2, math.ceil(side * self._fineness / 2)) for side in size]
        self.pixel = 1 / min(size)
        self._step = self.pixel / self._fineness
        self.half_width, self.half_height = (side * self.pixel / 2 for side in size)
        across, down = (
            (np.arange(count, dtype=np.float32) + (0.5 if side * self._fineness % 2 == 0 else 1e-3))
            * self._step
            for count, side in zip(self._quarter, size, strict=True)
        )
        self.x, self.y = np.meshgrid(across, down)
        self.ink: Field = np.zeros_like(self.x)

    def box(self, inset: float, radius: float) -> Field:
        """The card's outline, moved inward."""
        across = self.x - (self.half_width - inset - radius)
        down = self.y - (self.half_height - inset - radius)
        outside = np.hypot(np.maximum(across, 0), np.maximum(down, 0))
        distance: Field = outside + np.minimum(np.maximum(across, down), 0) - radius
        return distance

    def polar(self, x: float = 0.0, y: float = 0.0, squash: float = 1.0) -> tuple[Field, Field]:
        """Radius and angle about a point. A `squash` above 1 makes circles into upright ovals."""
        across, down = self.x - x, (self.y - y) / squash
        return np.hypot(across, down), np.arctan2(down, across)

    def path(self, points: Sequence[tuple[float, float]]) -> Field:
        """The distance from a line through the points."""
        nearest = np.full_like(self.x, np.inf)
        for (x, y), (next_x, next_y) in itertools.pairwise(points):
            run, fall, across, down = next_x - x, next_y - y, self.x - x, self.y - y
            share = np.clip((across * run + down * fall) / (run**2 + fall**2 + 1e-9), 0, 1)
            nearest = np.minimum(nearest, (across - share * run) ** 2 + (down - share * fall) ** 2)
        return np.sqrt(nearest)

    def trued(self, shape: Field) -> Field:
        """A field that is only zero in the right places, made a distance near those places."""
        down, across = np.gradient(shape, self._step)
        distance: Field = shape / np.maximum(np.hypot(across, down), 0.7)
        return distance

    def inside(self, shape: Field) -> Field:
        return np.clip(0.5 - shape / self._step, 0, 1)

    def rule(self, shape: Field, width: float) -> Field:
        """A line along the shape's edge."""
        return self.inside(shape - width / 2) - self.inside(shape + width / 2)

    def lines(self, phase: Field, width: float | Field) -> Field:
        """A line wherever `phase` is a whole number."""
        per_step = np.hypot(_slope(phase), _slope(phase.T).T) + 1e-6
        half = np.minimum(width / 2 / self._step * per_step, 0.5)
        offset = np.abs(phase - np.round(phase))
        sharp = np.clip((half - offset) / per_step + 0.5, 0, 1)
        sharp -= np.clip(0.5 - (half + offset) / per_step, 0, 1)
        # Lines under three pixels apart would shimmer, so they fade to their mean.
        blur = np.clip((per_step * self._fineness - 0.3) / 0.2, 0, 1)
        coverage: Field = sharp + (np.minimum(2 * half, 0.8) - sharp) * blur
        return coverage

    def braid(self, across: Field, along: Field, strands: int, width: float) -> Field:
        """Guilloché: waves out of step in a band where `across` runs from -1 to 1.

        `along` counts wavelengths.
        """
        swing = np.arccos(np.clip(across, -1, 1)) / math.tau
        one, other = (self.lines((along + sign * swing) * strands, width) for sign in (1, -1))
        return np.maximum(one, other) * (np.abs(across) < 1)

    def add(self, coverage: Field, strength: float = 1.0) -> None:
        self.ink += (1 - self.ink) * coverage * strength

    def cut(self, coverage: Field) -> None:
        self.ink *= 1 - coverage

    def clear(self, shape: Field) -> None:
        """Burnish away whatever is inside the shape."""
        self.cut(self.inside(shape))

    def picture(self) -> Image.Image:
        quarter = (np.clip(self.ink, 0, 1) * 255 + 0.5).astype(np.uint8)
        # Each pixel takes the sample at its distance from the centre, on whichever side it is.
        columns, rows = (
            np.abs(np.arange(count) - (count - 1) / 2).astype(int)
            for count in (side * self._fineness for side in self._size)
        )
        return Image.fromarray(quarter[rows][:, columns]).reduce(self._fineness)


def _slope(phase: Field) -> Field:
    """The change from row to row, on the gentler side so that a seam leaves no mark."""
    steps = np.abs(np.diff(phase, axis=0))
    return np.concatenate([steps[:1], np.minimum(steps[:-1], steps[1:]), steps[-1:]])
