"""A component and two frame systems of your own: tap a card, and it wobbles and blushes.

Run it with: cardecs play examples/frame_system.py
"""

import math
from dataclasses import dataclass

import cardecs as cx
from cardecs.frames import Frame, Nudge, Phase, Tint
from cardecs.scenes import Scene, Show, Tapped

scene = Scene("wobble")
SECONDS = 0.9


@dataclass(frozen=True)
class Poked:
    """Set on the table by a script or a rule, and copied to the stage like any other."""

    times: int


@dataclass(frozen=True)
class Wobbling:
    """Set only on the stage, so it is never in a save or a record."""

    since: float


@scene.setup
def lay_out(table: cx.Table) -> None:
    for place, card in enumerate(cx.standard_deck()[8:13]):
        table.pile(f"spot-{place}", cx.Position(place * 1.2, 0), cx.Face(), cards=[card])


@scene.on_tap
def poke(show: Show, tapped: Tapped) -> None:
    if tapped.card is not None:
        tapped.card.set(Poked(tapped.card.get(Poked, Poked(0)).times + 1))


@scene.frame_system(Phase.SYNC, watches=Poked)
def start_wobbles(frame: Frame) -> None:
    for card in frame.changed:
        if not frame.reduces_motion:
            card.set(Wobbling(frame.now))


@scene.frame_system(Phase.LOOK, watches=Wobbling)
def wobble(frame: Frame) -> None:
    for card, wobbling in frame.query(Wobbling):
        age = frame.now - wobbling.since
        left = max(0.0, 1 - age / SECONDS)
        card.set(Nudge(z=0.3 * left, angle=14 * left * math.sin(22 * age)))
        card.set(Tint("#ffb090", left))
        if left:
            frame.again()
        else:
            card.remove(Wobbling)
