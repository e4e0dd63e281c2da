"""Taking cards up and putting them down, for the pointer and the keyboard alike."""

import math

from cardecs.components.structure import Handle, InPile, Named
from cardecs.geometry.camera import Camera
from cardecs.protocol.offers import Lift
from cardecs.protocol.requests import Send, Why
from cardecs.stage.chrome import Chrome
from cardecs.stage.handling.commands import act, ask
from cardecs.stage.hands import is_in_own_hand, keep_opening
from cardecs.stage.selection import Aiming, Browsing, Gap, Tip
from cardecs.stage.stage import Stage
from cardecs.stage.state import (
    ROOT,
    Arriving,
    Grip,
    Held,
    Hovered,
    Opening,
    Press,
    Rest,
    Slide,
    Spread,
    Toast,
)
from cardecs.stage.viewing import Viewport

_DRAG_POINTS = 7


def has_travelled(stage: Stage, press: Press, x: float, y: float) -> bool:
    """Whether the pointer has gone far enough from a press to make it a drag."""
    scale = Chrome.of(stage.need(ROOT, Viewport)).scale
    return math.hypot(x - press.x, y - press.y) > _DRAG_POINTS * scale


def is_over_pile(stage: Stage, pile: int, x: float, y: float) -> bool:
    return stage.need(pile, Spread).bounds.contains(*stage.need(ROOT, Camera).place_at(x, y))


def take(stage: Stage, card: int, pointer: tuple[float, float] | None) -> Grip | None:
    """Lift a card with those that come with it, or say why not. `pointer` is a point of felt."""
    handle = stage.need(card, Handle).number
    lift = stage.offers.lift(handle)
    is_stuck = lift is None and pointer is not None and is_in_own_hand(stage, card)
    if is_stuck or stage.has(ROOT, Aiming):
        lift = Lift((handle,), ())
    if lift is None:
        ask(stage, Why(handle))
        return None
    cards = tuple(stage.cards[handle] for handle in lift.cards)
    lead = stage.need(card, Rest)
    for layer, held in enumerate(sorted(cards, key=lambda held: stage.need(held, Rest).z)):
        rest = stage.need(held, Rest)
        stage.remove(held, Slide)
        stage.set(held, Held(rest.x - lead.x, rest.y - lead.y, layer))
    grip = Grip(
        cards,
        stage.need(card, InPile).pile,
        tuple(stage.piles[name] for name in lift.targets),
        lead.x,
        lead.y,
        None if pointer is None else (lead.x - pointer[0], lead.y - pointer[1]),
    )
    stage.set(ROOT, grip)
    stage.remove(ROOT, Toast, Hovered)
    return grip


def put_down(stage: Stage) -> None:
    """Any held cards glide to their places."""
    if (grip := stage.get(ROOT, Grip)) is None:
        return
    stage.remove(ROOT, Grip)
    stage.remove(grip.source, Opening)
    for card in grip.cards:
        stage.remove(card, Held)
        stage.set(card, Arriving())


def interrupt(stage: Stage) -> None:
    """The table has changed under a gesture. The press that would have ended it begins no other."""
    if stage.has(ROOT, Aiming, Grip):
        stage.shown.forget_the_table()
    let_go(stage)


def let_go(stage: Stage, over: int | None = None) -> None:
    """End any Aim, and offer held cards to a pile. With none, or if refused, they glide home."""
    grip = stage.get(ROOT, Grip)
    if grip is not None and over == grip.source:
        keep_opening(stage, over)
    put_down(stage)
    stage.remove(ROOT, Press)
    if stage.has(ROOT, Aiming):
        stage.remove(ROOT, Aiming, Browsing, Gap, Tip)
    if grip is not None and over is not None and over != grip.source:
        handle = stage.need(grip.cards[0], Handle).number
        act(stage, Send(handle, stage.need(over, Named).name))
