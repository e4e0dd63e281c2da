"""A card that has just been shown stays long enough to be seen, before it is hidden or swept."""

from collections import ChainMap

from msgspec import Struct

from cardecs.components.structure import InPile
from cardecs.protocol.update import Update
from cardecs.stage.new_handles import successors
from cardecs.stage.stage import Stage

_SECONDS = 1.1
"""Time to fly or turn, and then to be read."""


class JustShown(Struct, frozen=True):
    until: float


def note_shown(stage: Stage, card: int) -> None:
    stage.set(card, JustShown(stage.now + _SECONDS))


def would_cut_short(stage: Stage, update: Update) -> bool:
    if update.undoing or update.motion not in ("move", "flip") or stage.is_scene:
        return False
    cards = ChainMap(successors(stage, update), stage.cards)
    for pile in update.piles:
        target = stage.piles.get(pile.name)
        known = [(cards[v.handle], v) for v in pile.cards if v.handle in cards]
        arriving = {card for card, _ in known if stage.need(card, InPile).pile != target}
        for card, view in known:
            shown = stage.get(card, JustShown)
            is_swept = card in arriving and len(arriving) > 1
            if shown is not None and stage.now < shown.until and (view.card is None or is_swept):
                return True
    return False
