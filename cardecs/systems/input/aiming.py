"""While a card is selected, the pointer and the keys pick the steps of its Aim."""

from msgspec import Struct
from msgspec.structs import replace

from cardecs.components.layout import Browsable
from cardecs.components.structure import Handle
from cardecs.geometry.camera import Camera
from cardecs.protocol.gestures import Step
from cardecs.stage.handling.aiming import (
    begin,
    choices,
    follow,
    go_on,
    is_playable,
    is_stale,
    next_steps,
    options,
    pick,
    point_at,
    select,
    steps_under,
    why_not,
)
from cardecs.stage.handling.commands import say
from cardecs.stage.handling.grip import (
    has_travelled,
    interrupt,
    is_over_pile,
    let_go,
    put_down,
    take,
)
from cardecs.stage.handling.picking import spot_at
from cardecs.stage.hands import is_in_own_hand
from cardecs.stage.inputs import (
    Key,
    Orbited,
    PointerMoved,
    Pressed,
    Released,
    SecondPressed,
)
from cardecs.stage.selection import Aiming, Browsing
from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import ROOT, Grip, Press
from cardecs.stage.viewing import Viewport
from cardecs.stage.widgets.model import Dialog

_STEPS = {"tab": 1, "right": 1, "down": 1, "shift+tab": -1, "left": -1, "up": -1}
_SECONDS_OF_A_CLICK = 0.4


class _Cancelled(Struct, frozen=True):
    """A right click cancelled something. The hand that made it is still moving, and is no orbit."""

    until: float


class _Picking(Struct, frozen=True):
    """The pointer went down while aiming, so its release picks."""


@frame_system(Phase.INPUT)
def aim_cards(stage: Stage) -> None:
    if stage.has(ROOT, Aiming) and is_stale(stage):
        interrupt(stage)
    if isinstance(stage.input, PointerMoved | Released):
        _notice_drag(stage, stage.input.x, stage.input.y)
    match stage.input:
        case SecondPressed() if stage.has(ROOT, Aiming, Grip):
            let_go(stage)
            stage.set(ROOT, _Cancelled(stage.wall_clock + _SECONDS_OF_A_CLICK))
        case Orbited() if stage.wall_clock < stage.get(ROOT, _Cancelled, _Cancelled(0)).until:
            pass
        case _ if not stage.has(ROOT, Aiming) or stage.has(ROOT, Dialog):
            stage.remove(ROOT, _Picking)
            return
        case PointerMoved(x, y):
            follow(stage, x, y)
            if stage.has(ROOT, Grip):
                _carry(stage, x, y)
                return
        case Pressed(x, y):
            stage.fast_forward()
            stage.set(ROOT, _Picking())
        case Released(x, y) if stage.has(ROOT, Press):
            _drop(stage, x, y)
        case Released(x, y) if stage.has(ROOT, _Picking):
            stage.remove(ROOT, _Picking)
            _click(stage, x, y)
        case Key(name) if name in (*_STEPS, "enter", "space", "escape"):
            _press_key(stage, name)
        case _:
            return
    stage.input = None


def _notice_drag(stage: Stage, x: float, y: float) -> None:
    press = stage.get(ROOT, Press)
    if press is None or press.has_moved or press.spot is None or (card := press.spot.card) is None:
        return
    if has_travelled(stage, press, x, y) and is_playable(stage, card):
        lift = stage.offers.lift(stage.need(card, Handle).number)
        if lift is None or not lift.targets:
            stage.set(ROOT, replace(press, has_moved=True))
            begin(stage, card)
            if is_in_own_hand(stage, card) or not _needs_arrow(stage):
                take(stage, card, stage.need(ROOT, Camera).place_at(press.x, press.y))


def _needs_arrow(stage: Stage) -> bool:
    return any(step.slot is None for step in next_steps(stage))


def _carry(stage: Stage, x: float, y: float) -> None:
    """A card is carried to its slot. For any other step it goes back, and an arrow takes over."""
    if _needs_arrow(stage) and not is_over_pile(stage, stage.need(ROOT, Grip).source, x, y):
        put_down(stage)


def _drop(stage: Stage, x: float, y: float) -> None:
    aiming, viewport, spot = (
        stage.need(ROOT, Aiming),
        stage.need(ROOT, Viewport),
        spot_at(stage, x, y),
    )
    if was_carried := stage.has(ROOT, Grip):
        is_home = is_over_pile(stage, stage.need(ROOT, Grip).source, x, y)
    else:
        is_home = spot is not None and spot.card == aiming.card
    stage.remove(ROOT, Press)
    if not (0 <= x <= viewport.width and 0 <= y <= viewport.height):
        let_go(stage)
    elif (over := follow(stage, x, y)) is not None and not _is_browsed(stage, over):
        pick(stage, over)
    elif is_home and was_carried:
        let_go(stage, stage.need(ROOT, Grip).source)
    elif is_home or choices(stage) or _browsed_piles(stage):
        go_on(stage)
    else:
        steps = [step for step in steps_under(stage, x, y) if step != aiming.path[0]]
        reason = why_not(stage, steps)
        let_go(stage)
        if steps:
            say(stage, reason, "refusal")


def _click(stage: Stage, x: float, y: float) -> None:
    aiming, spot = stage.need(ROOT, Aiming), spot_at(stage, x, y)
    over, under = follow(stage, x, y), steps_under(stage, x, y)
    aims = stage.offers.aims
    if spot is not None and spot.pile in _browsed_piles(stage):
        stage.set(ROOT, Browsing(spot.pile))
    elif over is not None:
        pick(stage, over)
    elif spot is None or spot.card == aiming.card:
        let_go(stage)
    elif (
        spot.card is not None
        and is_playable(stage, spot.card)
        and not any(aims.refusal_at((*aiming.path, step)) for step in under)
    ):
        select(stage, spot.card)
    else:
        say(stage, why_not(stage, under), "refusal")


def _press_key(stage: Stage, key: str) -> None:
    if key == "escape":
        let_go(stage)
    elif not stage.has(ROOT, Press):
        aiming, order = stage.need(ROOT, Aiming), options(stage)
        stage.set(ROOT, replace(aiming, by_keys=True))
        if aiming.over is None:
            point_at(stage, order[0])
        elif key in _STEPS:
            point_at(stage, order[(order.index(aiming.over) + _STEPS[key]) % len(order)])
        elif isinstance(over := aiming.over, Step) and _is_browsed(stage, over):
            stage.set(ROOT, Browsing(stage.piles[over.pile]))
        else:
            pick(stage, over)


def _is_browsed(stage: Stage, step: Step) -> bool:
    return step.card is not None and stage.has(stage.piles[step.pile], Browsable)


def _browsed_piles(stage: Stage) -> set[int]:
    return {stage.piles[step.pile] for step in next_steps(stage) if _is_browsed(stage, step)}
