"""The medallion that counts a race in: a numeral, in a ring that runs down."""

import math
from collections.abc import Iterator

from cardecs.geometry.motion import clamp, cubic_out
from cardecs.stage.hud.plan import Plan
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT, Countdown
from cardecs.stage.widgets.model import Widget
from cardecs.stage.widgets.placement import clearest, sights_of

_WIDEST = 148
_ARRIVAL = 0.3
"""The share of a count in which it swells to its size."""
_STEPS = 36
_PLACES = 12
_OUTWARDS = sorted(range(-_PLACES, _PLACES + 1), key=abs)
_ACROSS = (0, 8, -8, 11, -11)


def countdown_widgets(stage: Stage, plan: Plan) -> Iterator[Widget]:
    """Near the middle, clear of the cards that the player is reading. It takes no pointer."""
    if (countdown := stage.get(ROOT, Countdown)) is None:
        return
    top, through = plan.chrome.top_bar, math.floor(countdown.through * _STEPS) / _STEPS
    side = min(_WIDEST, 0.36 * min(plan.right, plan.floor - top))
    x, y = (plan.right - side) / 2, (top + plan.buttons_top - side) / 2
    places = [
        (x + x * across / _PLACES, y + (y - top) * down / _PLACES, side, side)
        for across in _ACROSS
        for down in _OUTWARDS
        if not across or down % 3 == 0
    ]
    x, y, _, _ = clearest(stage, places, sights_of(stage), plan.chrome.scale)
    x, y = x + side / 2, y + side / 2
    is_go, is_still = not countdown.number, stage.preferences.reduces_motion
    if is_go and not is_still:
        side *= 1 + 0.22 * cubic_out(through)
    elif not is_still:
        side *= 0.88 + 0.12 * cubic_out(clamp(through / _ARRIVAL))
    box = x - side / 2, y - side / 2, side, side
    if is_go:
        yield Widget("go", box, "Go", faded=0.0 if is_still else clamp(through * 2 - 1))
    else:
        left = 1.0 if is_still else 1 - through
        yield Widget("count", box, str(countdown.number), amount=left)
