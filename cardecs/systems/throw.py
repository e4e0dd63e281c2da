"""The throw tween: a card crosses above everything, spinning, and lands exactly in its place."""

import math
from collections import defaultdict
from dataclasses import replace

from cardecs.components.layout import Face
from cardecs.components.looks import Size
from cardecs.geometry.motion import (
    FLIP_SECONDS,
    clamp,
    cubic_out,
    landing_angle,
    mix,
    roll_clearance,
    shortest_turn,
    sine_in_out,
    throw_seconds,
)
from cardecs.geometry.shapes import CARD_THICKNESS
from cardecs.rules.bookkeeping import InPile
from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import FACE_DOWN, FACE_UP, Arriving, Flip, Pose, Rest, Slide, Throw

_HEADROOM = 0.05
_LANE = 1.5 * CARD_THICKNESS
_DESCENT = 0.25
"""The last part of a throw, by when less than a fiftieth of the way is left."""
_SHORTEST_SPUN = 1.5


@frame_system(Phase.MOTION, watches=(Arriving,))
def launch_throws(stage: Stage, changed: list[int]) -> None:
    packets: dict[int, list[int]] = defaultdict(list)
    for card, _ in stage.query(Arriving):
        if stage.has(card, Pose):
            packets[stage.need(card, InPile).pile].append(card)
        else:
            stage.remove(card, Arriving)
    for pile, cards in packets.items():
        _launch(stage, pile, cards)


@frame_system(Phase.MOTION)
def fly_thrown_cards(stage: Stage) -> None:
    for card, throw in stage.query(Throw):
        progress, rest = stage.progress(throw.began, throw.seconds), stage.need(card, Rest)
        if progress == 1:
            stage.set(card, Pose(rest.x, rest.y, rest.z, rest.angle, throw.end.roll))
            stage.remove(card, Throw)
            continue
        if (rest.x, rest.y, rest.z) != throw.end[:3]:
            throw = _aimed_anew(throw, rest, cubic_out(progress))
            stage.set(card, throw)
        stage.set(card, _pose(throw, progress, stage.nearest(card, Size, Size()).width))


def _launch(stage: Stage, pile: int, cards: list[int]) -> None:
    """Cards that go to one pile together keep their order, in lanes above any already flying."""
    flying = [(card, throw) for card, throw in stage.query(Throw) if card not in cards]
    lowest = max([stage.ceiling + _HEADROOM, *(max(throw.cruise) + _LANE for _, throw in flying)])
    leaving = sorted(cards, key=lambda card: stage.need(card, Pose).z)
    landing = sorted(cards, key=lambda card: stage.need(card, Rest).z)
    ends = {card: _end(stage, card) for card in cards}
    starts = {card: stage.need(card, Pose) for card in cards}
    distance = max(math.dist(starts[card][:2], ends[card][:2]) for card in cards)
    turns_over = any(starts[card].roll != ends[card].roll for card in cards)
    # A later card must not land first, or the earlier one would sink through it.
    earlier = [
        t.began + t.seconds - stage.now for c, t in flying if stage.need(c, InPile).pile == pile
    ]
    seconds = max([throw_seconds(distance), FLIP_SECONDS * turns_over, *earlier])

    may_spin = len(cards) == 1 and not turns_over and distance >= _SHORTEST_SPUN
    for card in cards:
        spins = (stage.chance.below(2) * 2 - 1) * (may_spin and stage.need(card, Arriving).spins)
        end = ends[card]._replace(angle=landing_angle(starts[card].angle, ends[card].angle, spins))
        cruise = lowest + leaving.index(card) * _LANE, lowest + landing.index(card) * _LANE
        stage.set(card, Throw(starts[card], end, stage.now, seconds, cruise))
        stage.remove(
            card, Slide, *((Flip,) if stage.need(card, Arriving).turns_in_air else ()), Arriving
        )


def _end(stage: Stage, card: int) -> Pose:
    rest, roll = stage.need(card, Rest), stage.need(card, Pose).roll
    if stage.need(card, Arriving).turns_in_air:
        roll = FACE_UP if stage.need(card, Face).up else FACE_DOWN
    return Pose(rest.x, rest.y, rest.z, rest.angle, roll)


def _aimed_anew(throw: Throw, rest: Rest, eased: float) -> Throw:
    """The pile has shifted under a card in flight. Bend its path from where it now is."""
    start, end = throw.start, throw.end
    back = eased / max(1 - eased, 1e-6)
    return replace(
        throw,
        start=start._replace(
            x=start.x + (end.x - rest.x) * back, y=start.y + (end.y - rest.y) * back
        ),
        end=end._replace(x=rest.x, y=rest.y, z=rest.z, angle=shortest_turn(end.angle, rest.angle)),
    )


def _pose(throw: Throw, progress: float, width: float) -> Pose:
    start, end = throw.start, throw.end
    eased, turned = cubic_out(progress), sine_in_out(progress)
    roll = mix(start.roll, end.roll, turned)
    # A packet turns over as one block, so its order reverses without card passing through card.
    first, last = throw.cruise
    sideways = (
        (last - first) / 2 * math.sin(math.radians(roll)) * (1 if start.roll > end.roll else -1)
    )
    falling = max(start.z - first, 0.0) * (1 - eased)
    aloft = mix(first, last, turned) + falling
    z = mix(aloft, end.z, sine_in_out(clamp((progress - 1 + _DESCENT) / _DESCENT)))
    lift = max(start.lift * (1 - eased), 0.8 * math.sin(math.pi * eased))
    return Pose(
        mix(start.x, end.x, eased) + sideways,
        mix(start.y, end.y, eased),
        z + roll_clearance(roll, width),
        mix(start.angle, end.angle, eased),
        roll,
        lift,
    )
