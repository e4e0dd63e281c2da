"""Curves as arrays of points, and a plate on which they are drawn with smooth edges."""

import itertools
import math
import re

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

Outline = NDArray[np.float64]
Ink = int | tuple[int, ...]

_STEPS = np.linspace(0, 1, 25)[1:, None]


def outline(path: str) -> Outline:
    """Flatten one stroke written in SVG's absolute commands M, L, Q and C."""
    runs = [np.empty((0, 2))]
    for command, numbers in re.findall(r"([MLQC])([^MLQC]*)", path):
        points = np.array(numbers.replace(",", " ").split(), dtype=float).reshape(-1, 2)
        if command in "ML":
            runs.append(points)
            continue
        controls = [runs[-1][-1], *points]
        while len(controls) > 1:
            controls = [a + (b - a) * _STEPS for a, b in itertools.pairwise(controls)]
        runs.append(controls[0])
    return np.concatenate(runs)


def both_sides(points: Outline) -> tuple[Outline, Outline]:
    """The points, and their mirror image across x = 0."""
    return points, points * (-1, 1)


def symmetric(right_half: str) -> Outline:
    """A whole outline from the half that lies to the right of x = 0."""
    right, left = both_sides(outline(right_half))
    return np.concatenate([right, left[::-1], right[:1]])


def ellipse(x: float, y: float, across: float, down: float | None = None) -> Outline:
    angles = np.linspace(0, math.tau, 73)
    return np.stack([x + across * np.cos(angles), y + (down or across) * np.sin(angles)], axis=1)


def placed(points: Outline, x: float, y: float, scale: float = 1.0, turn: float = 0.0) -> Outline:
    """Scaled, turned clockwise by `turn` degrees, and moved so that the origin is at x, y."""
    cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
    moved: Outline = points @ np.array([[cos, sin], [-sin, cos]]) * scale + (x, y)
    return moved


def star(points: int, waist: float) -> Outline:
    """A star of radius 1, point upward, whose notches come in to `waist`."""
    angles = np.arange(points * 2 + 1) * math.pi / points
    radii = np.where(np.arange(len(angles)) % 2, waist, 1.0)
    return np.stack([radii * np.sin(angles), -radii * np.cos(angles)], axis=1)


class Plate:
    """A picture drawn on in any units, with y running down."""

    def __init__(
        self,
        size: tuple[int, int],
        pixels_per_unit: float,
        ground: Ink = 0,
        *,
        centre: tuple[float, float] = (0, 0),
        fineness: int = 0,
    ) -> None:
        """`fineness` is the samples across a pixel. By default, small plates get the most."""
        fineness = fineness or max(2, min(6, 2400 // max(size)))
        mode = "L" if isinstance(ground, int) else "RGB"
        self._fineness = fineness
        self._scale = pixels_per_unit * fineness
        self._image = Image.new(mode, (size[0] * fineness, size[1] * fineness), ground)
        self._draw = ImageDraw.Draw(self._image)
        self._origin = np.array(self._image.size) / 2 - np.array(centre) * self._scale

    def fill(self, points: Outline, ink: Ink = 255) -> None:
        self._draw.polygon(self._pixels(points), fill=ink)

    def stroke(self, points: Outline, width: float, ink: Ink = 255, *, taper: float = 1.0) -> None:
        """A line with round ends, whose width is multiplied by `taper` from start to end."""
        # Pillow fills both edges of a shape, which adds a pixel to every width.
        radii = np.linspace(1, taper, len(points)) * width / 2 - 0.5 / self._scale
        radii = np.maximum(radii, 0)[:, None]
        along = np.diff(points, axis=0)
        across = along[:, ::-1] * (1, -1) / np.maximum(np.hypot(*along.T), 1e-9)[:, None]
        start, end = across * radii[:-1], across * radii[1:]
        quads = [points[:-1] + start, points[1:] + end, points[1:] - end, points[:-1] - start]
        for quad in self._rows(quads):
            self._draw.polygon(quad, fill=ink)
        for box in self._rows([points - radii, points + radii]):
            self._draw.ellipse(box, fill=ink)

    def picture(self) -> Image.Image:
        return self._image.reduce(self._fineness)

    def _pixels(self, points: Outline) -> list[float]:
        pixels: list[float] = (points * self._scale + self._origin).ravel().tolist()
        return pixels

    def _rows(self, corners: list[Outline]) -> list[list[float]]:
        rows: list[list[float]] = np.hstack(
            [corner * self._scale + self._origin for corner in corners]
        ).tolist()
        return rows
