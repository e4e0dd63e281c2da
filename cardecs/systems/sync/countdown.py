"""The countdown with which a race opens, and goes on after any dialog."""

import math

from cardecs.protocol.messages import COUNT_SECONDS, GO_SECONDS, START_SECONDS
from cardecs.stage.sound_cues import cue
from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import ROOT, Autoplay, Countdown
from cardecs.stage.widgets.model import Dialog


@frame_system(Phase.LOOK)
def count_down(stage: Stage) -> None:
    if not stage.opening.has_pace:
        return
    race, before = stage.client.activity.race, stage.get(ROOT, Countdown)
    if race == "running" or stage.has(ROOT, Autoplay):
        stage.to_start = 0.0
    elif race == "waiting" or stage.has(ROOT, Dialog):
        stage.to_start = START_SECONDS
    elif (to_start := stage.to_start - stage.frame_seconds * (before is not None)) > 0:
        stage.to_start = to_start
        stage.set(ROOT, count := _count_at(to_start))
        if before is None or before.number != count.number:
            cue(stage, "chip" if count.number else "correct")
        return
    else:
        stage.to_start = 0.0
    stage.remove(ROOT, Countdown)


def _count_at(to_start: float) -> Countdown:
    counts = (to_start - GO_SECONDS) / COUNT_SECONDS
    if counts <= 0:
        return Countdown(0, 1 - to_start / GO_SECONDS)
    return Countdown(math.ceil(counts), math.ceil(counts) - counts)
