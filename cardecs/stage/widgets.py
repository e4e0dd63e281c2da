"""Widgets as data. The stage lists them afresh, and draws only those that differ."""

from dataclasses import dataclass
from typing import Literal

from cardecs.stage.commands import Command

Kind = Literal[
    "bar", "scrim", "panel", "toast", "refusal", "tool", "tall-tool", "button", "primary",
    "selected",
    "title", "heading", "figure", "label", "key", "paragraph",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Widget:
    """`box` is left, top, width and height in points. `detail` is an icon's name or a figure."""

    kind: Kind
    box: tuple[float, float, float, float]
    text: str = ""
    detail: str = ""
    command: Command | None = None
    is_enabled: bool = True
    is_hovered: bool = False
    is_focused: bool = False

    def contains(self, x: float, y: float) -> bool:
        left, top, width, height = self.box
        return left <= x < left + width and top <= y < top + height


@dataclass(frozen=True, slots=True)
class Widgets:
    """Those on the screen, back to front, and the pixels to their point."""

    shown: tuple[Widget, ...] = ()
    scale: float = 1.0

    def at(self, x: float, y: float) -> Widget | None:
        """The front widget under a pixel that takes the pointer. Toasts and words let it by."""
        for widget in reversed(self.shown):
            is_solid = widget.command is not None or widget.kind in ("bar", "panel", "scrim")
            if is_solid and widget.contains(x / self.scale, y / self.scale):
                return widget
        return None


@dataclass(frozen=True, slots=True)
class Hover:
    """The box of the widget that the pointer is over."""

    box: tuple[float, float, float, float]


@dataclass(frozen=True, slots=True)
class Pushed:
    """The pointer went down on a widget. It acts if the pointer comes up there too."""

    widget: Widget


@dataclass(frozen=True, slots=True)
class Choice:
    """A row of a dialog. Each option is its words, and the command that selects it."""

    label: str
    options: tuple[tuple[str, Command], ...]
    selected: int

    def step(self, by: int) -> Command:
        return self.options[(self.selected + by) % len(self.options)][1]


@dataclass(frozen=True, slots=True)
class Dialog:
    """The first button is the default. `focus` counts through the choices, then the buttons.

    One that `dims` the table takes all input; any other leaves the toolbar working.
    """

    title: str
    text: str = ""
    keys: tuple[tuple[str, str], ...] = ()
    choices: tuple[Choice, ...] = ()
    buttons: tuple[tuple[str, Command], ...] = ()
    focus: int | None = None
    dims: bool = True
    width: float = 420
    sits_low: bool = False
