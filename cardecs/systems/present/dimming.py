"""Dimming a game's buttons for as long as a press on them would only hurry the table."""

import math

from cardecs.protocol.requests import NOTHING_SHOWN
from cardecs.stage.hud.buttons import ShownButtons, game_buttons
from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import ROOT, Countdown, Dimmed

_FADE = 0.16
"""Seconds to dim, and to light again. A button is fully lit just as a press on it would stand."""


@frame_system(Phase.PRESENT)
def dim_stale_buttons(stage: Stage) -> None:
    shown, held = stage.shown, stage.get(ROOT, ShownButtons)
    if held is None or not (held.buttons or stage.backlog) or stage.opening.mode != "play":
        stage.remove(ROOT, Dimmed)
        return
    before = stage.get(ROOT, Dimmed, Dimmed())
    revision, seen = stage.prompt.revision, shown.revision
    latest = shown.coming[-1] if shown.coming else None
    is_drawn = latest is not None and latest.revision == revision
    wait = latest.due - stage.wall_clock if latest is not None and is_drawn else math.inf
    if (countdown := stage.get(ROOT, Countdown)) is not None and countdown.number:
        seen, wait = NOTHING_SHOWN, math.inf
    if seen == revision:
        stage.set(ROOT, Dimmed({button.name: 0.0 for button in held.buttons}))
        return
    # One that was lit stays so through a short wait, and through a move on the cards.
    is_long = wait == math.inf and stage.wall_clock >= shown.steady_until
    amounts = {}
    for button in game_buttons(stage):
        amount = before.amounts.get(button.name, 1.0)
        amount += stage.frame_seconds / _FADE if is_long or amount else 0.0
        choice = button.choice if button.is_enabled else None
        is_stale = choice is not None and seen < stage.offers.since(choice.offer.id)
        amounts[button.name] = min(amount, wait / _FADE, 1.0) if is_stale else 0.0
    stage.set(ROOT, Dimmed(amounts))
