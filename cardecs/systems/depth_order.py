"""Depth order: a card that is in front is really higher."""

from cardecs.geometry.shapes import CARD_THICKNESS, Place, Rect
from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import Rest, Shape, Spread, Summit
from cardecs.systems.bend import Nested

_SHADOW_ON_A_SKEWED_CARD = 0.22
_SHADOWS_IN_A_MESSY_PILE = 2.5


@frame_system(Phase.LAYOUT, watches=(Spread, Nested))
def raise_cards_in_order(stage: Stage, changed: list[int]) -> None:
    """Within a pile by its order, and a pile above any earlier one that it overlaps."""
    disturbed: list[Rect] = []
    below: list[Summit] = []
    for pile in stage.piles.values():
        spread, summit = stage.need(pile, Spread), stage.get(pile, Summit)
        if summit is None or pile in changed or any(map(summit.bounds.overlap, disturbed)):
            stack = stage.need(pile, Shape).stack
            turned = (place.bounds(stack.width, stack.height) for place in spread.places)
            covers = Rect.around([spread.bounds, *turned])
            base = max((lower.z for lower in below if lower.bounds.overlap(covers)), default=0.0)
            nested = stage.get(pile, Nested, Nested((0.0,) * len(spread.cards), 0.0))
            _stack_up(stage, spread, [base + rise for rise in nested.rises])
            disturbed += [covers] if summit is None else [covers, summit.bounds]
            summit = Summit(base + nested.top + len(spread.cards) * CARD_THICKNESS, covers)
            stage.set(pile, summit)
        if spread.cards:
            below.append(summit)


def _stack_up(stage: Stage, spread: Spread, bases: list[float]) -> None:
    beneath: Place | None = None
    for depth, card, place in sorted(zip(spread.depths, spread.cards, spread.places, strict=True)):
        z = bases[depth] + (depth + 0.7) * CARD_THICKNESS
        stage.set(
            card, Rest(place.x, place.y, z, place.angle, _shadow(place, beneath, len(spread.cards)))
        )
        beneath = place


def _shadow(place: Place, beneath: Place | None, count: int) -> float:
    """A squared pile casts one shadow. One for each card would add up to black."""
    if beneath is None:
        return 1.0
    shift = abs(place.x - beneath.x) + abs(place.y - beneath.y)
    skewed = min(_SHADOW_ON_A_SKEWED_CARD, _SHADOWS_IN_A_MESSY_PILE / count)
    return max(min(0.8, shift * 4), skewed * (place.angle != beneath.angle))
