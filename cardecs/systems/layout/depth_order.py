"""Depth order: a card that is in front is really higher."""

from msgspec.structs import replace

from cardecs.geometry.shapes import CARD_THICKNESS, Place, Rect
from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import ROOT, Rest, Shape, Spread, Summit
from cardecs.stage.zones import is_stowed
from cardecs.systems.layout.bowed_cards import Nested

_SHADOW_ON_A_SKEWED_CARD = 0.22
_SHADOWS_IN_A_MESSY_PILE = 2.5


class _Ground:
    """Each pile's Summit, in the piles' order, to find those that one overlaps."""

    def __init__(self, stage: Stage, piles: list[int]) -> None:
        self.piles = piles
        self.rank = {pile: rank for rank, pile in enumerate(piles)}
        self.bounds = [Rect.at(0, 0, 0, 0)] * len(piles)
        self._overlapping: dict[Rect, list[int]] = {}
        """Kept until any bounds change, which most moves between squared piles do not."""
        self.heights = [0.0] * len(piles)
        """0 for an empty pile, which nothing has to clear."""
        for rank, pile in enumerate(piles):
            if (summit := stage.get(pile, Summit)) is not None:
                self.note(rank, summit, stage.need(pile, Spread))

    def note(self, rank: int, summit: Summit, spread: Spread) -> None:
        if summit.bounds != self.bounds[rank]:
            self._overlapping.clear()
        self.bounds[rank], self.heights[rank] = summit.bounds, summit.z * bool(spread.cards)

    def overlapping(self, rect: Rect) -> list[int]:
        if rect not in self._overlapping:
            west, south, east, north = rect
            self._overlapping[rect] = [
                rank
                for rank, (left, bottom, right, top) in enumerate(self.bounds)
                if bottom < north and top > south and left < east and right > west
            ]
        return self._overlapping[rect]


@frame_system(Phase.LAYOUT, watches=(Spread, Nested))
def raise_cards_in_order(stage: Stage, changed: list[int]) -> None:
    """Within a pile by its order, and a pile above any earlier one that it overlaps."""
    ground, piles = stage.get(ROOT, _Ground), list(stage.piles.values())
    if ground is None or ground.piles != piles:
        stage.set(ROOT, ground := _Ground(stage, piles))
    due = {ground.rank[pile] for pile in changed if pile in ground.rank}
    while due:
        due.remove(rank := min(due))
        pile = piles[rank]
        spread, stack = stage.need(pile, Spread), stage.need(pile, Shape).stack
        turned = (place.bounds(stack.width, stack.height) for place in spread.places)
        covers = Rect.around([spread.bounds, *turned])
        near = ground.overlapping(covers)
        base = max((ground.heights[other] for other in near if other < rank), default=0.0)
        if is_stowed(stage, pile):
            # Out of sight, it must not raise what lies about it.
            for card, place in zip(spread.cards, spread.places, strict=True):
                stage.set(card, Rest(place.x, place.y, CARD_THICKNESS / 4, place.angle, 0.0))
            spread = replace(spread, cards=(), places=(), depths=())
        nested = stage.get(pile, Nested, Nested((0.0,) * len(spread.cards), 0.0))
        _stack_up(stage, spread, [base + rise for rise in nested.rises])
        if (before := stage.get(pile, Summit)) is not None and before.bounds != covers:
            near = near + ground.overlapping(before.bounds)
        due.update(other for other in near if other > rank)
        summit = Summit(base + nested.top + len(spread.cards) * CARD_THICKNESS, covers)
        stage.set(pile, summit)
        ground.note(rank, summit, spread)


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
