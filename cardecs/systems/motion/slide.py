"""The slide: a card that stays in its pile shifts as the pile opens or closes up."""

from cardecs.components.layout import Face
from cardecs.components.looks import Size
from cardecs.components.touches import Nudge
from cardecs.geometry.motion import cubic_out, mix, shortest_turn
from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import (
    Flip,
    Held,
    Look,
    Parading,
    Pose,
    Posed,
    Rest,
    Slide,
    Throw,
    Unplaced,
    roll_of,
)

_SLIDE_SECONDS = 0.16
_LIFT_A_UNIT = 2.0


@frame_system(Phase.MOTION, watches=(Rest,))
def start_slides(stage: Stage, changed: list[int]) -> None:
    for card in changed:
        stage.remove(card, Unplaced)
        if (pose := stage.get(card, Pose)) is None:
            roll = roll_of(stage.need(card, Face))
            stage.set(card, resting_pose(stage, card, roll))
        elif not stage.has(card, Throw, Held, Parading, Posed):
            # A card that is about to be drawn at another size grows or shrinks into it.
            if (look := stage.get(card, Look)) is not None:
                change = look.size.width / stage.nearest(card, Size, Size()).width
                pose = pose._replace(scale=pose.scale * change)
            stage.set(card, Slide(pose, stage.now))


@frame_system(Phase.MOTION, during=(Slide,))
def slide_cards(stage: Stage) -> None:
    for card, slide in stage.query(Slide):
        start, end = slide.start, resting_pose(stage, card, stage.need(card, Pose).roll)
        eased = cubic_out(stage.progress(slide.began, _SLIDE_SECONDS))
        if eased == 1:
            stage.set(card, end)
            stage.remove(card, Slide)
        else:
            # The height changes at once: eased, two cards that swap layers would meet halfway.
            angle = mix(start.angle, shortest_turn(start.angle, end.angle), eased)
            x, y = mix(start.x, end.x, eased), mix(start.y, end.y, eased)
            scale = mix(start.scale, 1.0, eased)
            stage.set(card, Pose(x, y, end.z, angle, end.roll, end.lift, scale=scale))


@frame_system(Phase.PRESENT, watches=(Nudge,))
def nudge_cards(stage: Stage, changed: list[int]) -> None:
    for card in changed:
        pose = stage.get(card, Pose)
        if pose is not None and not stage.has(card, Throw, Slide, Flip, Held, Parading, Posed):
            stage.set(card, resting_pose(stage, card, pose.roll))


def resting_pose(stage: Stage, card: int, roll: float) -> Pose:
    rest, nudge = stage.need(card, Rest), stage.get(card, Nudge)
    if nudge is None:
        return Pose(rest.x, rest.y, rest.z, rest.angle, roll)
    x, y, z, angle = rest.x + nudge.x, rest.y + nudge.y, rest.z + nudge.z, rest.angle + nudge.angle
    return Pose(x, y, z, angle, roll, min(1.0, nudge.z * _LIFT_A_UNIT))
