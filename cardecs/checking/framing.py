"""It draws inside the window. This lays the stage out as for a frame, and needs no display."""

from collections.abc import Iterable, Iterator, Sequence

from cardecs._util.text import quote
from cardecs.app.art_check import check_art
from cardecs.checking.crowding import first_overlap, smallest_face
from cardecs.checking.faults import FaultError
from cardecs.checking.runs import Moment, Run
from cardecs.components.layout import Label
from cardecs.components.looks import Size
from cardecs.components.seating import Zone
from cardecs.components.structure import Contents
from cardecs.geometry.camera import Camera
from cardecs.geometry.shapes import CARD_WIDTH, Place, Rect
from cardecs.match.match import Match
from cardecs.rules.table import Table
from cardecs.stage.handling.picking import point_on
from cardecs.stage.hud.listing import widgets_of
from cardecs.stage.labels import label_rect, pile_labels
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT, Pose
from cardecs.stage.widgets.model import Box, Widget
from cardecs.stage.widgets.plates import GLOW
from cardecs.storage.preferences import Preferences
from cardecs.systems.schedule.headless import HEADLESS_SYSTEMS

SIZES = ((1280, 720), (480, 800))
ZONED_SIZES = ((1280, 720), (390, 844), (844, 390))
"""A table that lays itself out should suit a phone, held either way."""
_SMALLEST_CARD = 14
"""Pixels across a card of the usual size. Below this not even its colour can be read."""
_SLACK = 1.5

Outline = list[tuple[float, float]]


def crowded(runs: Sequence[Run], most: int) -> dict[Run, set[int]]:
    """The first deal, the longest words, the most piles, and each group's tallest pile."""
    best: dict[str, tuple[int, Run, int]] = {}
    for run in runs:
        for at, (sizes, state) in enumerate(zip(run.crowding, run.states, strict=True)):
            # Every pile is laid out in each position, so the emptiest deck adds nothing.
            measures = {"": len(sizes), " words": _length_of_words(state.values())}
            for name, size in sizes.items():
                group = name.rstrip("0123456789")
                measures[group] = max(measures.get(group, 0), size)
            for measure, amount in measures.items():
                if measure not in best or amount > best[measure][0]:
                    best[measure] = amount, run, at
    chosen: dict[Run, set[int]] = {}
    for run, at in list(dict.fromkeys((run, at) for _, run, at in best.values()))[:most]:
        chosen.setdefault(run, set()).add(at)
    return chosen


def _length_of_words(places: Iterable[frozenset[str]]) -> int:
    return sum(len(t) for held in places for t in held if t.startswith(("Label(", "Badge(")))


def examine_framing(moment: Moment) -> None:
    check_art(moment.table)
    has_zones = bool(moment.table.query(Zone))
    for width, height in ZONED_SIZES if has_zones else SIZES:
        stage, window = _laid_out(moment.table, (width, height)), f"{width}x{height}"
        overruns = (
            (max(-x, -y, x - width, y - height), what)
            for what, outline in _outlines(stage)
            for x, y in outline
        )
        past, what = max(overruns, default=(0.0, ""))
        if past > _SLACK:
            raise FaultError(
                f"In a window of {window}, {what} is {past:.0f} pixels past the edge. "
                "Move it inwards, or make it smaller.",
                flags=f"--size {window}",
            )
        if has_zones:
            _examine_zones(stage, window)
        camera = stage.need(ROOT, Camera)
        across = camera.pixels_a_unit(camera.place_at(width / 2, height / 2)[1]) * CARD_WIDTH
        if across < _SMALLEST_CARD:
            raise FaultError(
                f"To fit every pile in a window of {window}, cards shrink to {across:.0f} pixels "
                "across. Bring the piles closer (a card is about 1 wide), give a long Fan a "
                "limit, or add Portrait positions.",
                flags=f"--size {window}",
            )


def _examine_zones(stage: Stage, window: str) -> None:
    across, name = smallest_face(stage) or (_SMALLEST_CARD, "")
    if (pair := first_overlap(stage)) is not None:
        fault = f"In a window of {window}, {pair[0]} and {pair[1]} overlap."
    elif across < _SMALLEST_CARD:
        fault = f"In a window of {window}, the cards of {name!r} are {across:.0f} pixels across."
    else:
        return
    raise FaultError(
        f"{fault} The table has more than it can hold: put some piles in Zone('away'), "
        "square a fan, or shorten a label.",
        flags=f"--size {window}",
    )


def _laid_out(table: Table, size: tuple[int, int]) -> Stage:
    # With a person in every seat, the computer makes no move.
    match = Match(table, people=range(table.seats))
    stage = Stage(match.join([0]), Preferences(), HEADLESS_SYSTEMS, size)
    try:
        # Twice, since a deal's last cards are framed only once they have landed.
        stage.fast_forward()
        stage.fast_forward()
    finally:
        match.close()
    return stage


def _outlines(stage: Stage) -> Iterator[tuple[str, Outline]]:
    camera = stage.need(ROOT, Camera)

    def on_felt(rect: Rect) -> Outline:
        return [camera.pixel_of(x, y) for x, y in rect.corners]

    for name, pile in stage.piles.items():
        for card in stage.need(pile, Contents).cards:
            pose, size = stage.need(card, Pose), stage.nearest(card, Size, Size())
            corners = Rect.at(0, 0, size.width, size.height).corners
            yield f"a card of {name!r}", [camera.pixel_of(*point_on(pose, *at)) for at in corners]
            if (label := stage.get(card, Label)) is not None:
                beside = Place(pose.x, pose.y, pose.angle).bounds(size.width, size.height)
                yield f"the label {quote(label.text)}", on_felt(label_rect(label, beside))
    for label, rect in pile_labels(stage):
        yield f"the label {quote(label.text)}", on_felt(rect)
    widgets = widgets_of(stage)
    for widget in widgets.shown:
        if widget.text:
            left, top, across, down = (side * widgets.scale for side in _solid_part(widget))
            kind = "button" if widget.command else "badge" if widget.kind == "badge" else "text"
            yield f"the {kind} {quote(widget.text)}", [(left, top), (left + across, top + down)]


def _solid_part(widget: Widget) -> Box:
    (left, top, width, height), glow = widget.box, GLOW * widget.amount * bool(widget.plate)
    return left + glow, top + glow, width - 2 * glow, height - 2 * glow
