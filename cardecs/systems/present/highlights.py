"""Rings of light: legal targets, the keyboard's cursor, and a hint."""

import functools
from collections.abc import Iterator, Sequence

from cardecs.components.chips import Chips
from cardecs.components.looks import Size
from cardecs.components.roles import Owner
from cardecs.components.structure import InPile
from cardecs.geometry.shapes import CARD_THICKNESS, Place, Rect
from cardecs.render.graph import Wanted, graph_of
from cardecs.render.rings import GOLD, SKY, Color, Ring, ring_node
from cardecs.stage.chips import corner_radius
from cardecs.stage.handling.focus import focused_cards
from cardecs.stage.selection import Aiming
from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import ROOT, Ending, Focus, Grip, Hinted, Picked, Rest, Spread
from cardecs.stage.zones import Allotted, Seating


@frame_system(Phase.PRESENT, watches=(Grip, Focus, Hinted, Picked, Spread, Ending, Aiming))
def light_up_spots(stage: Stage, changed: list[int]) -> None:
    rings: Wanted = {ring: functools.partial(ring_node, ring) for ring in _rings(stage)}
    graph_of(stage).show("rings", rings)


def _rings(stage: Stage) -> Iterator[Ring]:
    grip, hinted, focus = (stage.get(ROOT, Grip), stage.get(ROOT, Hinted), stage.get(ROOT, Focus))
    if grip is not None:
        for pile in grip.targets:
            yield _round(stage, pile, (), GOLD, is_strong=pile == grip.over)
    elif hinted is not None and not stage.has(ROOT, Aiming):
        if hinted.cards:
            runs = [hinted.cards] if hinted.pile is not None else [(card,) for card in hinted.cards]
            yield from (_round(stage, None, run, GOLD, is_strong=True) for run in runs)
        if hinted.pile is not None:
            yield _round(stage, hinted.pile, (), GOLD, is_strong=not hinted.cards)
    for card in stage.get(ROOT, Picked, Picked()).cards - set(grip.cards if grip else ()):
        yield _round(stage, None, [card], GOLD, is_strong=False)
    if (
        focus is not None
        and focus.is_shown
        and grip is None
        and not stage.has(ROOT, Ending, Aiming)
    ):
        yield _round(stage, focus.pile, focused_cards(stage, focus), SKY, is_strong=True)


def _round(
    stage: Stage,
    pile: int | None,
    cards: Sequence[int],
    color: Color,
    *,
    is_strong: bool,
) -> Ring:
    """A ring round some cards, or with none round the front of the pile."""
    if pile is not None and not cards:
        spread = stage.need(pile, Spread)
        if (allotted := stage.get(pile, Allotted)) is not None and allotted.spread == "trick":
            # The next card will lie towards the seat that plays it.
            (x, y, _), card = _next_in_trick(stage), allotted.plot.card
            return Ring(
                Rect.at(x, y, card, card * allotted.shape), CARD_THICKNESS, 0.0, color, is_strong
            )
        if not spread.cards:
            radius = corner_radius(stage, pile) if stage.has(pile, Chips) else None
            return Ring(spread.bounds, CARD_THICKNESS, 0.0, color, is_strong, radius)
        cards = [max(spread.cards, key=lambda card: stage.need(card, Rest).z)]
    rests = [(stage.need(card, Rest), stage.nearest(card, Size, Size())) for card in cards]
    rect = Rect.around(Rect.at(rest.x, rest.y, size.width, size.height) for rest, size in rests)
    z = max(rest.z for rest, _ in rests) + CARD_THICKNESS * 0.4
    return Ring(rect, z, rests[0][0].angle if len(rests) == 1 else 0.0, color, is_strong)


def _next_in_trick(stage: Stage) -> Place:
    """The place of the seat from whose hand a card is held or hinted, or else the viewer's."""
    grip, hinted = stage.get(ROOT, Grip), stage.get(ROOT, Hinted)
    cards = grip.cards if grip is not None else hinted.cards if hinted is not None else ()
    owner = stage.get(stage.need(cards[0], InPile).pile, Owner) if cards else None
    towards = stage.need(ROOT, Seating).towards
    return towards[(stage.seat if owner is None else owner.seat) % len(towards)]
