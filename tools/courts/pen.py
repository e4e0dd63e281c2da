"""Marks on the page. Each function returns SVG; `d` is path data, with y running down."""

import itertools
import math
import re
import zlib

import numpy as np
from numpy.typing import NDArray

from cardecs.art.courts.planes import Ink
from cardecs.art.courts.svg import SOURCE_COLORS

Points = NDArray[np.float64]

WHITE = SOURCE_COLORS[Ink.HIGHLIGHT]
GOLD = SOURCE_COLORS[Ink.GOLD]
RED = SOURCE_COLORS[Ink.RED]
INK = SOURCE_COLORS[Ink.INK]
BLACK = SOURCE_COLORS[Ink.BLACK]
OUTLINE = 3.6
FINE = 2.2


def number(value: float) -> str:
    # The nudge keeps exact halves from rounding differently on another platform.
    return f"{round(float(value) + 1e-6, 1) + 0.0:g}"


def shape(d: str, fill: str, outline: float = OUTLINE) -> str:
    """A filled shape with an ink outline."""
    return f'<path d="{d}Z" fill="{fill}" stroke="{INK}" stroke-width="{outline:g}"/>\n'


def solid(d: str, fill: str = INK) -> str:
    return f'<path d="{d}Z" fill="{fill}"/>\n'


def line(d: str, width: float = FINE, color: str = INK, cap: str = "round") -> str:
    ends = "" if cap == "butt" else f' stroke-linecap="{cap}"'
    return f'<path d="{d}" fill="none" stroke="{color}" stroke-width="{width:g}"{ends}/>\n'


def cord(d: str, width: float, fill: str, outline: float = 2.8) -> str:
    """An outlined stroke with round ends: a finger, a stem, a staff."""
    return line(d, width + 2 * outline) + line(d, width, fill)


def disc(x: float, y: float, radius: float, fill: str, outline: float = 2.6) -> str:
    stroke = f' stroke="{INK}" stroke-width="{outline:g}"' if outline else ""
    return f'<circle cx="{number(x)}" cy="{number(y)}" r="{radius:g}" fill="{fill}"{stroke}/>\n'


def brush(d: str, width: float, color: str = INK, steps: int = 25) -> str:
    """A stroke that swells from a point to `width` and back, as an engraver's does."""
    spine = spaced(d, steps)
    along = np.gradient(spine, axis=0)
    across = along[:, ::-1] * (1, -1) / np.hypot(*along.T)[:, None]
    swell = (0.18 + 0.82 * np.sin(np.linspace(0, math.pi, len(spine)))) * width / 2
    side = across * swell[:, None]
    return solid(polyline(np.concatenate([spine + side, (spine - side)[::-1]])), color)


def at(
    x: float, y: float, *marks: str, scale: float = 1, turn: float = 0, flip: bool = False
) -> str:
    """Marks drawn about their own origin, put at a place. `turn` is in degrees clockwise."""
    transform = f"translate({number(x)} {number(y)})"
    if turn:
        transform += f" rotate({number(turn)})"
    if scale != 1 or flip:
        transform += f" scale({-scale if flip else scale:.3g} {scale:.3g})"
    return f'<g transform="{transform}">{"".join(marks)}</g>\n'


def paired(*marks: str, axis: float = 0) -> str:
    """The marks and their mirror image about x = `axis`."""
    return "".join(marks) + at(2 * axis, 0, *marks, flip=True)


def around(count: int, *marks: str, start: float = 0, step: float | None = None) -> str:
    """Copies turned about the origin: a full ring, unless `step` gives the degrees between."""
    return "".join(at(0, 0, *marks, turn=start + i * (step or 360 / count)) for i in range(count))


def within(d: str, *marks: str) -> str:
    name = f"c{zlib.crc32(d.encode()):08x}"
    clip = f'<clipPath id="{name}"><path d="{d}Z"/></clipPath>\n'
    return f'{clip}<g clip-path="url(#{name})">{"".join(marks)}</g>\n'


def panel(d: str, fill: str, *marks: str) -> str:
    """An outlined shape with marks kept inside it."""
    return solid(d, fill) + within(d, *marks) + shape(d, "none")


def polyline(points: Points) -> str:
    return "M" + "L".join(f"{number(x)} {number(y)}" for x, y in points)


def traced(d: str) -> Points:
    """Close-set points on a path of absolute M, L, H, Q and C commands."""
    runs: list[Points] = []
    t = np.linspace(0, 1, 40)[1:, None]
    for command, arguments in re.findall(r"([MLHQC])([^MLHQC]+)", d):
        values = re.findall(r"-?[\d.]+", arguments)
        if command == "H":
            values.append(runs[-1][-1][1])
        given = np.array(values, float).reshape(-1, 2)
        if command == "M":
            runs.append(given)
            continue
        controls = [runs[-1][-1], *given]
        while len(controls) > 1:
            controls = [a * (1 - t) + b * t for a, b in itertools.pairwise(controls)]
        runs.append(controls[0])
    return np.concatenate(runs)


def length(d: str) -> float:
    return float(np.hypot(*np.diff(traced(d), axis=0).T).sum())


def spaced(d: str, count: int) -> Points:
    """Evenly spaced points from one end of a path to the other."""
    points = traced(d)
    distances = np.concatenate([[0], np.hypot(*np.diff(points, axis=0).T).cumsum()])
    wanted = np.linspace(0, distances[-1], count)
    return np.column_stack([np.interp(wanted, distances, axis) for axis in points.T])


def stations(d: str, pitch: float) -> list[tuple[float, float, float]]:
    """x, y and heading at the middle of each step of about `pitch` along a path."""
    points = spaced(d, 2 * max(1, round(length(d) / pitch)) + 1)
    steps = points[2::2] - points[:-2:2]
    headings = np.degrees(np.arctan2(steps[:, 1], steps[:, 0]))
    return [(x, y, heading) for (x, y), heading in zip(points[1::2], headings, strict=True)]
