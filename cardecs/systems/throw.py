"""The throw tween: a card arcs above everything, spinning, and lands exactly in its place."""

import math
from collections import defaultdict
from dataclasses import replace

from cardecs.components.layout import Face
from cardecs.components.looks import Size
from cardecs.components.touches import Nudge
from cardecs.geometry.motion import (
    EASES,
    FLIP_SECONDS,
    clamp,
    landing_angle,
    mix,
    quad_out,
    roll_clearance,
    shortest_turn,
    sine_in_out,
    throw_seconds,
)
from cardecs.geometry.shapes import CARD_THICKNESS, Place, Rect
from cardecs.geometry.stacks import ways_out_from_under
from cardecs.rules.bookkeeping import Contents, InPile
from cardecs.stage.chips import tallest_chips
from cardecs.stage.cues import cue
from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import (
    FACE_DOWN,
    FACE_UP,
    Arriving,
    Flip,
    Look,
    Pose,
    Rest,
    Shape,
    Slide,
    Summit,
    Throw,
)

_HEADROOM = 0.03
_LANE = 1.5 * CARD_THICKNESS
_DESCENT = 1 / 64
"""A card comes down only over the last of its way, so that it clears the piles that it crosses."""
_SHORTEST_SPUN = 1.5
_EARLY_TURN = 0.55
"""A dealt card has turned over by this far through its flight, before the next catches it up."""
_POP = 0.06
_POP_SECONDS = 0.11


@frame_system(Phase.MOTION, watches=(Arriving,))
def launch_throws(stage: Stage, changed: list[int]) -> None:
    packets: dict[tuple[float, int], list[int]] = defaultdict(list)
    for card, arriving in stage.query(Arriving):
        if stage.has(card, Pose):
            leaves = stage.now if arriving.dealt_at is None else arriving.dealt_at
            packets[leaves, stage.need(card, InPile).pile].append(card)
        else:
            stage.remove(card, Arriving)
    for (leaves, pile), cards in sorted(packets.items()):
        _launch(stage, pile, cards, leaves)


@frame_system(Phase.MOTION)
def fly_thrown_cards(stage: Stage) -> None:
    highest = 0.0
    floors: dict[tuple[float, float], float] = {}
    for card, throw in sorted(stage.query(Throw), key=lambda found: found[1].cruise):
        progress = stage.progress(throw.began, throw.seconds)
        # Under reduced motion a throw ends in the frame that it is launched, delayed or not.
        if stage.last_frame_at < throw.began <= stage.now or stage.preferences.reduces_motion:
            cue(stage, "deal")
        if progress == 1:
            _land(stage, card, throw)
        elif stage.now >= throw.began:
            throw = _aimed_anew(throw, stage.need(card, Rest), EASES[throw.toss.ease](progress))
            stage.set(card, throw)
            # A later card stays above an earlier one, wherever each is in its arc.
            floor = floors.setdefault((throw.began, throw.seconds), highest + _LANE)
            pose, flat_height = _pose(
                throw, progress, floor, stage.nearest(card, Size, Size()).width
            )
            highest = max(highest, flat_height)
            stage.set(card, pose)


def _launch(stage: Stage, pile: int, cards: list[int], leaves: float) -> None:
    """Cards that go to one pile together keep their order, in lanes above any already flying."""
    arriving = stage.need(cards[0], Arriving)
    toss = arriving.toss
    flying = [(card, throw) for card, throw in stage.query(Throw) if card not in cards]
    lowest = max([stage.ceiling + _HEADROOM, *(max(throw.cruise) + _LANE for _, throw in flying)])
    leaving = sorted(cards, key=lambda card: stage.need(card, Pose).z)
    landing = sorted(cards, key=lambda card: stage.need(card, Rest).z)
    mouth = _mouth(stage, pile, landing)
    paths = {card: _path(stage, card, mouth) for card in cards}
    distance = max(math.dist(start[:2], end[:2]) for start, end in paths.values())
    crossed = Rect.around(Rect.at(pose.x, pose.y) for path in paths.values() for pose in path)
    lowest = max(lowest, tallest_chips(stage, crossed) + _HEADROOM)
    turns_over = any(start.roll != end.roll for start, end in paths.values())

    began = leaves + toss.delay
    # A later card must not land first, or the earlier one would sink through it.
    earlier = [t.began + t.seconds - began for c, t in flying if stage.need(c, InPile).pile == pile]
    seconds = max(
        [toss.seconds or max(throw_seconds(distance), FLIP_SECONDS * turns_over), *earlier]
    )
    spins = int(distance >= _SHORTEST_SPUN) if toss.spins is None else toss.spins
    spins *= (stage.chance.below(2) * 2 - 1) * (len(cards) == 1)
    turned_by = 1.0 if arriving.dealt_at is None else _EARLY_TURN
    for card, (start, end) in paths.items():
        aim = end._replace(angle=landing_angle(start.angle, end.angle, spins))
        cruise = lowest + leaving.index(card) * _LANE, lowest + landing.index(card) * _LANE
        # A few of a thick packet cast the shadow for all. One each would add up to black.
        casts = landing.index(card) % math.ceil(len(cards) / 3) == 0
        stage.set(card, Throw(start, aim, began, seconds, cruise, toss, turned_by, mouth, casts))
        stage.remove(card, Slide, Arriving, *((Flip,) if arriving.turns_in_air else ()))


def _path(stage: Stage, card: int, mouth: tuple[float, float]) -> tuple[Pose, Pose]:
    start, rest = stage.need(card, Pose), stage.need(card, Rest)
    # The card is about to be redrawn at its new pile's size, and must grow or shrink into it.
    size = stage.nearest(card, Size, Size())
    if (look := stage.get(card, Look)) is not None:
        start = start._replace(scale=start.scale * look.size.width / size.width)
    roll = start.roll
    if stage.need(card, Arriving).turns_in_air:
        roll = FACE_UP if stage.need(card, Face).up else FACE_DOWN
    return start, Pose(rest.x + mouth[0], rest.y + mouth[1], rest.z, rest.angle, roll)


def _mouth(stage: Stage, pile: int, cards: list[int]) -> tuple[float, float]:
    """For cards that belong under others: where to land, from their place, so as to slide in."""
    rest, stack = stage.need(cards[-1], Rest), stage.need(pile, Shape).stack
    others = (stage.need(card, Rest) for card in stage.need(pile, Contents).cards)
    cover = min((other for other in others if other.z > rest.z), key=lambda o: o.z, default=None)
    if cover is None:
        return 0.0, 0.0
    place = Place(rest.x, rest.y, rest.angle)
    piles = [s.bounds for other, s in stage.query(Summit) if other != pile and s.z > rest.z]
    for way in ways_out_from_under(
        place, Place(cover.x, cover.y, cover.angle), stack.width, stack.height
    ):
        if not any(map(way.bounds(stack.width, stack.height).overlap, piles)):
            return way.x - rest.x, way.y - rest.y
    return 0.0, 0.0


def _aimed_anew(throw: Throw, rest: Rest, eased: float) -> Throw:
    """If the pile has shifted under a card in flight, bend its path from where it now is."""
    start, end = throw.start, throw.end
    x, y = rest.x + throw.mouth[0], rest.y + throw.mouth[1]
    if (x, y, rest.z) == end[:3]:
        return throw
    back, angle = eased / max(1 - eased, 1e-6), shortest_turn(end.angle, rest.angle)
    start = start._replace(
        x=start.x + (end.x - x) * back,
        y=start.y + (end.y - y) * back,
        angle=start.angle + (end.angle - angle) * back,
    )
    return replace(throw, start=start, end=end._replace(x=x, y=y, z=rest.z, angle=angle))


def _land(stage: Stage, card: int, throw: Throw) -> None:
    rest, (dx, dy) = stage.need(card, Rest), throw.mouth
    popped = stage.progress(throw.began + throw.seconds, _POP_SECONDS) if throw.toss.pop else 1.0
    scale = 1 + _POP * quad_out(1 - abs(2 * popped - 1))
    pose = Pose(rest.x + dx, rest.y + dy, rest.z, rest.angle, throw.end.roll, scale=scale)
    stage.set(card, pose)
    if popped == 1:
        stage.remove(card, Throw)
        if dx or dy or stage.has(card, Nudge):
            stage.set(card, Slide(pose, stage.now))


def _pose(throw: Throw, progress: float, floor: float, width: float) -> tuple[Pose, float]:
    """The pose, and how high the card would be if it were flat."""
    start, end = throw.start, throw.end
    eased = EASES[throw.toss.ease](progress)
    turned = sine_in_out(clamp(progress / throw.turned_by))
    roll, scale = mix(start.roll, end.roll, turned), mix(start.scale, 1.0, eased)
    # A packet turns over as one block, so its order reverses without card passing through card.
    first, last = throw.cruise
    sideways = (
        math.copysign(1, start.roll - end.roll) * (last - first) / 2 * math.sin(math.radians(roll))
    )
    rise = math.sin(math.pi * eased)
    lane = mix(first, last, turned)
    aloft = lane + max(start.z - first, 0.0) * (1 - eased) + throw.toss.arc * rise
    aloft = max(aloft, floor + lane * 0.01)
    z = mix(end.z, aloft, sine_in_out(clamp((1 - eased) / _DESCENT) ** (1 / 3)))
    return Pose(
        mix(start.x, end.x, eased) + sideways,
        mix(start.y, end.y, eased),
        z + roll_clearance(roll, width * scale),
        mix(start.angle, end.angle, eased),
        roll,
        max(start.lift * (1 - eased), (0.6 + throw.toss.arc) * rise) * throw.casts_shadow,
        scale=scale,
    ), z
