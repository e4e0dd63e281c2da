"""Generated meshes: the card, and bands that follow a rounded rectangle."""

import functools
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from panda3d.core import (
    Geom,
    GeomNode,
    GeomTriangles,
    GeomVertexArrayFormat,
    GeomVertexData,
    GeomVertexFormat,
    InternalName,
    NodePath,
)

from cardecs.geometry.shapes import CARD_THICKNESS, CORNER_RADIUS

Node: TypeAlias = "NodePath[Any]"
Floats = NDArray[np.float64]
Rgba = tuple[float, float, float, float]

_WHITE = (1.0, 1.0, 1.0, 1.0)
_UP = (0.0, 0.0, 1.0)


@functools.cache
def _format() -> GeomVertexFormat:
    columns = GeomVertexArrayFormat()
    columns.add_column(InternalName.get_vertex(), 3, Geom.NT_float32, Geom.C_point)
    columns.add_column(InternalName.get_normal(), 3, Geom.NT_float32, Geom.C_normal)
    columns.add_column(InternalName.get_color(), 4, Geom.NT_float32, Geom.C_color)
    columns.add_column(InternalName.get_texcoord(), 2, Geom.NT_float32, Geom.C_texcoord)
    return GeomVertexFormat.register_format(columns)


def mesh(
    points: ArrayLike,
    triangles: ArrayLike,
    *,
    colors: ArrayLike = _WHITE,
    uvs: ArrayLike = (0.0, 0.0),
    normals: ArrayLike = _UP,
) -> Node:
    """A node of triangles. Each vertex attribute is one row a point, or one row for all."""
    rows = np.empty((len(np.asarray(points)), 12), np.float32)
    rows[:, 0:3], rows[:, 3:6], rows[:, 6:10], rows[:, 10:12] = points, normals, colors, uvs
    vertices = GeomVertexData("mesh", _format(), Geom.UH_static)
    vertices.modify_array_handle(0).copy_data_from(rows.tobytes())
    primitive = GeomTriangles(Geom.UH_static)
    primitive.set_index_type(Geom.NT_uint16)
    primitive.modify_vertices().modify_handle().copy_data_from(
        np.asarray(triangles, np.uint16).tobytes()
    )
    geom = Geom(vertices)
    geom.add_primitive(primitive)
    node = GeomNode("mesh")
    node.add_geom(geom)
    return NodePath(node)


def grid_triangles(rows: int, columns: int) -> NDArray[np.int_]:
    """Two triangles for each cell of a grid whose points are numbered row by row."""
    corner = (np.arange(rows - 1)[:, None] * columns + np.arange(columns - 1)).reshape(-1, 1)
    cell = np.array([0, 1, columns + 1, 0, columns + 1, columns])
    return np.reshape(corner + cell, (-1, 3))


def rounded_outline(
    width: float, height: float, radius: float, steps: int = 6
) -> tuple[Floats, Floats]:
    """Points anticlockwise round a rounded rectangle, the first again last, with their normals."""
    points, normals = [], []
    for quarter, (x, y) in enumerate(((1, 1), (-1, 1), (-1, -1), (1, -1))):
        angles = np.radians(90 * quarter + np.linspace(0, 90, steps + 1))
        outward = np.column_stack([np.cos(angles), np.sin(angles)])
        points.append((x * (width / 2 - radius), y * (height / 2 - radius)) + outward * radius)
        normals.append(outward)
    return np.vstack([*points, points[0][:1]]), np.vstack([*normals, normals[0][:1]])


def band(
    width: float,
    height: float,
    radius: float,
    stops: Sequence[tuple[float, Rgba]],
    *,
    filled: bool = False,
) -> Node:
    """A flat gradient round a rounded rectangle. A stop is a distance outwards, and a colour.

    Shadows, outlines and glows are all such bands, so they are smooth at any size.
    """
    outline, outward = rounded_outline(width, height, radius)
    rings = [outline + outward * distance for distance, _ in stops]
    colors = [color for _, color in stops]
    if filled:
        rings, colors = [outline * 0, *rings], [colors[0], *colors]
    flat = np.vstack(rings)
    return mesh(
        np.column_stack([flat, np.zeros(len(flat))]),
        grid_triangles(len(rings), len(outline))[:, ::-1],
        colors=np.repeat(colors, len(outline), axis=0),
    )


def quad(width: float, height: float, uv_extent: tuple[float, float] = (1, 1)) -> Node:
    """A flat rectangle about the origin, showing the top left part of a texture."""
    corners = np.array([(0, 0), (1, 0), (0, 1), (1, 1)], float)
    points = np.column_stack([(corners - 0.5) * (width, height), np.zeros(4)])
    uvs = corners * uv_extent + (0, 1 - uv_extent[1])
    return mesh(points, grid_triangles(2, 2), uvs=uvs)


def card_side(width: float, height: float) -> Node:
    """The upper half of a card: one printed side, and half of the rim, in the print's edge colour.

    Two of these, the second rolled over, make the whole card.
    """
    outline, outward = rounded_outline(width, height, CORNER_RADIUS * min(width, height))
    count = len(outline)
    # Left a little thin, so that there is air between stacked cards for a shadow to lie in.
    top = CARD_THICKNESS * 0.3
    flat = np.vstack([outline * 0, outline, outline, outline])
    heights = np.repeat([top, top, top, 0.0], count)
    sideways = np.column_stack([outward, np.zeros(count)])
    cells = grid_triangles(2, count)[:, ::-1]
    return mesh(
        np.column_stack([flat, heights]),
        np.vstack([cells[1::2], cells + 2 * count]),
        uvs=flat / (width, height) + 0.5,
        normals=np.vstack([np.tile(_UP, (2 * count, 1)), sideways, sideways]),
    )
