"""Finding the place for a panel where it hides least of the cards."""

from collections.abc import Sequence

from cardecs.cards.card import Card
from cardecs.components.layout import Face
from cardecs.components.roles import Owner
from cardecs.geometry.camera import Camera
from cardecs.geometry.shapes import Rect
from cardecs.stage.hands import is_in_own_hand
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT, Spread
from cardecs.stage.viewing import Framed
from cardecs.stage.widgets.model import Box, Sight

_OWN = 8.0
_FACES = 1.0
_BACKS = 0.3
"""How bad it is to hide the whole of such a pile."""
_SLICED = 1.5
"""Words that are cut through look worse than words that are covered."""


def sights_of(stage: Stage) -> tuple[Sight, ...]:
    """The piles that hold cards now."""
    return tuple(
        _sight_of(stage, pile, spread) for pile, spread in stage.query(Spread) if spread.cards
    )


def clearest(
    stage: Stage,
    boxes: Sequence[Box],
    sights: Sequence[Sight],
    scale: float,
    words: Sequence[Box] = (),
) -> Box:
    """The first of those that hide least of the cards, and of some boxes of `words`."""
    camera = stage.need(ROOT, Framed).camera
    shown = [
        (on_screen(camera, felt, scale), _OWN if is_own else _FACES if has_faces else _BACKS)
        for felt, has_faces, is_own in sights
    ]
    texts = [Rect(x, y, x + width, y + height) for x, y, width, height in words]

    def hidden_by(box: Box) -> float:
        panel = Rect(box[0], box[1], box[0] + box[2], box[1] + box[3])
        shares = (w * panel.overlap(pile) / max(pile.width * pile.height, 1) for pile, w in shown)
        covered = (panel.overlap(text) / max(text.width * text.height, 1) for text in texts)
        texts_hidden = sum(_FACES if share > 0.99 else _SLICED for share in covered if share)
        return round(sum(shares) + texts_hidden, 1)

    hidden = {}
    for box in boxes:
        hidden[box] = hidden_by(box)
        if not hidden[box]:
            break
    return min(hidden, key=hidden.__getitem__)


def on_screen(camera: Camera, felt: Rect, scale: float) -> Rect:
    """In points."""
    pixels = (camera.pixel_of(*corner) for corner in felt.corners)
    return Rect.around(Rect.at(x / scale, y / scale, 0, 0) for x, y in pixels)


def _sight_of(stage: Stage, pile: int, spread: Spread) -> Sight:
    has_faces = any(stage.has(card, Card) and stage.need(card, Face).up for card in spread.cards)
    is_owned = stage.get(pile, Owner) == Owner(stage.seat)
    is_own = is_owned or is_in_own_hand(stage, spread.cards[0])
    return Sight(spread.bounds, has_faces, has_faces and is_own)
