"""The slide: a card that stays in its pile shifts as the pile opens or closes up."""

from cardecs.components.layout import Face
from cardecs.geometry.motion import cubic_out, mix, shortest_turn
from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import FACE_DOWN, FACE_UP, Held, Parading, Pose, Posed, Rest, Slide, Throw

_SLIDE_SECONDS = 0.16


@frame_system(Phase.MOTION, watches=(Rest,))
def start_slides(stage: Stage, changed: list[int]) -> None:
    for card in changed:
        pose, rest = stage.get(card, Pose), stage.need(card, Rest)
        if pose is None:
            roll = FACE_UP if stage.need(card, Face).up else FACE_DOWN
            stage.set(card, Pose(rest.x, rest.y, rest.z, rest.angle, roll))
        elif not stage.has(card, Throw, Held, Parading, Posed):
            stage.set(card, Slide(pose, stage.now))


@frame_system(Phase.MOTION)
def slide_cards(stage: Stage) -> None:
    for card, slide in stage.query(Slide):
        start, rest, roll = slide.start, stage.need(card, Rest), stage.need(card, Pose).roll
        eased = cubic_out(stage.progress(slide.began, _SLIDE_SECONDS))
        if eased == 1:
            stage.set(card, Pose(rest.x, rest.y, rest.z, rest.angle, roll))
            stage.remove(card, Slide)
        else:
            # The height changes at once: eased, two cards that swap layers would meet halfway.
            angle = mix(start.angle, shortest_turn(start.angle, rest.angle), eased)
            x, y = mix(start.x, rest.x, eased), mix(start.y, rest.y, eased)
            stage.set(card, Pose(x, y, rest.z, angle, roll))
