"""Taking cards up and putting them down, for the pointer and the keyboard alike."""

from cardecs.play.offers import Lift
from cardecs.rules.bookkeeping import Handle, InPile, Named
from cardecs.stage.commands import act, say
from cardecs.stage.hands import is_in_own_hand
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT, Arriving, Grip, Held, Hovered, Press, Rest, Slide, Toast


def take(stage: Stage, card: int, pointer: tuple[float, float] | None) -> Grip | None:
    """Lift a card with those that come with it, or say why not. `pointer` is a point of felt."""
    handle = stage.need(card, Handle).number
    lift = stage.sitting.offers.lift(handle)
    if isinstance(lift, str) and pointer is not None and is_in_own_hand(stage, card):
        lift = Lift((handle,), ())
    if isinstance(lift, str):
        say(stage, lift, "refusal")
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


def let_go(stage: Stage, over: int | None = None) -> None:
    """Offer the held cards to a pile. With none, or if it refuses them, they glide home."""
    grip = stage.get(ROOT, Grip)
    stage.remove(ROOT, Grip, Press)
    if grip is None:
        return
    for card in grip.cards:
        stage.remove(card, Held)
        stage.set(card, Arriving())
    if over is not None and over != grip.source:
        handle = stage.need(grip.cards[0], Handle).number
        act(stage, stage.sitting.offers.drop(handle, stage.need(over, Named).name))
