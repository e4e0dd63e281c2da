"""Playing in a real window."""

import time
from collections.abc import Sequence
from typing import cast

from panda3d.core import GraphicsWindow

from cardecs.app.showing import FRAME_SECONDS, Showing
from cardecs.stage.commands import say
from cardecs.stage.inputs import Key
from cardecs.stage.speaker import Speaker
from cardecs.stage.state import ROOT, Grip
from cardecs.stage.window_input import WindowInput

_IDLE_POLL = 0.012
_LONGEST_FRAME = 0.1
_PAUSE = 0.25
_REFRESH = 1.0
"""Panda does not say when a window is uncovered, so even a still one is redrawn this often."""


def run_window(showing: Showing, reports: Sequence[str]) -> None:
    """Run until the window is closed. The first line of each new report is shown on the table."""
    with Speaker() as speaker:
        showing.play_sound = speaker.play
        showing.stage.is_live = True
        _run(showing, reports)


def _run(showing: Showing, reports: Sequence[str]) -> None:
    display = showing.display
    source = WindowInput(cast(GraphicsWindow, display.output))
    last_frame = last_drawn = time.perf_counter()
    reported, is_slow, was_rough = 0, display.draws_on_the_cpu, False
    while True:
        display.poll()
        if source.is_closed:
            return
        inputs, now = source.read(), time.perf_counter()
        if Key("ctrl+q") in inputs:
            showing.step(inputs[: inputs.index(Key("ctrl+q"))])
            return
        if reported < len(reports):
            say(
                showing.stage,
                " ".join(news.splitlines()[0] for news in reports[reported:]),
                "refusal",
            )
            reported = len(reports)
        showing.step(inputs, min(now - last_frame, _LONGEST_FRAME))
        last_frame = now
        if display.graph.is_stale or now - last_drawn > (_PAUSE if was_rough else _REFRESH):
            # Without a GPU, smooth edges cost a third of the frame rate. They return at rest.
            is_in_motion = showing.stage.is_moving or showing.stage.has(ROOT, Grip)
            was_rough = is_slow and is_in_motion and display.graph.is_stale
            display.draw(is_rough=was_rough)
            last_drawn = now
            # Where the driver does not wait for the screen, do not spin.
            time.sleep(max(0.0, now + FRAME_SECONDS / 2 - time.perf_counter()))
        else:
            time.sleep(_IDLE_POLL)
