"""Playing in a real window."""

import contextlib
import math
import time
from collections.abc import Sequence

from cardecs.app.runner import FRAME_SECONDS, Runner
from cardecs.render.devices.display import Display
from cardecs.render.devices.effort import Effort, Governor
from cardecs.render.devices.exposure import Exposure
from cardecs.render.devices.outputs import was_asked_to_close
from cardecs.render.devices.speaker import Speaker
from cardecs.render.devices.window_input import WindowInput
from cardecs.stage.handling.commands import say
from cardecs.stage.inputs import Key
from cardecs.stage.selection import Aiming
from cardecs.stage.state import ROOT, Grip

_IDLE_POLL = 1 / 60
_DROWSY_POLL = 0.03
"""After a second with no input. Waking to look is most of what a still window costs."""
_HEARTBEAT = 0.08
"""How often a still table's systems run, for what comes with no input: a toast's end, a reload."""
_LONGEST_FRAME = 0.1
_LONGEST_STILL_FRAME = 1.0
"""While a timed action waits there is no motion to skip, so a slow picture need not delay it."""
_PAUSE = 0.25
"""A table that has not changed for so long is at rest, and is drawn at its best."""


def run_window(runner: Runner, reports: Sequence[str]) -> None:
    """Run until the window is closed. The first line of each new report is shown on the table."""
    window = runner.display.window
    with (
        Speaker() as speaker,
        contextlib.closing(Exposure(window)) as exposure,
        contextlib.closing(WindowInput(window)) as source,
    ):
        runner.play_sound = speaker.play
        runner.is_live = True
        _run(runner, reports, source, exposure)


def _run(runner: Runner, reports: Sequence[str], source: WindowInput, exposure: Exposure) -> None:
    display, stage, painter = runner.display, runner.stage, _Painter(runner.display)
    # Before the first step, which may open the audio device.
    painter.paint(time.perf_counter(), is_moving=stage.is_moving)
    last_frame, reported, is_awake = time.perf_counter(), 0, True
    last_input = last_frame
    while True:
        display.poll()
        if source.is_closed or was_asked_to_close():
            return
        inputs, now = source.read(), time.perf_counter()
        last_input = now if inputs else last_input
        if Key("ctrl+q") in inputs:
            runner.step(inputs[: inputs.index(Key("ctrl+q"))])
            return
        if inputs or is_awake or runner.has_mail or now - last_frame >= _HEARTBEAT:
            if reported < len(reports):
                say(stage, " ".join(news.splitlines()[0] for news in reports[reported:]), "refusal")
                reported = len(reports)
            if inputs and not is_awake:
                # The time slept has passed before this input, and not during what it sets moving.
                runner.step((), min(now - last_frame, _LONGEST_FRAME))
                last_frame = now - FRAME_SECONDS / 2
            longest = _LONGEST_FRAME if inputs else _longest_frame(runner)
            runner.step(inputs, min(now - last_frame, longest))
            last_frame = now
            is_awake = stage.is_stirring or runner.is_busy or runner.is_timed
            display.graph.is_stale |= exposure.has_happened()
        if painter.paint(
            now, is_moving=is_awake and (stage.is_moving or stage.has(ROOT, Grip, Aiming))
        ):
            # Where the driver does not wait for the screen, do not spin.
            time.sleep(max(0.0, now + FRAME_SECONDS / 2 - time.perf_counter()))
        elif is_awake:
            time.sleep(_IDLE_POLL / 2)
        else:
            time.sleep(_IDLE_POLL if now - last_input < 1 else _DROWSY_POLL)


def _longest_frame(runner: Runner) -> float:
    stage = runner.stage
    is_waiting = runner.is_timed and not (stage.is_moving or stage.prompt.is_racing)
    return _LONGEST_STILL_FRAME if is_waiting else _LONGEST_FRAME


class _Painter:
    """Draws what has changed: with the effort that there is time for, and at its best at rest."""

    def __init__(self, display: Display) -> None:
        self._display = display
        self._governor = Governor(has_gpu=not display.draws_on_the_cpu)
        self._effort = Effort.FULL
        self._edition = -1
        self._changed_at = -math.inf

    def paint(self, now: float, *, is_moving: bool) -> bool:
        graph = self._display.graph
        has_changed, has_paused = graph.edition != self._edition, now - self._changed_at > _PAUSE
        is_in_motion = has_changed and (is_moving or not has_paused)
        if not (graph.is_stale or (has_paused and self._effort < Effort.FULL)):
            return False
        if is_in_motion or has_paused:
            self._effort = self._governor.effort if is_in_motion else Effort.FULL
        began = time.perf_counter()
        self._display.draw(self._effort)
        took = time.perf_counter() - began
        if is_in_motion:
            self._governor.note(took)
        if has_changed:
            self._edition, self._changed_at = graph.edition, now + took
        return True
