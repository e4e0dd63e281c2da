"""What a pixel shows. It reads the same poses that are drawn, so the two cannot disagree."""

import math
from collections.abc import Container

from cardecs.components.looks import Size
from cardecs.components.structure import InPile
from cardecs.geometry.camera import Camera, Vector
from cardecs.geometry.shapes import CORNER_RADIUS, Place
from cardecs.stage.chips import chips_under
from cardecs.stage.handling.card_index import CardIndex
from cardecs.stage.stage import Stage
from cardecs.stage.state import HOVER_RISE, ROOT, Grip, Pose, Rest, Spot, Spread, Throw
from cardecs.stage.zones import is_stowed


def spot_at(stage: Stage, x: float, y: float, *, ignores_held: bool = False) -> Spot | None:
    """The nearest card or chip under the pixel, or else the empty pile there."""
    held = stage.need(ROOT, Grip).cards if ignores_held and stage.has(ROOT, Grip) else ()
    return _spot_at(stage, x, y, held)


def spots_drawn_at(stage: Stage, x: float, y: float) -> tuple[Spot | None, ...]:
    """What a press could be meant for: a card that is flying past, and last what lies there."""
    front = spot_at(stage, x, y)
    if front is None or front.card is None or not stage.has(front.card, Throw):
        return (front,)
    return front, _spot_at(stage, x, y, dict(stage.query(Throw)))


def _spot_at(stage: Stage, x: float, y: float, ignored: Container[int]) -> Spot | None:
    camera = stage.need(ROOT, Camera)
    eye, ray = camera[:3], camera.ray(x, y)
    hits = [
        (distance, card)
        for card in CardIndex.on(stage).near(eye, ray)
        if card not in ignored and (distance := _hit_card(stage, card, eye, ray)) is not None
    ]
    hits = [hit for hit in hits if not is_stowed(stage, stage.need(hit[1], InPile).pile)]
    chips = [((z - camera.z) / ray[2], pile) for z, pile in chips_under(stage, x, y)]
    if chips and min(chips + hits) in chips:
        return Spot(min(chips)[1])
    if hits:
        _, card = min(hits)
        return Spot(stage.need(card, InPile).pile, card)
    for pile, spread in stage.query(Spread):
        if not spread.cards and spread.bounds.contains(*camera.place_at(x, y)):
            return Spot(pile)
    return None


def covers_once_lowered(stage: Stage, card: int, x: float, y: float) -> bool:
    """Whether a hovered card would be under the pixel, were it back down in its hand."""
    rest, size = stage.need(card, Rest), stage.nearest(card, Size, Size())
    place = Place(rest.x, rest.y, rest.angle).ahead(-HOVER_RISE * size.height)
    camera, lowered = stage.need(ROOT, Camera), Pose(place.x, place.y, rest.z, rest.angle)
    return _hit(camera[:3], camera.ray(x, y), lowered, size) is not None


def point_on(pose: Pose, across: float, along: float) -> Vector:
    """The point this far right of a card's centre, and this far towards its top."""
    right, top, _ = _axes(pose)
    x, y, z = (pose[i] + right[i] * across + top[i] * along for i in range(3))
    return x, y, z


def _axes(pose: Pose) -> tuple[Vector, Vector, Vector]:
    """Rightwards, towards the top, and out of the card. A card at rest is never part rolled."""
    sin, cos = math.sin(math.radians(pose.angle)), math.cos(math.radians(pose.angle))
    rise, level = math.sin(math.radians(pose.pitch)), math.cos(math.radians(pose.pitch))
    return (cos, -sin, 0.0), (sin * level, cos * level, rise), (-sin * rise, -cos * rise, level)


def _hit_card(stage: Stage, card: int, eye: Vector, ray: Vector) -> float | None:
    return _hit(eye, ray, stage.need(card, Pose), stage.nearest(card, Size, Size()))


def _hit(eye: Vector, ray: Vector, pose: Pose, size: Size) -> float | None:
    """How far along the ray it meets the card, if it does."""
    right, top, normal = _axes(pose)
    towards = _dot(ray, normal)
    if abs(towards) < 1e-9:
        return None
    offset = eye[0] - pose.x, eye[1] - pose.y, eye[2] - pose.z
    distance = -_dot(offset, normal) / towards
    radius = CORNER_RADIUS * min(size.width, size.height)
    past_x = abs(_dot(offset, right) + distance * _dot(ray, right)) - size.width / 2 + radius
    past_y = abs(_dot(offset, top) + distance * _dot(ray, top)) - size.height / 2 + radius
    return distance if math.hypot(max(past_x, 0), max(past_y, 0)) <= radius else None


def _dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
