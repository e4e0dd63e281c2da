"""Piles side by side, in as many rows as they need, with cards as large as will fit."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardecs.geometry.motion import clamp
from cardecs.geometry.shapes import Rect

GAP = 10.0
SMALLEST_CARD = 30.0

_BETWEEN_GROUPS = 26.0
_READABLE_CARD = 50.0
_SHRINKING = 0.94
_SQUEEZES = (1.0, 0.87, 0.74)
"""A fan closes up this far before its cards shrink."""


class Item(NamedTuple):
    """What a pile needs room for. Cards scale, and the rest does not."""

    pile: int
    shape: float = 0.0
    """A card's height over its width, or 0 where there are no cards."""
    run: tuple[float, float] = (0.0, 0.0)
    """How far its fan goes across and down, in cards' widths."""
    size: tuple[float, float] = (0.0, 0.0)
    """Of what is not cards, such as chips."""
    margins: tuple[float, float, float, float] = (0.0, 0.0, 0.0, 0.0)
    """For words to its left, below it, to its right and above it."""
    words: float = 0.0
    """The width of those above and below."""
    is_apart: bool = False
    """Whether it is of another group than the item before, and so stands off or begins a row."""
    is_joined: bool = False
    """Whether it must be in the same row as the item before."""

    def inner(self, card: float, squeeze: float = 1.0) -> tuple[float, float]:
        if not self.shape:
            return self.size
        # The usual squeezes are for width, which a downward fan would not give.
        down = self.run[1] * (squeeze if squeeze < _SQUEEZES[-1] else 1.0)
        return card * (1 + self.run[0] * squeeze), card * (self.shape + down)

    def width(self, card: float, squeeze: float = 1.0) -> float:
        return max(self.inner(card, squeeze)[0] + self.margins[0] + self.margins[2], self.words)


class Plot(NamedTuple):
    """The room that a pile is given, and the width of its cards."""

    box: Rect
    card: float


class Block(NamedTuple):
    """Items in rows, at one size."""

    rows: tuple[tuple[Item, ...], ...] = ()
    card: float = 0.0
    squeeze: float = 1.0

    @property
    def width(self) -> float:
        return max((_span(row, self.card, self.squeeze) for row in self.rows), default=0.0)

    @property
    def height(self) -> float:
        return sum(sum(self._depths(row)) + GAP for row in self.rows) - GAP * bool(self.rows)

    def fits(self, width: float, height: float) -> bool:
        return self.width <= width + 0.01 and self.height <= height + 0.01

    def centred(self, box: Rect) -> tuple[float, float]:
        """The point for `plots` that centres the cards, so that words which come move none."""
        x, y = box.centre
        if self.rows:
            across, down = max(box.width - self.width, 0) / 2, max(box.height - self.height, 0) / 2
            lean = (self.rows[0][-1].margins[2] - self.rows[0][0].margins[0]) / 2
            rise = (self._depths(self.rows[0])[0] - self._depths(self.rows[-1])[2]) / 2
            x += clamp(lean, -across, across) * (len(self.rows) == 1)
            y += clamp(rise, -down, down)
        return x, y

    def plots(self, x: float, y: float) -> Iterator[tuple[int, Plot]]:
        """With its middle at this point. The cards of a row are level, whatever their words."""
        top = y + self.height / 2
        for row in self.rows:
            above, depth, below = self._depths(row)
            left = x - _span(row, self.card, self.squeeze) / 2
            for column, item in enumerate(row):
                left += _BETWEEN_GROUPS * (item.is_apart and column > 0)
                width, (before, _, after, _) = item.width(self.card, self.squeeze), item.margins
                across, down = item.inner(self.card, self.squeeze)
                middle = top - above - (down if item.shape else depth) / 2
                box = Rect.at(left + (width + before - after) / 2, middle, across, down)
                yield item.pile, Plot(box, self.card)
                left += width + GAP
            top -= above + depth + below + GAP

    def _depths(self, row: Sequence[Item]) -> tuple[float, float, float]:
        depths = [item.inner(self.card, self.squeeze)[1] for item in row]
        inner = max(depths)
        # Cards hang from the top of a row, so words under a short pile may need no more room.
        below = (
            item.margins[1] - (inner - depth) * bool(item.shape)
            for item, depth in zip(row, depths, strict=True)
        )
        return max(item.margins[3] for item in row), inner, max(below)


def sizes_from(largest: float) -> Iterator[float]:
    """Widths for a card, in steps, so that a small change of room seldom has it drawn anew."""
    while largest > SMALLEST_CARD:
        yield largest
        largest *= _SHRINKING
    yield SMALLEST_CARD


def wrapped(items: Sequence[Item], width: float, card: float) -> Block:
    """In as few rows as a squeeze allows, and then as evenly and as loosely as that many hold."""
    fewest = len(_rows(items, width, card, _SQUEEZES[-1], len(items)))
    first_group = [at for at, item in enumerate(items) if item.is_apart][:1]
    for squeeze in _SQUEEZES:
        for most in (*first_group, math.ceil(len(items) / max(fewest, 1)), len(items)):
            block = Block(_rows(items, width, card, squeeze, most), card, squeeze)
            if len(block.rows) == fewest and block.width <= width:
                return block
    return block


def packed(items: Sequence[Item], width: float, height: float, largest: float) -> Block:
    """With the largest cards that fit. If none do, fans close up as far as they must."""
    for card in sizes_from(largest):
        if (block := wrapped(items, width, card)).fits(width, height):
            # A second row must buy much larger cards.
            smaller = itertools.islice(sizes_from(card), 1, 4 * (len(block.rows) == 2))
            blocks = (wrapped(items, width, each) for each in smaller if each >= _READABLE_CARD)
            return next((each for each in blocks if len(each.rows) == 1), block)
    for squeeze in (0.6, 0.45, 0.3, 0.2, 0.1, 0.0):
        block = Block(_rows(items, width, card, squeeze, len(items)), card, squeeze)
        if block.fits(width, height):
            break
    return block


def _rows(
    items: Sequence[Item], width: float, card: float, squeeze: float, most: int
) -> tuple[tuple[Item, ...], ...]:
    rows: list[list[Item]] = []
    left = 0.0
    for run in _runs(items):
        needed = _span(run, card, squeeze)
        left -= _BETWEEN_GROUPS * run[0].is_apart
        if not rows or len(rows[-1]) >= most or needed > left:
            rows.append([])
            left = width
        rows[-1] += run
        left -= needed + GAP
    return tuple(map(tuple, rows))


def _runs(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    starts = [at for at, item in enumerate(items) if not (at and item.is_joined)]
    return (items[start:end] for start, end in itertools.pairwise([*starts, len(items)]))


def _span(row: Sequence[Item], card: float, squeeze: float) -> float:
    between = sum(GAP + _BETWEEN_GROUPS * item.is_apart for item in row[1:])
    return sum(item.width(card, squeeze) for item in row) + between
