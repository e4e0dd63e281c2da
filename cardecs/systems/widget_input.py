"""Input that the window itself, a widget or a dialog takes before the table sees it."""

from dataclasses import replace

from cardecs.stage.dialogs import close
from cardecs.stage.grip import let_go
from cardecs.stage.inputs import FocusLost, Key, PointerMoved, Pressed, Released, Resized
from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import ROOT, Grip, Viewport
from cardecs.stage.widgets import Dialog, Hover, Pushed, Widgets


@frame_system(Phase.INPUT)
def follow_window(stage: Stage) -> None:
    """The release of a drag may never come, or come to another layout, so the cards go home."""
    if isinstance(stage.input, FocusLost | Resized):
        let_go(stage)
        stage.remove(ROOT, Hover, Pushed)
    if isinstance(stage.input, Resized):
        stage.set(ROOT, Viewport(stage.input.width, stage.input.height))
        stage.fast_forward()


@frame_system(Phase.INPUT)
def work_widgets(stage: Stage) -> None:
    widgets, dialog = stage.get(ROOT, Widgets, Widgets()), stage.get(ROOT, Dialog)
    match stage.input:
        case PointerMoved(x, y):
            under = None if stage.has(ROOT, Grip) else widgets.at(x, y)
            if under is None or under.kind in ("bar", "panel", "scrim"):
                stage.remove(ROOT, Hover)
            else:
                stage.set(ROOT, Hover(under.box))
        case Pressed(x, y):
            stage.remove(ROOT, Pushed)
            if (under := widgets.at(x, y)) is not None:
                let_go(stage)
                stage.set(ROOT, Pushed(under))
                stage.input = None
        case Released(x, y) if (pushed := stage.get(ROOT, Pushed)) is not None:
            stage.remove(ROOT, Pushed)
            command = pushed.widget.command
            if command is not None and pushed.widget.contains(x / widgets.scale, y / widgets.scale):
                stage.fast_forward()
                command.run(stage)
        case Key(name) if dialog is not None:
            if _answer(stage, dialog, name) or dialog.dims:
                stage.input = None


def _answer(stage: Stage, dialog: Dialog, key: str) -> bool:
    """Work a dialog by key. False if the key means nothing to it."""
    choices, rows = len(dialog.choices), len(dialog.choices) + len(dialog.buttons)
    focus = dialog.focus or 0
    if key == "escape":
        close(stage)
    elif key in ("enter", "space"):
        dialog.buttons[max(0, focus - choices)][1].run(stage)
    elif key in ("left", "right") and focus < choices:
        stage.set(ROOT, replace(dialog, focus=focus))
        dialog.choices[focus].step(1 if key == "right" else -1).run(stage)
    elif key in ("tab", "down", "right", "shift+tab", "up", "left"):
        by = 1 if key in ("tab", "down", "right") else -1
        stage.set(ROOT, replace(dialog, focus=(focus + by) % rows))
    else:
        return False
    return True
