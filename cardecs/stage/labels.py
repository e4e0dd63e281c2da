"""Where a Label lies, and the lines that it is set in."""

import math

from cardecs.art.metrics import BODY, DISPLAY, Style, line_width
from cardecs.components.layout import Label
from cardecs.geometry.shapes import Rect
from cardecs.stage.stage import Stage
from cardecs.stage.state import Reserved, Room, Shape
from cardecs.stage.zones import is_stowed

LABEL_SIZE = 0.15
LABEL_LINE = 0.21
_GAP = 0.08
_WIDEST = 4.0
_MOST_LINES = 8


def pile_labels(stage: Stage, without: tuple[type, ...] = ()) -> list[tuple[Label, Rect]]:
    """Each stands clear of the felt that its pile may grow into, or of an endless fan as it is."""
    labels = []
    for pile, label in stage.query(Label):
        if is_stowed(stage, pile):
            continue
        if (reserved := stage.get(pile, Reserved)) is not None and not stage.has(pile, *without):
            rect, shape = reserved.rect, stage.need(pile, Shape)
            if shape.stack.direction != "none" and shape.stack.limit == math.inf:
                stack = shape.stack._replace(limit=stage.need(pile, Room).distance)
                rect = stack.bounds(shape.count, shape.gaps)
            labels.append((label, label_rect(label, rect)))
    return labels


def label_rect(label: Label, slot: Rect) -> Rect:
    lines = label_lines(label)
    longest = max((line_width(line, style) for line, style in lines), default=0.0)
    width, height = min(longest * LABEL_SIZE + _GAP, _WIDEST), max(len(lines), 1) * LABEL_LINE
    dx, dy = {"below": (0, -1), "above": (0, 1), "left": (-1, 0), "right": (1, 0)}[label.side]
    x, y = slot.centre
    x += dx * ((slot.width + width) / 2 + _GAP)
    y += dy * ((slot.height + height) / 2 + _GAP)
    return Rect.at(x, y, width, height)


def label_lines(label: Label) -> list[tuple[str, Style]]:
    lines = label.text.splitlines()[:_MOST_LINES]
    return [(line[:200], BODY if row else DISPLAY) for row, line in enumerate(lines)]
