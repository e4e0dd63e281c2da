"""Finding room in the window, between the cards, for a box of a given size. Lengths are points."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from cardecs.cards.card import Card
from cardecs.components.chips import Chips
from cardecs.components.layout import Anchor
from cardecs.geometry.shapes import Rect
from cardecs.stage.hands import is_in_own_hand
from cardecs.stage.labels import pile_labels
from cardecs.stage.stage import Stage
from cardecs.stage.state import HOVER_RISE, ROOT, Reserved, Spread
from cardecs.stage.viewing import Framed
from cardecs.stage.widgets.model import Box
from cardecs.stage.widgets.placement import on_screen

OWN_HAND = 30.0
FACES = 4.0
SOLID = 1.0
SPARE = 0.05
"""How bad it is to cover the player's hand, faces or words, backs, and felt that may be needed."""

_STEP = 4
_CLEARANCE = 5


class Obstacle(NamedTuple):
    box: Box
    weight: float = SOLID


class Found(NamedTuple):
    """`hides` is the area of what is solid under the box, by its weight."""

    box: Box
    hides: float


def piles_in_the_way(stage: Stage, scale: float) -> Iterator[Obstacle]:
    camera = stage.need(ROOT, Framed).camera

    def shown(felt: Rect) -> Box:
        rect = on_screen(camera, felt, scale)
        return rect.left, rect.bottom, rect.width, rect.height

    for pile, spread in stage.query(Spread):
        if spread.cards or stage.has(pile, Chips):
            is_own = bool(spread.cards) and is_in_own_hand(stage, spread.cards[0])
            has_faces = any(stage.has(card, Card) for card in spread.cards)
            felt = spread.bounds
            if is_own:
                # A card rises out of the hand when it is pointed at.
                felt = felt._replace(top=felt.top + HOVER_RISE * min(felt.height, felt.width * 1.4))
            yield Obstacle(shown(felt), OWN_HAND if is_own else FACES if has_faces else SOLID)
        if not stage.has(pile, Anchor) and (reserved := stage.get(pile, Reserved)) is not None:
            yield Obstacle(shown(reserved.rect), SPARE)
    yield from (Obstacle(shown(rect), FACES) for _, rect in pile_labels(stage))


def find_room(
    size: tuple[float, float],
    within: Box,
    obstacles: Sequence[Obstacle],
    near: tuple[float, float],
    *,
    pull: float = 0.2,
) -> Found:
    """Where it hides least. Each point between its corner and `near` counts as `pull` of area."""
    xs, ys = (_places(within[axis], within[axis + 2] - size[axis], near[axis]) for axis in range(2))
    sides = np.array([(*box, weight) for box, weight in obstacles]).reshape(-1, 5).T
    across, down = (
        _shared(places, size[axis], sides[axis], sides[axis + 2])
        for axis, places in enumerate((xs, ys))
    )
    costs = (across * sides[4]) @ down.T
    # Sideways counts for more, since what is off centre looks like a slip.
    costs += pull * np.hypot(1.5 * (xs - near[0])[:, None], (ys - near[1])[None, :])
    column, row = divmod(int(costs.argmin()), len(ys))
    box = round(float(xs[column])), round(float(ys[row])), *size
    return Found(box, hidden_by(box, obstacles))


def hidden_by(box: Box, obstacles: Iterable[Obstacle]) -> float:
    rect = _rect(box)
    return sum(w * rect.overlap(_rect(other)) for other, w in obstacles if w >= SOLID)


def _rect(box: Box) -> Rect:
    return Rect(box[0], box[1], box[0] + box[2], box[1] + box[3])


def _places(start: float, spare: float, wanted: float) -> np.ndarray:
    end = start + max(spare, 0)
    return np.array([min(max(wanted, start), end), *np.arange(start, end, _STEP), end])


def _shared(places: np.ndarray, length: float, starts: np.ndarray, spans: np.ndarray) -> np.ndarray:
    low, high = places[:, None] - _CLEARANCE, places[:, None] + length + _CLEARANCE
    return np.asarray((np.minimum(high, starts + spans) - np.maximum(low, starts)).clip(0))
