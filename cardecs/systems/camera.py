"""Framing: the camera shows every pile, and draws back before a long fan hides its indexes."""

import math

from cardecs.components.layout import Fan, Label
from cardecs.geometry.camera import Camera
from cardecs.geometry.motion import sine_in_out
from cardecs.geometry.shapes import Rect
from cardecs.stage.chrome import Chrome
from cardecs.stage.labels import label_rect
from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import ROOT, Framed, Room, Shape, Viewport, Zoom

_USUAL_RUN = {"down": 3.0, "up": 3.0, "right": 2.0, "left": 2.0, "none": 0.0}
_TIGHTEST_SQUEEZE = 0.78
_RUN_STEP = 0.5
_SMALLEST_VIEW = (4.0, 3.2)
_ZOOM_SECONDS = 0.45


@frame_system(Phase.LAYOUT, watches=(Shape, Room, Label, Viewport))
def frame_table(stage: Stage, changed: list[int]) -> None:
    shapes = stage.query(Shape)
    needs = [_felt_needed(stage, pile, shape) for pile, shape in shapes]
    needs += [
        label_rect(label, stage.need(pile, Shape).stack.bounds(0))
        for pile, label in stage.query(Label)
        if stage.has(pile, Shape)
    ]
    # The view only grows within a deal, so that it does not pump in and out.
    if (framed := stage.get(ROOT, Framed)) is not None:
        needs.append(framed.content)
    content = Rect.around(needs or [Rect.at(0, 0)])

    viewport = stage.need(ROOT, Viewport)
    margins = Chrome.of(viewport).margins(stage.sitting.table.game)
    directions = {shape.stack.direction for _, shape in shapes}
    hang = 0.5 + 0.5 * ("up" in directions) - 0.5 * ("down" in directions)
    shown = Rect.around([content, Rect.at(*content.centre, *_SMALLEST_VIEW)])
    camera = Camera.framing(shown, viewport.width, viewport.height, margins, hang=hang)
    stage.set(ROOT, Framed(content, camera, camera.reach(margins)))
    if framed is None:
        stage.remove(ROOT, Zoom)
        stage.set(ROOT, camera)
    elif camera != framed.camera:
        stage.set(ROOT, Zoom(stage.need(ROOT, Camera), stage.now))


@frame_system(Phase.MOTION)
def move_camera(stage: Stage) -> None:
    if (zoom := stage.get(ROOT, Zoom)) is not None:
        progress, target = (
            stage.progress(zoom.began, _ZOOM_SECONDS),
            stage.need(ROOT, Framed).camera,
        )
        stage.set(
            ROOT, target if progress == 1 else zoom.start.towards(target, sine_in_out(progress))
        )
        if progress == 1:
            stage.remove(ROOT, Zoom)


def _felt_needed(stage: Stage, pile: int, shape: Shape) -> Rect:
    stack, fan = shape.stack, stage.get(pile, Fan, Fan())
    if fan.showing is not None:
        run = max(fan.showing - 1, 0) * stack.step
    elif fan.limit is not None:
        run = fan.limit
    else:
        # A step of the author's own, such as a row with gaps, is not squeezed if it can be helped.
        wanted = sum(shape.gaps) * (_TIGHTEST_SQUEEZE if fan.step is None else 1.0)
        run = max(_USUAL_RUN[stack.direction], math.ceil(wanted / _RUN_STEP) * _RUN_STEP)
    return stack.bounds(2, [min(run, stage.need(pile, Room).distance)])
