"""The flat layer over the table: widgets as data, how they are laid out, and how they are drawn."""

from cardecs.stage.widgets.model import Dialog, Widget, Widgets

__all__ = ["Dialog", "Widget", "Widgets"]
