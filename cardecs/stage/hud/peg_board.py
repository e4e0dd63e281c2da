"""A `PegBoard`: the room that it takes, and its pegs."""

import math
from collections.abc import Iterator

from msgspec import Struct

from cardecs.components.readouts import PegBoard
from cardecs.geometry.motion import mix, sine_in_out
from cardecs.geometry.peg_track import Track
from cardecs.protocol.scores import figure, side_name, sides_of
from cardecs.protocol.update import Update
from cardecs.protocol.views import Status
from cardecs.stage.dialogs.scores import reader_of
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT, Pegging
from cardecs.stage.widgets.model import Box, Widget

LEGEND = 24
"""The height of a side's name and score, beside the track."""

_COLORS = ("#3e8fe8", "#e5484d", "#3fb56b", "#f0b429", "#a56be0", "#ef7fb4", "#35c2c2", "#8a8f98")
_WIDEST_PITCH = 13
_PEG = 1.3
_SHADOW = 3


class Pegs(Struct, frozen=True):
    """For each side, the holes of its front peg and its back peg."""

    holes: tuple[tuple[int, int], ...]


def track_of(stage: Stage) -> Track | None:
    if (board := stage.get(ROOT, PegBoard)) is None:
        return None
    return Track(int(board.holes), len(sides_of(stage.need(ROOT, Status))))


def board_size(track: Track, length: float, *, is_upright: bool) -> tuple[float, float]:
    """Its width and height, with its legend, where it may be this long."""
    along, across = track.size
    legend = LEGEND * (track.lanes if is_upright else 1)
    pitch = min((length - legend * is_upright) / along, _WIDEST_PITCH)
    if is_upright:
        return round(across * pitch), round(along * pitch) + legend
    return round(along * pitch), round(across * pitch) + legend


def would_move_pegs(stage: Stage, update: Update) -> bool:
    pegs = stage.get(ROOT, Pegs) if update.back_pegs and not update.undoing else None
    return pegs is not None and update.motion == "none" and pegs != _pegs_after(update)


def move_pegs_for(stage: Stage, update: Update) -> None:
    before, pegs = stage.get(ROOT, Pegs), _pegs_after(update)
    if before is not None and before != pegs:
        stage.set(ROOT, Pegging(before.holes, stage.now))
    stage.set(ROOT, pegs)


def _pegs_after(update: Update) -> Pegs:
    """Until a side has scored, its back peg waits in the hole behind the start."""
    holes = []
    for seat, *_ in sides_of(update.status):
        front, back = max(update.status.scores[seat], 0), max(update.back_pegs[seat], 0)
        holes.append((front, back if back != front else front - 1))
    return Pegs(tuple(holes))


def board_widgets(stage: Stage, box: Box | None) -> Iterator[Widget]:
    track, pegs = track_of(stage), stage.get(ROOT, Pegs)
    if box is None or track is None or pegs is None:
        return
    status, (left, top, width, height) = stage.need(ROOT, Status), box
    is_upright = height > width
    height -= LEGEND * (track.lanes if is_upright else 1)
    colors = tuple(_COLORS[lane % len(_COLORS)] for lane in range(track.lanes))
    yield Widget("board", (left, top, width, height), amount=track.holes, colors=colors)
    pitch, moving = max(width, height) / track.size[0], stage.get(ROOT, Pegging)
    for lane, side in enumerate(sides_of(status)):
        each = width if is_upright else min(width / track.lanes, 170)
        x = left if is_upright else left + (width - each * track.lanes) / 2 + lane * each
        line = x, top + height + lane * LEGEND * is_upright, each, LEGEND
        name, score = side_name(status, side, reader_of(stage)), figure(status.scores[side[0]])
        yield Widget("legend", line, name, score, colors=(colors[lane],))
        holes = pegs.holes[lane]
        before = holes if moving is None else moving.before[lane]
        # The peg that is in neither of its new holes is the one that moves.
        left_behind = [hole for hole in before if hole not in holes]
        for hole in holes:
            start = hole if hole in before or not left_behind else left_behind.pop()
            through = sine_in_out(moving.through) if moving and start != hole else 1.0
            ends = zip(track.hole(start, lane), track.hole(hole, lane), strict=True)
            along, across = (mix(a, b, through) * pitch for a, b in ends)
            x, y = (across, height - along) if is_upright else (along, across)
            size = round(pitch * _PEG * (1 + 0.6 * math.sin(math.pi * through))) + 2 * _SHADOW
            place = round(left + x - size / 2), round(top + y - size / 2), size, size
            yield Widget("peg", place, amount=hole == holes[0], colors=(colors[lane],))
