"""Picking and dragging. A press is a tap unless it travels, however long it lasts."""

from msgspec import Struct
from msgspec.structs import replace

from cardecs.components.layout import Hand
from cardecs.components.looks import Size
from cardecs.components.structure import Handle, InPile
from cardecs.components.templates import Picture, Template
from cardecs.geometry.camera import Camera
from cardecs.geometry.motion import clamp
from cardecs.geometry.shapes import Rect
from cardecs.geometry.stacks import stack_under
from cardecs.protocol.requests import NOTHING_SHOWN
from cardecs.stage.faces import enlarges
from cardecs.stage.handling.aiming import answers_tap, step_of
from cardecs.stage.handling.commands import may_touch, say, tap, tied_to
from cardecs.stage.handling.grip import has_travelled, let_go, take
from cardecs.stage.handling.picking import covers_once_lowered, spot_at
from cardecs.stage.hands import is_in_own_hand, open_towards
from cardecs.stage.inputs import PointerMoved, Pressed, Released, is_double_click
from cardecs.stage.selection import Pointed
from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import ROOT, Focus, Grip, Hovered, Opening, Press, Rest, Spot, Spread
from cardecs.stage.viewing import Viewport
from cardecs.stage.widgets.model import Widgets

_NEAR_ENOUGH = 0.15
"""How much of a card must be over a legal pile for that to win over an illegal neighbour."""


class _LastPress(Struct, frozen=True):
    x: float
    y: float
    when: float
    spot: Spot | None


@frame_system(Phase.INPUT)
def tap_and_drag(stage: Stage) -> None:
    match stage.input:
        case Pressed(x, y) as pressed:
            let_go(stage)
            if not stage.fast_forward():
                return
            stage.remove(ROOT, Focus)
            spot = spot_at(stage, x, y) if stage.is_scene else _meant_by(stage, pressed)
            stage.set(ROOT, Press(x, y, spot, stage.shown.answers))
            stage.set(ROOT, _LastPress(x, y, stage.wall_clock, spot))
        case PointerMoved(x, y) if stage.has(ROOT, Press):
            _follow(stage, x, y)
        case PointerMoved(x, y) if stage.any(Hand, Template, Picture):
            _hover(stage, x, y)
        case Released(x, y) if stage.has(ROOT, Press):
            _follow(stage, x, y)
            _release(stage, x, y)


def _meant_by(stage: Stage, press: Pressed) -> Spot | None:
    """What was drawn under a press, as far as it is still there once the cards have landed."""
    shown = stage.shown
    if shown.answers == NOTHING_SHOWN or not shown.was_at(None, press.x, press.y):
        return None
    spot = spot_at(stage, press.x, press.y)
    drawn = shown.under.get(press, (spot,))
    if (lying := drawn[-1]) is not None and spot not in drawn and _is_in_a_hand(stage, lying):
        # A hand closes up, and the card that was aimed at slides along it.
        spot = lying
    if spot is None or _is_echo(stage, press, spot):
        return None
    is_landing = len(drawn) > 1 and drawn[0] is not None and drawn[0].pile == spot.pile
    if spot in drawn or is_landing:
        return spot
    return Spot(spot.pile) if lying is not None and lying.pile == spot.pile else None


def _is_in_a_hand(stage: Stage, spot: Spot) -> bool:
    is_there = spot.card is not None and stage.get(spot.card, InPile) == InPile(spot.pile)
    return is_there and stage.has(spot.pile, Hand)


def _is_echo(stage: Stage, press: Pressed, spot: Spot) -> bool:
    """The second half of a double click, on the neighbour of a card that the first played."""
    last = stage.get(ROOT, _LastPress)
    if last is None or last.spot is None or not _is_in_a_hand(stage, spot):
        return False
    has_left = last.spot.pile == spot.pile and not _is_in_a_hand(stage, last.spot)
    seconds = stage.wall_clock - last.when
    return has_left and is_double_click((last.x, last.y), (press.x, press.y), seconds)


def _hover(stage: Stage, x: float, y: float) -> None:
    is_covered = stage.get(ROOT, Widgets, Widgets()).at(x, y) is not None
    spot, hovered = None if is_covered else spot_at(stage, x, y), stage.get(ROOT, Hovered)
    card = None if spot is None else spot.card
    if hovered is not None and card != hovered.card and stage.has(hovered.card, Rest):
        # A card that has risen from under the pointer stays up, or it would bob.
        rest = stage.need(hovered.card, Rest)
        is_lower = card is None or stage.need(card, Rest).z < rest.z
        if is_lower and not is_covered and covers_once_lowered(stage, hovered.card, x, y):
            return
    if card is not None and enlarges(stage, card):
        stage.set(ROOT, Pointed(card))
    else:
        stage.remove(ROOT, Pointed)
    if card is not None and is_in_own_hand(stage, card):
        stage.set(ROOT, Hovered(card))
    else:
        stage.remove(ROOT, Hovered)


def _follow(stage: Stage, x: float, y: float) -> None:
    press = stage.need(ROOT, Press)
    camera, viewport = stage.need(ROOT, Camera), stage.need(ROOT, Viewport)
    if not press.has_moved and has_travelled(stage, press, x, y):
        stage.set(ROOT, replace(press, has_moved=True))
        if press.spot and press.spot.card is not None and not _is_only_tapped(stage, press):
            _take(stage, press.spot.card, camera.place_at(press.x, press.y))
    grip = stage.get(ROOT, Grip)
    if grip is not None and grip.offset is not None:
        column, row = clamp(x, 0, viewport.width), clamp(y, 0, viewport.height)
        felt_x, felt_y = camera.place_at(column, row)
        grip = replace(grip, x=felt_x + grip.offset[0], y=felt_y + grip.offset[1])
        is_inside = (column, row) == (x, y)
        over = _pile_under(stage, grip) if is_inside else None
        stage.set(ROOT, replace(grip, over=over))
        if over == grip.source and len(grip.cards) == 1 and is_in_own_hand(stage, grip.cards[0]):
            open_towards(stage, grip.cards[0], grip.x, grip.y)
        else:
            stage.remove(grip.source, Opening)


def _take(stage: Stage, card: int, point: tuple[float, float]) -> None:
    """A card that can only be sorted, or not moved at all, says why its Aim is refused."""
    grip = take(stage, card, point)
    refusal = stage.offers.aims.refusal_at((step_of(stage, card),))
    if refusal and (grip is None or not grip.targets):
        say(stage, refusal, "refusal")


def _release(stage: Stage, x: float, y: float) -> None:
    press, grip = stage.need(ROOT, Press), stage.get(ROOT, Grip)
    let_go(stage, None if grip is None else grip.over)
    # Pulling at a stock draws from it, as the hand expects.
    if grip is None and (not press.has_moved or _is_only_tapped(stage, press)):
        stage.shown.answers = press.revision
        viewport = stage.need(ROOT, Viewport)
        is_inside = 0 <= x <= viewport.width and 0 <= y <= viewport.height
        is_meant = is_inside and (press.spot is None or may_touch(stage, press.spot))
        if is_meant and not answers_tap(stage, press.spot):
            tap(stage, press.spot, stage.need(ROOT, Camera).place_at(press.x, press.y))


def _is_only_tapped(stage: Stage, press: Press) -> bool:
    if press.spot is None:
        return False
    card = press.spot.card
    lift = None if card is None else stage.offers.lift(stage.need(card, Handle).number)
    return lift is None and tied_to(stage, press.spot) is not None


def _pile_under(stage: Stage, grip: Grip) -> int | None:
    size = stage.nearest(grip.cards[0], Size, Size())
    card = Rect.at(grip.x, grip.y, size.width, size.height)
    bounds = {pile: spread.bounds for pile, spread in stage.query(Spread)}
    welcoming = stack_under(card, {pile: bounds[pile] for pile in (*grip.targets, grip.source)})
    enough = _NEAR_ENOUGH * size.width * size.height
    if welcoming in grip.targets and welcoming and card.overlap(bounds[welcoming]) >= enough:
        return welcoming
    return stack_under(card, bounds)
