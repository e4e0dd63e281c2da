"""Held cards ride above everything, under the pointer."""

from cardecs.geometry.camera import Camera
from cardecs.geometry.shapes import CARD_THICKNESS
from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import ROOT, Grip, Held, Pose

_CARRYING_HEIGHT = 0.45


@frame_system(Phase.MOTION, watches=(Grip, Camera))
def carry_held_cards(stage: Stage, changed: list[int]) -> None:
    grip = stage.get(ROOT, Grip)
    if grip is None:
        return
    camera, z = stage.need(ROOT, Camera), stage.ceiling + _CARRYING_HEIGHT
    # Lifted along the line of sight, so that the card stays under the pointer as it rises.
    x, y = camera.place_at(*camera.pixel_of(grip.x, grip.y), z)
    for card, held in stage.query(Held):
        height = z + held.layer * CARD_THICKNESS
        stage.set(
            card, Pose(x + held.dx, y + held.dy, height, 0.0, stage.need(card, Pose).roll, 1.0)
        )
