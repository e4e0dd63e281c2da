"""The buttons along the table's near edge: a game's actions, and a scene's scripts."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardecs.stage import commands
from cardecs.stage.commands import Command
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT, Autoplay, Orbit
from cardecs.stage.widgets.model import Widget
from cardecs.stage.widgets.words import STRONG, width_of

_GAP = 8
_ROOMY = (96, 36)
_TIGHT = (48, 20)
"""A button's least width, and what it adds to that of its words."""


class TableButton(NamedTuple):
    label: str
    command: Command
    is_enabled: bool = True


def hurried(stage: Stage, command: Command) -> None:
    """Run a command that must meet the table as the rules have it."""
    stage.fast_forward()
    command.run(stage)


def table_buttons(stage: Stage, *, passing: bool = True) -> list[TableButton]:
    """`passing` includes those that come and go, for which no room is kept."""
    sitting = stage.sitting
    found = [
        (button.label, Command(commands.act, (offer.refusal or offer.action,)), not offer.refusal)
        for button, offer in sitting.offers.buttons()
    ]
    for button, script in sitting.scene._buttons if sitting.scene else ():
        found.append((button.label, Command(commands.run_script, (script,)), True))
    if passing and sitting.finish is not None:
        found.append(("Finish", Command(commands.finish), True))
    buttons = [TableButton(label, Command(hurried, (run,)), on) for label, run, on in found]
    if sitting.is_watching:
        label = "Pause" if stage.has(ROOT, Autoplay) else "Play"
        buttons = [TableButton(label, Command(commands.play_or_pause), sitting.can_redo)]
    if passing and stage.has(ROOT, Orbit):
        buttons.append(TableButton("Reset view", Command(commands.reset_view)))
    return buttons


def button_rows(buttons: Sequence[TableButton], right: float) -> list[list[float]]:
    """The buttons' widths, row by row. They are made narrower if that saves a row."""
    room = right - 2 * _GAP
    roomy, tight = (
        [min(max(least, width_of(b.label, style=STRONG) + extra), room) for b in buttons]
        for least, extra in (_ROOMY, _TIGHT)
    )
    widths = min(roomy, tight, key=lambda widths: len(_rows(widths, room, len(widths))))
    rows = _rows(widths, room, len(widths))
    even = _rows(widths, room, math.ceil(len(widths) / max(len(rows), 1)))
    return even if len(even) == len(rows) else rows


def button_widgets(
    buttons: Sequence[TableButton], right: float, floor: float, pitch: float
) -> Iterator[Widget]:
    rows, numbered = button_rows(buttons, right), enumerate(buttons)
    for depth, row in enumerate(rows):
        x = (right - sum(row) - _GAP * (len(row) - 1)) / 2
        y = floor - 4 - (len(rows) - depth) * pitch
        for width, (index, (label, command, is_enabled)) in zip(row, numbered, strict=False):
            box = x, y, width, pitch - _GAP
            yield Widget("primary", box, label, "", command, is_enabled, stop=f"table:{index}")
            x += width + _GAP


def _rows(widths: Sequence[float], room: float, most: int) -> list[list[float]]:
    rows: list[list[float]] = []
    for width in widths:
        if not rows or len(rows[-1]) == most or sum(rows[-1]) + _GAP * len(rows[-1]) + width > room:
            rows.append([])
        rows[-1].append(width)
    return rows
