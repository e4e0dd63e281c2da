"""The curve of a bowed card, and how bowed cards lie on one another."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cardecs.geometry.shapes import Place

Floats = NDArray[np.float64]

_SAMPLES = np.stack(np.meshgrid(np.linspace(-0.5, 0.5, 13), np.linspace(-0.5, 0.5, 21)))
_CELL = 1 / 12


class Lying(NamedTuple):
    """A card at rest, seen from above."""

    place: Place
    width: float
    length: float
    bow: float


def bow_offset(t: ArrayLike, bow: float, length: float) -> Floats:
    """How far the point at fraction `t` of the length rises from the line between the ends."""
    along = np.asarray(t, float)
    return np.asarray(-bow * length * 4 * along * (1 - along))


def bow_slope(t: ArrayLike, bow: float) -> Floats:
    return np.asarray(-bow * 4 * (1 - 2 * np.asarray(t, float)))


def bowed_height(t: ArrayLike, bow: float, length: float) -> Floats:
    """The same curve, measured from its lowest point: the middle of a dish, the ends of an arch."""
    return bow_offset(t, bow, length) + max(bow, 0.0) * length


def nesting_rises(cards: Sequence[Lying]) -> list[float]:
    """How much higher than in a flat pile each card must lie to clear those beneath it.

    The cards come bottom first. Like curves in the same place nest, and need no more room.
    """
    rises: list[float] = []
    beneath = np.empty((3, 0))
    for index, card in enumerate(cards):
        if index and card == cards[index - 1]:
            rises.append(rises[-1])
            continue
        turn = math.radians(card.place.angle)
        sin, cos = math.sin(turn), math.cos(turn)
        dx, dy = beneath[0] - card.place.x, beneath[1] - card.place.y
        across, along = (dx * cos - dy * sin) / card.width, (dx * sin + dy * cos) / card.length
        # Taking in one more cell all round catches an edge that passes between two samples.
        under = np.maximum(abs(across), abs(along)) <= 0.5 + _CELL
        needed = beneath[2, under] - bowed_height(along[under] + 0.5, card.bow, card.length)
        rises.append(round(float(needed.max(initial=0.0)), 9))

        u, v = _SAMPLES[0].ravel() * card.width, _SAMPLES[1].ravel() * card.length
        z = rises[-1] + bowed_height(v / card.length + 0.5, card.bow, card.length)
        surface = [card.place.x + u * cos + v * sin, card.place.y - u * sin + v * cos, z]
        # What lies well inside this card is now out of reach of the next.
        is_exposed = np.maximum(abs(across), abs(along)) > 0.5 - _CELL
        beneath = np.hstack([beneath[:, is_exposed], surface])
    return rises
