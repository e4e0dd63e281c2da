"""Stack layout: from Position, Fan, Messy and Face to a place for each card."""

import math

from cardecs.art.themes import Theme
from cardecs.components.layout import Face, Fan, Messy, Position
from cardecs.components.looks import Printing, Size
from cardecs.geometry.faces import peek
from cardecs.geometry.stacks import Stack, readable_order, room_ahead
from cardecs.rules.bookkeeping import Contents, InPile, Named
from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import ROOT, Framed, Room, Shape, Spread

_SLIVER = 8 / 60
"""The gap after a face-down card, as a fraction of its width."""
_GUTTER = 0.12


@frame_system(Phase.LAYOUT, watches=(Contents, Face, Position, Fan, Messy, Size, Printing, Theme))
def shape_stacks(stage: Stage, changed: list[int]) -> None:
    piles = {stage.get(entity, InPile, InPile(entity)).pile for entity in changed}
    for pile in stage.piles.values():
        if ROOT in piles or pile in piles:
            stage.set(pile, _shape(stage, pile))


@frame_system(Phase.LAYOUT, watches=(Position, Fan, Size))
def measure_room(stage: Stage, changed: list[int]) -> None:
    stacks = {pile: shape.stack for pile, shape in stage.query(Shape)}
    for pile, stack in stacks.items():
        is_free = stack.direction != "none" and stack.limit == math.inf
        others = list(stacks.values()) if is_free else []
        stage.set(pile, Room(min(stack.limit, room_ahead(stack, others, None, _GUTTER))))


@frame_system(Phase.LAYOUT, watches=(Shape, Contents, Room, Framed))
def lay_out_stacks(stage: Stage, changed: list[int]) -> None:
    reach = stage.need(ROOT, Framed).reach
    for pile in stage.piles.values() if ROOT in changed else changed:
        shape = stage.need(pile, Shape)
        limit = min(stage.need(pile, Room).distance, room_ahead(shape.stack, (), reach, 0))
        stack = shape.stack._replace(limit=limit)
        places = tuple(stack.places(shape.count, shape.gaps))
        bounds = stack.bounds(shape.count, shape.gaps)
        cards = stage.need(pile, Contents).cards
        stage.set(pile, Spread(cards, places, tuple(stack.depths(shape.count)), bounds))


def _shape(stage: Stage, pile: int) -> Shape:
    cards = stage.need(pile, Contents).cards
    fan, position = stage.get(pile, Fan, Fan()), stage.need(pile, Position)
    sizes = {stage.nearest(holder, Size, Size()) for holder in cards or (pile,)}
    width, height = max(size.width for size in sizes), max(size.height for size in sizes)
    printing = stage.nearest(pile, Printing, stage.need(ROOT, Theme).printing)

    step = peek(printing.face) * width if fan.step is None else fan.step
    hidden_step = fan.face_down_step
    if hidden_step is None:
        hidden_step = _SLIVER * width if fan.step is None else step
    order = readable_order(fan.direction) if fan.order == "readable" else fan.order
    covered = cards[:-1] if order == "last-on-top" else cards[1:]
    first_spread = 0 if fan.showing is None else len(cards) - fan.showing
    gaps = tuple(
        0.0
        if fan.direction == "none" or index < first_spread
        else (step if stage.need(card, Face).up else hidden_step)
        for index, card in enumerate(covered)
    )
    stack = Stack(
        stage.need(pile, Named).name,
        position.x,
        position.y,
        fan.direction,
        step,
        math.inf if fan.limit is None else fan.limit,
        stage.get(pile, Messy, Messy(0)).amount,
        order,
        width,
        height,
    )
    return Shape(stack, len(cards), gaps)
