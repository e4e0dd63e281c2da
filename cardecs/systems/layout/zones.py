"""Zone layout: a place, a size and a fan for each pile with a `Zone`, and the plates' places."""

import functools
from dataclasses import replace
from typing import NamedTuple

from msgspec import structs

from cardecs.components.chips import Chips
from cardecs.components.layout import Fan, Hand, Label, Position, Viewpoint
from cardecs.components.looks import Size
from cardecs.components.readouts import Badge
from cardecs.components.roles import Draws
from cardecs.components.seating import Dealer, Zone
from cardecs.components.structure import Contents, Named
from cardecs.geometry.camera import Camera
from cardecs.geometry.seating.floorplan import floorplan
from cardecs.geometry.seating.needs import Floorplan
from cardecs.geometry.seating.packing import Plot
from cardecs.geometry.shapes import Place, Rect
from cardecs.geometry.stacks import HEADINGS
from cardecs.protocol.views import Components, Status
from cardecs.stage.hud.plan import Plan, plan_for
from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import ROOT, Awaiting, Busy, JustShuffled, Reserved
from cardecs.stage.viewing import Viewport
from cardecs.stage.zones import Allotted, Kept, Seating
from cardecs.systems.layout import zone_needs as needed
from cardecs.systems.layout.zone_needs import PLACED, declared

_STAND_POINTS = 1100
_STOWED_CARD = 12.0
_HELD_STEP = 0.8
_HELD_STEP_FOR_TEXT = 1.04

_floorplan = functools.lru_cache(maxsize=16)(floorplan)


class _ToFelt(NamedTuple):
    """From a floorplan's lengths to table units: how many make one, and where their 0 is."""

    scale: float
    x: float
    y: float

    def place(self, x: float, y: float) -> Place:
        return Place(self.x + x / self.scale, self.y + y / self.scale)

    def rect(self, box: Rect) -> Rect:
        return Rect(*self.place(box.left, box.bottom)[:2], *self.place(box.right, box.top)[:2])

    def plot(self, plot: Plot) -> Plot:
        # Rounded, so that a card is not made anew for a difference that cannot be seen.
        return Plot(self.rect(plot.box), round(plot.card / self.scale, 4))


@frame_system(
    Phase.LAYOUT,
    watches=(Contents, Awaiting, Components, Status, Plan, Reserved, JustShuffled, Busy),
)
def lay_out_zones(stage: Stage, changed: list[int]) -> None:
    zoned = stage.query(Zone)
    if stage.has(ROOT, Seating):
        _release(stage, changed)
    if not zoned:
        stage.remove(ROOT, Seating)
        return
    stage.set(ROOT, kept := stage.get(ROOT, Kept) or Kept())
    width, height = _room(stage)
    plan = _floorplan(needed.needs_of(stage, kept, (width, height)))
    whole = Rect(0, 0, width / plan.zoom, height / plan.zoom)
    to_felt, first = _scale_of(stage, plan, whole), -stage.opening.near
    seating = Seating(
        to_felt.rect(whole),
        to_felt.rect(plan.centre),
        tuple(map(to_felt.rect, plan.plates[first:] + plan.plates[:first])),
        tuple(to_felt.place(x, y) for x, y, _ in plan.towards[first:] + plan.towards[:first]),
        to_felt.scale * plan.zoom,
        plan.zoom,
        plan.ledge * plan.zoom * _points_down(stage) / height,
    )
    if stage.get(ROOT, Seating) != seating:
        stage.set(ROOT, seating)
        stage.set(ROOT, plan_for(stage))
    for pile, zone in zoned:
        allotted = _allotted(stage, kept, pile, zone, plan)
        _give(stage, kept, pile, structs.replace(allotted, plot=to_felt.plot(allotted.plot)))


def _points_down(stage: Stage) -> float:
    plan = stage.need(ROOT, Plan)
    return plan.chrome.height - (plan.margins.top + plan.margins.bottom) / plan.chrome.scale


def _room(stage: Stage) -> tuple[float, float]:
    """The felt within the window's margins, in points."""
    if (stand := stage.renderer.stand) is not None:
        return _STAND_POINTS, _STAND_POINTS * stand[1] / stand[0]
    plan, viewport = stage.need(ROOT, Plan), stage.need(ROOT, Viewport)
    tilt = stage.get(ROOT, Viewpoint, Viewpoint()).tilt or 0.0
    camera = Camera(0, 0, 1, tilt, 0, viewport.width, viewport.height)
    reach = camera.reach(plan.margins)
    points = camera.pixels_a_unit(reach.top) / plan.chrome.scale
    return round(reach.width * points, 3), round(reach.height * points, 3)


def _scale_of(stage: Stage, plan: Floorplan, whole: Rect) -> _ToFelt:
    """Piles that have a `Position` keep it, so the table is moved and scaled about them."""
    scale, (x, y), (left, bottom) = needed.points_a_unit(stage), (0.0, 0.0), whole.centre
    if (placed := needed.placed_bounds(stage)) is not None:
        box = plan.plots[PLACED].box
        scale = min(scale, box.width / placed.width, box.height / placed.height)
        (x, y), (left, bottom) = placed.centre, box.centre
    return _ToFelt(scale, x - left / scale, y - bottom / scale)


def _allotted(stage: Stage, kept: Kept, pile: int, zone: Zone, plan: Floorplan) -> Allotted:
    """In the floorplan's lengths."""
    kind, shape = needed.kind_of(stage, pile, zone), needed.shape_of(stage, pile)
    near, seats = stage.opening.near, stage.opening.seats
    if kind == "trick":
        return Allotted(plan.trick, shape, "trick")
    if kind == "away" and _is_out_to_deal(stage, kept, pile):
        return Allotted(_one_card(plan.centre.centre, plan.trick.card * 0.8, shape), shape)
    if kind == "away":
        plate = plan.plates[(stage.get(ROOT, Dealer, Dealer(-1)).seat - near) % seats]
        return Allotted(_one_card(plate.centre, _STOWED_CARD, shape), shape, "stowed")
    seat = needed.seat_of_hand(stage, pile)
    if kind == "hand" and seat == near:
        step = _HELD_STEP_FOR_TEXT if kept.has_text else _HELD_STEP
        return Allotted(plan.plots[pile], shape, "held", step)
    if kind == "hand":
        return Allotted(
            plan.plots[pile], shape, "open" if needed.is_open(stage, pile) else "fanned"
        )
    if pile in plan.plots:
        return Allotted(plan.plots[pile], shape, is_named=stage.has(pile, Label, Badge, Draws))
    box, card = plan.vacancies[(seat - near) % seats]
    return Allotted(_one_card(box.centre, card, shape), shape)


def _one_card(at: tuple[float, float], card: float, shape: float) -> Plot:
    return Plot(Rect.at(*at, card, card * shape), card)


def _is_out_to_deal(stage: Stage, kept: Kept, pile: int) -> bool:
    """From when cards are gathered to it for a shuffle, until the deal is over."""
    name, count = stage.need(pile, Named).name, len(stage.need(pile, Contents).cards)
    coming = {u.motion for u in stage.backlog if any(view.name == name for view in u.piles)}
    was = kept.packs.get(pile)
    is_out = stage.has(pile, JustShuffled, Busy) or (
        ("shuffle" in coming and was != count) or ("deal" in coming and was is None)
    )
    kept.packs[pile] = None if is_out else count
    return is_out


def _give(stage: Stage, kept: Kept, pile: int, allotted: Allotted) -> None:
    """Write over what the game declared, so that the other systems lay the pile out there."""
    (box, card), own = allotted.plot, declared(stage, pile)
    size, (x, y), fan = Size(card, card * allotted.shape), box.centre, Fan()
    if allotted.spread == "stack" and own.need(Zone).kind != "away" and not stage.has(pile, Chips):
        fan = needed.fan_of(stage, pile, has_text=kept.has_text)
    if fan.direction != "none":
        dx, dy = HEADINGS[fan.direction]
        run = max(0.0, box.width - size.width if dx else box.height - size.height)
        step, hidden = (fan.step or 0) * card, (fan.face_down_step or 0) * card
        fan = replace(fan, step=step, face_down_step=hidden, limit=run, wrap=fan.wrap * card)
        if not fan.centred:
            x, y = x - dx * run / 2, y - dy * run / 2
    for component in (allotted, Position(x, y), size, fan):
        stage.set(pile, component)
    if own.need(Zone).kind == "away":
        stage.remove(pile, Label, Badge)
    if allotted.is_a_stack or allotted.spread == "trick":
        stage.remove(pile, Hand)
    else:
        # A hand is at the window's edge, and its plate says whose it is.
        stage.remove(pile, Label)
        if (badge := own.get(Badge)) is not None:
            stage.set(pile, replace(badge, side="above"))
        hand = replace(own.get(Hand, Hand()), order="last-on-top", facing=0.0)
        is_read = allotted.spread == "open"
        stage.set(pile, replace(hand, sort=hand.sort or "suit") if is_read else hand)
    for held in stage.need(pile, Contents).cards:
        if (its := declared(stage, held).get(Size)) is not None:
            shrinking = min(size.width / its.width, size.height / its.height)
            stage.set(held, Size(its.width * shrinking, its.height * shrinking))


def _release(stage: Stage, changed: list[int]) -> None:
    """Give back what the game declared to a pile with no zone, and to its cards."""
    for pile in changed:
        if not stage.has(pile, Named) or stage.has(pile, Zone):
            continue
        if stage.has(pile, Allotted):
            stage.remove(pile, Allotted, Size, Fan, Hand)
            for component in declared(stage, pile):
                stage.set(pile, component)
        for card in stage.need(pile, Contents).cards:
            if (size := declared(stage, card).get(Size)) is not None:
                stage.set(card, size)
