"""What the table has to say: its status line, a dead end, and a toast."""

from collections.abc import Iterator

from cardecs.components.layout import Label
from cardecs.stage import commands
from cardecs.stage.commands import Command
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT, DeadEnd, Toast
from cardecs.stage.widgets.art import NOTICE_MARGINS
from cardecs.stage.widgets.buttons import TableButton, hurried
from cardecs.stage.widgets.model import Kind, Widget
from cardecs.stage.widgets.plan import EDGE, Plan, status_room
from cardecs.stage.widgets.words import BODY_SIZE, LINE, STATUS_SIZE, width_of, wrapped

_GAP = 8
_WIDEST_TOAST = 640
_LONGEST_TOAST = 8


def status_widgets(stage: Stage, plan: Plan) -> Iterator[Widget]:
    text = stage.get(ROOT, Label, Label("")).text
    if plan.status_lines and (
        lines := wrapped(text, status_room(plan.right), STATUS_SIZE, plan.status_lines)
    ):
        longest = max(width_of(line, STATUS_SIZE) for line in lines)
        width, height = longest + sum(NOTICE_MARGINS["status"]), len(lines) * LINE + 10
        box = (plan.right - width) / 2, plan.buttons_top - _GAP - height, width, height
        yield Widget("status", box, text)


def dead_end_buttons(stage: Stage) -> list[TableButton]:
    dead_end = stage.get(ROOT, DeadEnd)
    if dead_end is None or dead_end.is_dismissed:
        return []
    return [
        TableButton("New deal", Command(commands.new_deal), not stage.sitting.is_watching),
        TableButton("Undo", Command(hurried, (Command(commands.undo),)), stage.sitting.can_undo),
        TableButton("Close", Command(commands.dismiss_dead_end)),
    ]


def dead_end_widgets(stage: Stage, plan: Plan, bottom: float) -> Iterator[Widget]:
    if not (buttons := dead_end_buttons(stage)):
        return
    text, width = stage.need(ROOT, DeadEnd).text, min(400, plan.right - 2 * EDGE)
    words = len(wrapped(text, width - 28, BODY_SIZE, _LONGEST_TOAST)) * LINE
    left, top = (plan.right - width) / 2, bottom - words - 82
    each = (width - 28 - 2 * _GAP) / 3
    yield Widget("panel", (left, top, width, words + 82))
    yield Widget("paragraph", (left + 14, top + 14, width - 28, words + 2), text)
    for index, (label, command, is_enabled, *_) in enumerate(buttons):
        box = left + 14 + index * (each + _GAP), bottom - 54, each, 40
        kind: Kind = "button" if index else "primary"
        yield Widget(kind, box, label, "", command, is_enabled, stop=f"dead-end:{index}")


def toast_widgets(stage: Stage, plan: Plan, bottom: float) -> Iterator[Widget]:
    if (toast := stage.get(ROOT, Toast)) is None:
        return
    kind: Kind = "refusal" if toast.tone == "refusal" else "toast"
    margins = sum(NOTICE_MARGINS[kind])
    room = min(plan.right - 2 * EDGE, _WIDEST_TOAST) - margins
    if lines := wrapped(toast.text, room, BODY_SIZE, _LONGEST_TOAST):
        width, height = max(map(width_of, lines)) + margins, len(lines) * LINE + 20
        top = max(bottom - height, _GAP)
        yield Widget(kind, ((plan.right - width) / 2, top, width, height), toast.text)
