"""A scene's panel: its options as controls that work at once."""

from collections.abc import Iterator

from cardecs.protocol.fields import plain
from cardecs.protocol.requests import SetOption
from cardecs.stage.handling.commands import Command, ask
from cardecs.stage.stage import Stage
from cardecs.stage.widgets.control import Control
from cardecs.stage.widgets.forms import Line, control_lines, page_widgets, paged
from cardecs.stage.widgets.model import Box, Widget

DOCK_PADDING = 8


def dock_controls(stage: Stage) -> list[Control]:
    return [
        Control(field.option, field.value, Command(_set_option, (field.name,)))
        for field in stage.prompt.settings
    ]


def dock_pages(stage: Stage, width: float, height: float) -> tuple[list[list[Line]], float]:
    """The pages for a panel of this size at most, and the height that they need."""
    lines = control_lines("dock", dock_controls(stage), width - 2 * DOCK_PADDING)
    return paged(lines, height - 2 * DOCK_PADDING)


def dock_widgets(stage: Stage, box: Box) -> Iterator[Widget]:
    left, top, width, height = box
    pages, needed = dock_pages(stage, width, height)
    yield Widget("panel", box)
    inside = left + DOCK_PADDING, top + DOCK_PADDING, width - 2 * DOCK_PADDING, needed
    yield from page_widgets(stage, "dock", pages, inside)


def _set_option(stage: Stage, name: str, value: object) -> None:
    ask(stage, SetOption(name, plain(value)))
