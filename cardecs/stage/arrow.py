"""The arrow of an Aim: plates along a curve, and a head. It is drawn flat, in pixels."""

import numpy as np

from cardecs.stage.meshes import Floats, Node, Rgba, grid_triangles, mesh

Point = tuple[float, float]
Color = tuple[float, float, float]

# Lengths are points.
_HEAD = 40
_HEAD_WIDTH = 27
_PLATE = 24
_JOINT = 7
_WIDTHS = (5.0, 12.0)
_SHORTEST = 26
_BOW = 0.22
_INK = (0.09, 0.05, 0.02)


def arrow(start: Point, tip: Point, color: Color, scale: float) -> "Node | None":
    """None if the two are too close to need one."""
    curve = _curve(np.array(start) / scale, np.array(tip) / scale)
    along = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(curve, axis=0).T))])
    length = along[-1]
    if length < _SHORTEST:
        return None

    def at(distance: float, aside: float = 0.0) -> Floats:
        here, ahead, behind = (
            np.array([np.interp(distance + by, along, axis) for axis in curve.T])
            for by in (0, 2, -2)
        )
        dx, dy = (ahead - behind) / max(float(np.hypot(*(ahead - behind))), 1e-9)
        return np.asarray(here + aside * np.array([-dy, dx]))

    neck = max(length - _HEAD, 0.0)
    shapes = [
        (
            np.array(
                [at(length), at(neck - 5, _HEAD_WIDTH), at(neck + 4), at(neck - 5, -_HEAD_WIDTH)]
            ),
            1.0,
        )
    ]
    # Counted back from the head, so that the plates keep still against it as the arrow grows.
    for front in np.arange(neck - _JOINT + 3, _PLATE * 0.6, -(_PLATE + _JOINT)):
        back = max(front - _PLATE, 0.0)
        wide, narrow = (float(np.interp(end, (0, length), _WIDTHS)) for end in (front, back))
        corners = [
            (front, 0.0), (front - wide * 0.6, wide), (back - narrow * 0.6, narrow),
            (back, 0.0), (back - narrow * 0.6, -narrow), (front - wide * 0.6, -wide),
        ]  # fmt: skip
        shapes.append((np.array([at(*corner) for corner in corners]), min(1.0, 0.35 + front / 90)))

    soft, light = 1 / scale, tuple(1 - (1 - part) * 0.35 for part in color)
    parts = []
    for outline, alpha in shapes:
        shadow = [(0.0, (0.0, 0.0, 0.0, 0.36 * alpha)), (7.0, (0.0, 0.0, 0.0, 0.0))]
        parts.append(_plate(outline + np.array([1.5, 4]), shadow[0][1], shadow))
    for outline, alpha in shapes:
        rim = (*_INK, 0.9 * alpha)
        stops = [(0.0, (*color, alpha)), (soft, rim), (1.5, rim), (1.5 + soft, (*_INK, 0.0))]
        parts.append(_plate(outline, (light[0], light[1], light[2], alpha), stops))
    starts = np.cumsum([0, *(len(points) for points, _, _ in parts)])
    flat = np.vstack([points for points, _, _ in parts]) * (scale, -scale)
    node = mesh(
        np.column_stack([flat, np.zeros(len(flat))]),
        np.vstack([part[1] + first for part, first in zip(parts, starts, strict=False)]),
        colors=np.vstack([colors for _, _, colors in parts]),
    )
    node.set_two_sided(True)
    return node


def _curve(start: Floats, tip: Floats) -> Floats:
    """It bows upwards like a thing thrown, and less as it points more nearly up or down."""
    dx, dy = tip - start
    control = (start + tip) / 2 + _BOW * np.array([dy * dx, -dx * dx]) / max(
        np.hypot(dx, dy), 1
    ) * 2
    t = np.linspace(0, 1, 40)[:, None]
    return np.asarray((1 - t) ** 2 * start + 2 * t * (1 - t) * control + t**2 * tip)


def _plate(
    outline: Floats, middle: Rgba, stops: list[tuple[float, Rgba]]
) -> tuple[Floats, Floats, Floats]:
    """The points, triangles and colours of a polygon, graded outwards through the stops."""
    edges = np.roll(outline, -1, axis=0) - outline
    normals = edges[:, ::-1] * (1, -1) / np.maximum(np.hypot(*edges.T), 1e-9)[:, None]
    before = np.roll(normals, 1, axis=0)
    mitres = (normals + before) / np.maximum(1 + (normals * before).sum(axis=1), 0.4)[:, None]
    centre = (outline[0] + outline[len(outline) // 2]) / 2
    rings = [np.tile(centre, (len(outline), 1)), *(outline + mitres * by for by, _ in stops)]
    points = np.vstack([np.vstack([ring, ring[:1]]) for ring in rings])
    colors = np.repeat([middle, *(color for _, color in stops)], len(outline) + 1, axis=0)
    return points, grid_triangles(len(rings), len(outline) + 1).astype(float), colors
