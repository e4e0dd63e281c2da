"""Whether the piles that have zones, their words and the plates keep clear of one another."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from cardecs._util.text import quote
from cardecs.components.layout import Face, Label
from cardecs.components.looks import Size
from cardecs.components.roles import Owner
from cardecs.components.structure import Contents
from cardecs.geometry.camera import Camera
from cardecs.geometry.shapes import Place, Rect
from cardecs.stage.chips import Columns
from cardecs.stage.labels import label_rect
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT, Reserved, Rest, Spread
from cardecs.stage.zones import Allotted, Seating

_TOUCHING = 0.03
"""In table units. Two things may share this much, as the corners of turned cards do."""


class _Part(NamedTuple):
    """Parts with one `holder` may overlap: a pile's cards, or a plate and the hand behind it."""

    what: str
    holder: object
    felt: Rect


def first_overlap(stage: Stage) -> tuple[str, str] | None:
    parts = [part._replace(felt=part.felt.grown(-_TOUCHING)) for part in _parts(stage)]
    for one, other in itertools.combinations(parts, 2):
        if one.holder != other.holder and one.felt.overlap(other.felt):
            return one.what, other.what
    return None


def smallest_face(stage: Stage) -> tuple[float, str] | None:
    """The width in pixels of the smallest card that is there to be read, and its pile."""
    pixels = stage.need(ROOT, Camera).pixels_a_unit(stage.need(ROOT, Seating).felt.top)
    sizes = [
        (allotted.plot.card * pixels, name)
        for name, pile in stage.piles.items()
        if (allotted := stage.get(pile, Allotted)) is not None
        and allotted.spread != "stowed"
        and any(stage.need(card, Face).up for card in stage.need(pile, Contents).cards)
    ]
    return min(sizes, default=None)


def _parts(stage: Stage) -> Iterator[_Part]:
    for seat, plate in enumerate(stage.need(ROOT, Seating).plates):
        yield _Part(f"the plate of seat {seat}", Owner(seat), plate)
    for name, pile in stage.piles.items():
        allotted = stage.get(pile, Allotted)
        spread = None if allotted is None else allotted.spread
        holders = {None: None, "trick": "trick", "fanned": stage.get(pile, Owner)}
        holder = holders.get(spread, pile)
        for card in () if spread == "stowed" else stage.need(pile, Contents).cards:
            rest, size = stage.need(card, Rest), stage.nearest(card, Size, Size())
            felt = Place(rest.x, rest.y, rest.angle).bounds(size.width, size.height)
            yield _Part(f"a card of {name!r}", holder, felt)
        if stage.get(pile, Columns, Columns()).columns:
            yield _Part(f"the chips of {name!r}", holder, stage.need(pile, Spread).bounds)
        if allotted is not None and (label := stage.get(pile, Label)) is not None:
            felt = label_rect(label, stage.need(pile, Reserved).rect)
            yield _Part(f"the label {quote(label.text)}", holder, felt)
