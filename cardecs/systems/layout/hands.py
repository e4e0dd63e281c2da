"""Hand layout: a fan about a grip, out of which a hovered or picked card rises."""

from cardecs.cards.card import Card
from cardecs.components.layout import Grouped, Hand, Spotlight
from cardecs.components.structure import Contents, InPile
from cardecs.geometry.hands import Fist
from cardecs.geometry.shapes import Place, Rect
from cardecs.stage.handling.focus import focused_spot
from cardecs.stage.hands import Crowded, as_shown, fist_of, is_crowded, is_in_own_hand
from cardecs.stage.selection import Aiming, Gap
from cardecs.stage.slots import laid_out
from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import (
    HOVER_RISE,
    PICKED_RISE,
    ROOT,
    Arrangement,
    Focus,
    Hovered,
    Opening,
    Picked,
    Shape,
    Spread,
)
from cardecs.stage.zones import Allotted

_OF_THE_PLAYER = (Arrangement, Opening, Hovered, Picked, Focus, Aiming, Gap)


@frame_system(
    Phase.LAYOUT,
    watches=(Shape, Contents, Card, Hand, Grouped, Allotted, Spotlight, *_OF_THE_PLAYER),
)
def lay_out_hands(stage: Stage, changed: list[int]) -> None:
    changed = [stage.get(entity, InPile, InPile(entity)).pile for entity in changed]
    for pile, hand in stage.query(Hand):
        if (ROOT in changed or pile in changed) and (shape := stage.get(pile, Shape)):
            cards, fist = as_shown(stage, pile), fist_of(hand, shape.stack)
            # The fan is that of all the cards it is about to hold, so those in flight fly true.
            places = laid_out(stage, pile, cards)
            depths = tuple(shape.stack.depths(len(cards)))
            raised = tuple(_raised(stage, *pair, fist) for pair in zip(cards, places, strict=True))
            if stage.has(pile, Allotted):
                covered = (place.bounds(fist.width, fist.height) for place in places)
                bounds = Rect.around([shape.stack.bounds(0)] if not places else covered)
                stage.set(pile, Spread(cards, raised, depths, bounds))
                continue
            stage.set(pile, Spread(cards, raised, depths, fist.bounds(shape.count)))
            if is_crowded(fist, shape.count):
                stage.set(pile, Crowded())
            elif not shape.count:
                stage.remove(pile, Crowded)


def _raised(stage: Stage, card: int, place: Place, fist: Fist) -> Place:
    if card in stage.get(ROOT, Picked, Picked()).cards:
        return place.ahead(PICKED_RISE * fist.height)
    if stage.has(ROOT, Aiming, Gap):
        return place
    focus = stage.get(ROOT, Focus)
    is_focused = focus is not None and focus.is_shown and focused_spot(stage, focus).card == card
    if (is_focused or stage.get(ROOT, Hovered) == Hovered(card)) and is_in_own_hand(stage, card):
        return place.ahead(HOVER_RISE * fist.height)
    return place
