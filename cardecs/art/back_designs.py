"""The six back designs: each is a field, a border and a medallion within one rule."""

import math
from collections.abc import Callable

import numpy as np

from cardecs.art.engraving import Engraving, Field

_RULE_INSET = 0.075
_FINE = 0.0034
_BOLD = 0.007


def _classic(plate: Engraving) -> None:
    """Staggered flowers about a rose window."""
    field = plate.box(0.112, 0.03)
    pitch_x, pitch_y = _pitches(plate, 0.112, 0.195)
    for shift, petals, reach, strength in ((0.0, 8, 0.074, 0.75), (0.5, 4, 0.058, 0.5)):
        across, down = _tiled(plate.x, pitch_x, shift), _tiled(plate.y, pitch_y, shift)
        radius, angle = np.hypot(across, down), np.arctan2(down, across)
        flower = plate.trued(radius - reach * (0.66 + 0.34 * np.abs(np.cos(angle * petals / 2))))
        veins = plate.lines(np.cos(angle * petals / 2) * 0.49, _FINE) * plate.inside(flower)
        plate.add(plate.rule(flower, _BOLD), strength)
        plate.add(veins * (radius > reach * 0.3), strength)
        plate.add(plate.inside(flower), 0.12)
        plate.add(plate.inside(radius - reach * 0.17), 0.85)
        plate.add(plate.rule(radius - reach * 0.32, _FINE), strength)
    plate.clear(-field)
    plate.add(plate.rule(field, 0.006), 0.85)

    radius, angle = plate.polar()
    plate.clear(radius - 0.275)
    _ring(plate, radius, 0.262, 0.008)
    _rosette(plate, radius, angle, (0.19, 0.25), lobes=16, strands=3)
    plate.add(plate.inside(radius - 0.178), 0.9)
    for lobes, reach in ((16, 0.15), (12, 0.108), (8, 0.064)):
        plate.cut(plate.rule(plate.trued(radius - reach - 0.012 * np.cos(lobes * angle)), 0.008))
    plate.clear(radius - 0.022)


def _press(plate: Engraving) -> None:
    """A woven lattice inside scallops, with a lozenge at its heart."""
    field = plate.box(0.135, 0.012)
    pitch_x, pitch_y = _pitches(plate, 0.135, 0.122, stretch=1.35)
    across, down = plate.x / pitch_x, plate.y / pitch_y
    for diagonal in (across + down, across - down):
        plate.add(plate.lines(diagonal, _BOLD), 0.72)
        plate.add(plate.lines(diagonal * 4, _FINE * 0.8), 0.36)
    for shift_x, shift_y in ((0.5, 0.0), (0.0, 0.5)):
        stud = np.abs(_tiled(plate.x, pitch_x, shift_x)) + np.abs(
            _tiled(plate.y, pitch_y, shift_y)
        ) * (pitch_x / pitch_y)
        plate.clear(stud - pitch_x / 4)
        plate.add(plate.inside(stud - pitch_x / 8), 0.9)
    plate.clear(-field)
    plate.add(plate.rule(field, 0.006), 0.9)
    # The scallops keep to the straight sides, and a stud takes each corner.
    depth, along = _border(plate, 0.135, 0.066, shift=0.5)
    scallop = np.hypot(depth - 0.06, along)
    corner_x, corner_y = plate.half_width - 0.135, plate.half_height - 0.135
    on_side = plate.inside(depth - 0.06) * ((plate.x < corner_x) | (plate.y < corner_y))
    plate.add(plate.rule(scallop - 0.032, 0.005) * on_side, 0.85)
    plate.add(plate.inside(scallop - 0.019) * on_side, 0.85)
    plate.add(plate.inside(plate.polar(corner_x + 0.02, corner_y + 0.02)[0] - 0.014), 0.9)

    slope = pitch_x / pitch_y
    lozenge = (plate.x + plate.y * slope - 2 * pitch_x) / math.hypot(1, slope)
    plate.clear(lozenge - 0.018)
    plate.add(plate.rule(lozenge - 0.018, _BOLD), 0.9)
    plate.add(plate.inside(lozenge), 0.92)
    plate.cut(plate.rule(lozenge + 0.018, 0.006))
    radius, angle = plate.polar()
    for turn, reach in ((0.0, 0.15), (math.pi / 4, 0.11)):
        plate.clear(plate.trued(radius - reach * np.abs(np.cos(2 * (angle + turn))) ** 3.2))
    plate.clear(radius - 0.04)
    plate.add(plate.rule(radius - 0.0215, 0.017), 0.92)


def _antique(plate: Engraving) -> None:
    """Fans of scales that meet at the waist, within beads, about an oval."""
    field = plate.box(0.135, 0.02)
    pitch = _pitches(plate, 0.135, 0.185)[0]
    rows = math.ceil(plate.half_height / (pitch / 2))
    row = np.minimum(np.floor(plate.y / (pitch / 2)), rows)
    below = np.hypot(_tiled(plate.x, pitch, row / 2), plate.y - row * pitch / 2)
    row = np.where(below < pitch / 2, row, row + 1)
    across, down = _tiled(plate.x, pitch, row / 2), plate.y - row * pitch / 2
    radius = np.hypot(across, down)
    for ring in (0.36, 0.28, 0.2):
        plate.add(plate.rule(radius - pitch * ring, _FINE * 1.2), 0.6)
    plate.add(plate.inside(radius - pitch * 0.11), 0.7)
    plate.add(plate.rule(below - pitch / 2, _BOLD), 0.8)
    plate.add(plate.rule(radius - pitch / 2, _BOLD), 0.8)
    plate.clear(-field)
    plate.add(plate.rule(field, 0.006), 0.9)
    depth, along = _border(plate, 0.107, 0.045)
    plate.add(plate.inside(np.hypot(depth, along) - 0.0125), 0.9)

    radius, angle = plate.polar(squash=1.32)
    plate.clear(radius - 0.245)
    _ring(plate, radius, 0.24, _BOLD)
    _rosette(plate, radius, angle, (0.178, 0.228), lobes=14, strands=2)
    plate.add(plate.inside(radius - 0.166), 0.9)
    petal = radius - 0.05 - 0.098 * np.abs(np.cos(6 * angle)) ** 0.7
    plate.clear(plate.trued(petal))
    plate.add(plate.rule(radius * np.sin(6 * angle) / 6, 0.005) * (radius < 0.12), 0.85)
    plate.clear(radius - 0.05)
    _ring(plate, radius, 0.046, 0.006)
    plate.add(plate.inside(radius - 0.028), 0.9)


def _millionaire(plate: Engraving) -> None:
    """A banknote: lathe-work ground, a braided border and rosettes."""
    field = plate.box(0.16, 0.01)
    wave = 0.016 * np.cos(plate.x * math.tau / 0.136)
    for sign in (1, -1):
        plate.add(plate.lines((plate.y + sign * wave) / 0.021, _FINE), 0.5)
    plate.clear(-field)
    plate.add(plate.rule(field, 0.006), 0.9)
    depth, along = _border(plate, 0.119, 0.1)
    plate.add(plate.braid(depth / 0.03, along / 0.1, 3, _FINE * 1.2), 0.85)

    x, y = plate.half_width - 0.165, plate.half_height - 0.165
    radius, angle = plate.polar(x, y)
    plate.clear(np.minimum(radius - 0.082, np.maximum(x - plate.x, y - plate.y)))
    _ring(plate, radius, 0.077, 0.006)
    _rosette(plate, radius, angle, (0.024, 0.067), lobes=4, strands=3)
    plate.add(plate.inside(radius - 0.016), 0.9)

    radius, angle = plate.polar(squash=1.12)
    rim = radius - 0.012 * np.cos(16 * angle)
    plate.clear(rim - 0.298)
    _ring(plate, rim, 0.29, _BOLD)
    _rosette(plate, radius, angle, (0.185, 0.275), lobes=16, strands=4, ripple=0.012)
    plate.add(plate.inside(radius - 0.15 - 0.012 * np.cos(16 * angle) - 0.018), 0.92)
    plate.cut(plate.braid((radius - 0.092) / 0.048, angle * 4 / math.tau, 4, _BOLD * 0.8))
    plate.clear(radius - 0.03)


def _matrix(plate: Engraving) -> None:
    """A circuit: traces that run from a square chip out to their pads."""
    field = plate.box(0.1, 0.04)
    for axis in (plate.x, plate.y):
        plate.add(plate.lines(axis / 0.025, _FINE * 0.7), 0.2)
    plate.clear(-field)
    right, bottom = plate.half_width - 0.135, plate.half_height - 0.135
    traces = []
    for pin in range(3):
        # Each trace leaves its pin square, and the outer ones turn sooner, so none cross.
        start, turn = 0.025 + 0.05 * pin, 0.05 * (2 - pin)
        end_x = right * (0.13, 0.44, 0.75)[pin]
        end_y = bottom - (0.0, 0.07, 0.0)[pin]
        knee = min(0.21 + turn, end_y - (end_x - start))
        traces.append([(start, 0.16), (start, knee), (end_x, knee + end_x - start), (end_x, end_y)])
    traces += [
        [(0.16, 0.025), (0.27, 0.025), (0.295, 0.05), (right, 0.05)],
        [
            (0.16, 0.075),
            (0.24, 0.075),
            (right, right - 0.165),
            (right, max(right - 0.165, bottom - 0.14)),
        ],
        [(0.16, 0.125), (0.2, 0.125), (0.3, 0.225), (0.3, min(0.28, bottom - 0.09))],
    ]
    for trace in traces:
        wire = plate.path(trace)
        pad = plate.polar(*trace[-1])[0]
        plate.clear(np.minimum(wire - 0.011, pad - 0.028))
        plate.add(plate.inside(np.minimum(wire - 0.0048, pad - 0.021)), 0.85)
        plate.clear(pad - 0.0105)

    square = np.maximum(plate.x, plate.y)
    plate.clear(square - 0.172)
    plate.add(plate.rule(square - 0.168, _BOLD), 0.9)
    plate.add(plate.inside(square - 0.148), 0.88)
    plate.cut(plate.rule(square - 0.122, 0.012))
    diamond = (plate.x + plate.y) / math.sqrt(2)
    for reach in (0.08, 0.048):
        plate.cut(plate.rule(diamond - reach, 0.012))
    plate.clear(diamond - 0.022)


def _neon(plate: Engraving) -> None:
    """A sunburst through rings, inside linked loops."""
    field = plate.box(0.145, 0.02)
    radius, angle = plate.polar()
    plate.add(plate.lines(angle * 24 / math.tau, 0.002 + radius * 0.03), 0.75)
    plate.add(plate.lines(angle * 120 / math.tau, _FINE), 0.4)
    for reach in np.arange(0.34, max(plate.half_width, plate.half_height), 0.15):
        scallops = radius - float(reach) - 0.022 * np.abs(np.sin(12 * angle))
        plate.cut(plate.rule(scallops, 0.022))
        plate.add(plate.rule(scallops, 0.006), 0.85)
    plate.clear(-field)
    plate.add(plate.rule(field, 0.006), 0.9)
    depth, along = _border(plate, 0.112, 0.09)
    plate.add(plate.braid(depth / 0.021, along / 0.09, 2, 0.005), 0.9)
    corner, corner_angle = plate.polar(plate.half_width - 0.135, plate.half_height - 0.135)
    plate.clear(corner - 0.066)
    _ring(plate, corner, 0.06, 0.006)
    plate.add(plate.inside(_sparkle(plate, corner, corner_angle, 0.05)), 0.92)

    plate.clear(radius - 0.235)
    _ring(plate, radius, 0.228, 0.008)
    _ring(plate, radius, 0.205, 0.004)
    plate.add(plate.inside(radius - 0.185), 0.92)
    plate.clear(_sparkle(plate, radius, angle, 0.18))
    plate.clear(_sparkle(plate, radius, angle + math.pi / 4, 0.135))
    plate.add(plate.inside(_sparkle(plate, radius, angle, 0.085)), 0.92)


def engrave(plate: Engraving, design: str) -> None:
    _ENGRAVERS[design](plate)
    plate.add(plate.rule(plate.box(_RULE_INSET, 0.06), 0.0095), 0.95)


_ENGRAVERS: dict[str, Callable[[Engraving], None]] = {
    "classic": _classic,
    "press": _press,
    "antique": _antique,
    "millionaire": _millionaire,
    "matrix": _matrix,
    "neon": _neon,
}


def _pitches(plate: Engraving, inset: float, pitch: float, stretch: float = 1.0) -> list[float]:
    """Steps across and down, near `pitch`, that fill the field with whole repeats."""
    spans = (
        (2 * (plate.half_width - inset), pitch),
        (2 * (plate.half_height - inset), pitch * stretch),
    )
    return [span / max(1, round(span / step)) for span, step in spans]


def _tiled(axis: Field, pitch: float, shift: float | Field = 0.0) -> Field:
    """The offset from the nearest of a row of points `pitch` apart."""
    steps = axis / pitch + shift
    return (steps - np.round(steps)) * pitch


def _border(
    plate: Engraving, inset: float, pitch: float, shift: float = 0.0
) -> tuple[Field, Field]:
    """Distance from a rectangle, and along it from the nearest repeat, counted from a corner."""
    right, bottom = plate.half_width - inset, plate.half_height - inset
    across, down = plate.x - right, plate.y - bottom
    pitch_x, pitch_y = _pitches(plate, inset, pitch)
    along = np.where(
        across > down,
        _tiled(down, pitch_y, shift) / pitch_y,
        _tiled(across, pitch_x, shift) / pitch_x,
    )
    return np.maximum(across, down), along * pitch


def _ring(plate: Engraving, radius: Field, reach: float, width: float) -> None:
    plate.add(plate.rule(radius - reach, width), 0.9)


def _rosette(
    plate: Engraving,
    radius: Field,
    angle: Field,
    band: tuple[float, float],
    *,
    lobes: int,
    strands: int,
    ripple: float = 0.0,
) -> None:
    inner, outer = band
    across = (radius - ripple * np.cos(lobes * angle) - (inner + outer) / 2) / ((outer - inner) / 2)
    plate.add(plate.braid(across, angle * lobes / math.tau, strands, _FINE * 1.2), 0.88)


def _sparkle(plate: Engraving, radius: Field, angle: Field, reach: float) -> Field:
    """A star of four points with hollow sides."""
    hollow = (np.abs(np.cos(angle)) ** 0.62 + np.abs(np.sin(angle)) ** 0.62) ** (1 / 0.62)
    return plate.trued(radius - reach / hollow)
