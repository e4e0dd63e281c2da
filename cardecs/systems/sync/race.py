"""A race as it is seen: rivals who reach in vain, places lost to them, and the pause."""

import math

from msgspec import Struct
from msgspec.structs import replace

from cardecs.components.layout import Face
from cardecs.components.roles import Owner
from cardecs.components.structure import Handle, InPile
from cardecs.geometry.motion import cubic_out, mix
from cardecs.protocol.messages import Reach
from cardecs.protocol.names import seat_name
from cardecs.protocol.views import Status
from cardecs.stage.dialogs.opening import has_people_to_race, pause
from cardecs.stage.handling.commands import say
from cardecs.stage.handling.grip import let_go
from cardecs.stage.inputs import FocusLost, Key, Released
from cardecs.stage.sound_cues import cue
from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import (
    ROOT,
    Arriving,
    Flip,
    Grip,
    Held,
    Pose,
    Posed,
    Rest,
    Slide,
    Spread,
    Throw,
    roll_of,
)
from cardecs.stage.turn_pacing import spares_the_grip
from cardecs.stage.widgets.model import Dialog

_OUTWARD_SECONDS = 0.32
_FALLS_SHORT = 0.45
_HEIGHT = 0.12


class TooLate(Struct, frozen=True):
    """A card is on its way to (x, y), where another got first. It then comes home."""

    start: Pose
    x: float
    y: float
    began: float


class Beaten(Struct, frozen=True):
    """While the player held these cards, these piles were taken, each by a seat."""

    cards: tuple[int, ...]
    piles: tuple[tuple[int, int], ...] = ()


@frame_system(Phase.SYNC)
def follow_the_race(stage: Stage) -> None:
    """Runs before the updates, which then pass by a card that is held."""
    if stage.prompt.is_racing and stage.is_set_out:
        for news in stage.client.news:
            if isinstance(news, Reach):
                _reach_in_vain(stage, news)
        if stage.has_news and stage.prompt.mover is not None:
            _renew_targets(stage, stage.prompt.mover)


def _reach_in_vain(stage: Stage, reach: Reach) -> None:
    cards = [stage.cards[handle] for handle in reach.cards if handle in stage.cards]
    if not cards or reach.pile not in stage.piles or any(stage.has(card, Held) for card in cards):
        return
    x, y = stage.need(stage.piles[reach.pile], Spread).bounds.centre
    lead = stage.need(cards[0], Rest)
    for card in cards:
        start = _land(stage, card)
        stage.set(card, Posed())
        stage.set(card, TooLate(start, x + start.x - lead.x, y + start.y - lead.y, stage.now))
    cue(stage, "deal")


@frame_system(Phase.MOTION, during=(TooLate,))
def bring_late_cards_home(stage: Stage) -> None:
    for card, late in stage.query(TooLate):
        progress, start = stage.progress(late.began, _OUTWARD_SECONDS), late.start
        if progress == 1 or stage.has(card, Arriving, Held):
            stage.remove(card, TooLate, Posed)
            if not stage.has(card, Arriving, Held):
                stage.set(card, Arriving())
            continue
        distance = max(math.dist(start[:2], (late.x, late.y)), 2 * _FALLS_SHORT)
        share = cubic_out(progress) * (1 - _FALLS_SHORT / distance)
        x, y = mix(start.x, late.x, share), mix(start.y, late.y, share)
        z = start.z + stage.ceiling + _HEIGHT
        stage.set(card, start._replace(x=x, y=y, z=z, lift=0.7 * progress))


@frame_system(Phase.MOTION)
def land_the_players_cards(stage: Stage) -> None:
    """In a race, input ends the motion of the player's own cards alone."""
    if not stage.is_catching_up:
        return
    moving = {card for kind in (Throw, Flip, Slide) for card, _ in stage.query(kind)}
    for card in sorted(moving):
        if stage.get(stage.need(card, InPile).pile, Owner) == Owner(stage.seat):
            _land(stage, card)


def _land(stage: Stage, card: int) -> Pose:
    rest, roll = stage.need(card, Rest), roll_of(stage.need(card, Face))
    stage.remove(card, Throw, Flip, Slide)
    stage.set(card, pose := Pose(rest.x, rest.y, rest.z, rest.angle, roll))
    return pose


def _renew_targets(stage: Stage, mover: int) -> None:
    """The places for a held card come and go as others play."""
    grip = stage.get(ROOT, Grip)
    if grip is None or not spares_the_grip(stage, stage.client.updates):
        return
    lift = stage.offers.lift(stage.need(grip.cards[0], Handle).number)
    targets = () if lift is None else tuple(stage.piles[name] for name in lift.targets)
    lost = stage.get(ROOT, Beaten, Beaten(grip.cards))
    piles = lost.piles if lost.cards == grip.cards else ()
    piles += tuple((pile, mover) for pile in grip.targets if pile not in targets)
    stage.set(ROOT, Beaten(grip.cards, piles))
    stage.set(ROOT, replace(grip, targets=targets))


@frame_system(Phase.INPUT)
def heed_the_racer(stage: Stage) -> None:
    if stage.prompt.is_racing and stage.opening.own and not stage.has(ROOT, Dialog):
        is_asked = stage.input == Key("p") and stage.offers.on_key("p") is None
        if is_asked or (isinstance(stage.input, FocusLost) and not has_people_to_race(stage)):
            let_go(stage)
            pause(stage)
            stage.input = None
    _say_who_was_first(stage)


def _say_who_was_first(stage: Stage) -> None:
    """A drop on a place that was open when the card was picked up is no mistake of the player's."""
    grip, beaten = stage.get(ROOT, Grip), stage.get(ROOT, Beaten)
    if beaten is None:
        return
    if grip is None or grip.cards != beaten.cards:
        stage.remove(ROOT, Beaten)
    elif isinstance(stage.input, Released) and grip.over not in grip.targets:
        for seat in [seat for pile, seat in beaten.piles if pile == grip.over][:1]:
            let_go(stage)
            say(stage, f"{seat_name(stage.need(ROOT, Status), seat)} got there first.")
