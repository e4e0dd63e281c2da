"""What a pixel shows. It reads the same heights that are drawn, so the two cannot disagree."""

import math

from cardecs.components.looks import Size
from cardecs.geometry.camera import Camera
from cardecs.geometry.shapes import CORNER_RADIUS, Place
from cardecs.rules.bookkeeping import InPile
from cardecs.stage.stage import Stage
from cardecs.stage.state import HOVER_RISE, ROOT, Pose, Rest, Spot, Spread


def spot_at(stage: Stage, x: float, y: float) -> Spot | None:
    """The highest card under the pixel, or else the empty pile there."""
    camera = stage.need(ROOT, Camera)
    for card, pose in sorted(stage.query(Pose), key=lambda found: -found[1].z):
        if _covers(pose, stage.nearest(card, Size, Size()), *camera.place_at(x, y, pose.z)):
            return Spot(stage.need(card, InPile).pile, card)
    for pile, spread in stage.query(Spread):
        if not spread.cards and spread.bounds.contains(*camera.place_at(x, y)):
            return Spot(pile)
    return None


def covers_once_lowered(stage: Stage, card: int, x: float, y: float) -> bool:
    """Whether a hovered card would be under the pixel, were it back down in its hand."""
    rest, size = stage.need(card, Rest), stage.nearest(card, Size, Size())
    place = Place(rest.x, rest.y, rest.angle).ahead(-HOVER_RISE * size.height)
    lowered = Pose(place.x, place.y, rest.z, rest.angle)
    return _covers(lowered, size, *stage.need(ROOT, Camera).place_at(x, y, rest.z))


def _covers(pose: Pose, size: Size, x: float, y: float) -> bool:
    sin, cos = math.sin(math.radians(pose.angle)), math.cos(math.radians(pose.angle))
    dx, dy = x - pose.x, y - pose.y
    radius = CORNER_RADIUS * min(size.width, size.height)
    past_x = abs(dx * cos - dy * sin) - size.width / 2 + radius
    past_y = abs(dx * sin + dy * cos) - size.height / 2 + radius
    return math.hypot(max(past_x, 0), max(past_y, 0)) <= radius
