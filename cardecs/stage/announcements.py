"""What a table tells its players between the moves: a pause, a saying, and a round's summary."""

import math

from msgspec import Struct

from cardecs.protocol.update import Saying, Update
from cardecs.protocol.views import Status
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT, Autoplay, Busy, Summary
from cardecs.stage.widgets.model import Widgets

_TO_NOTICE = 0.55
_A_LETTER = 0.02
_LINGERING = 1.7
"""Seconds that a saying stays, once there has been time to read it."""
_SUMMARY_UNATTENDED = 3.0
_SUMMARY_IN_COMPANY = 12.0


class Hold(Struct, frozen=True):
    """On an entity of its own, which is `Busy` until this time by the wall clock."""

    until: float


class Bubble(Struct, frozen=True):
    saying: Saying
    read_by: float
    until: float


class Bubbles(Struct, frozen=True):
    """The sayings on show: at most one for each seat, and one for the table."""

    shown: tuple[Bubble, ...] = ()


class LastScored(Struct, frozen=True):
    """The count of moves at which this stage last saw a round scored."""

    moves: int


def begin_telling(stage: Stage, update: Update) -> None:
    """Begin what an update has to tell, as it is applied."""
    speed = stage.preferences.speed
    if update.undoing:
        stage.remove(ROOT, Bubbles, LastScored)
    if update.pause and not stage.is_hurrying:
        stage.create(Busy(), Hold(stage.wall_clock + update.pause / speed))
    if (saying := update.said) is not None:
        others = (b for b in stage.get(ROOT, Bubbles, Bubbles()).shown if _is_elsewhere(b, saying))
        read_by = stage.wall_clock + (_TO_NOTICE + _A_LETTER * len(saying.text)) / speed
        stage.set(ROOT, Bubbles((*others, Bubble(saying, read_by, read_by + _LINGERING))))
    if update.scored:
        stage.remove(ROOT, Bubbles)
        stage.set(ROOT, LastScored(update.status.moves))
        if stage.has(ROOT, Widgets) and not (stage.skips_summaries or _ends_the_game(stage)):
            stage.set(ROOT, Summary(stage.wall_clock + _patience(stage)))


def is_telling(stage: Stage) -> bool:
    """Whether a pause, a summary or a deal is on or to come, so that nothing is asked yet."""
    return stage.any(Hold, Summary) or any(
        update.pause or update.scored or update.motion == "deal" for update in stage.backlog
    )


def would_talk_over(stage: Stage, update: Update) -> bool:
    """Whether it would replace or cover a saying that there has not been time to read."""
    if update.said is None and not update.scored and update.motion not in ("shuffle", "deal"):
        return False
    unread = (b for b in stage.get(ROOT, Bubbles, Bubbles()).shown if stage.wall_clock < b.read_by)
    return any(update.said is None or not _is_elsewhere(bubble, update.said) for bubble in unread)


def _is_elsewhere(bubble: Bubble, saying: Saying) -> bool:
    return bubble.saying.seat != saying.seat


def _ends_the_game(stage: Stage) -> bool:
    """The game's ending shows the last summary."""
    for later in stage.backlog:
        if later.scored or later.motion in ("deal", "shuffle") or later.undoing:
            return False
        if later.status.over:
            return True
    return stage.need(ROOT, Status).over


def _patience(stage: Stage) -> float:
    """A summary waits for ever only for a player who keeps nobody else waiting."""
    opening = stage.opening
    if stage.has(ROOT, Autoplay) or not (opening.own or stage.is_replay):
        return _SUMMARY_UNATTENDED
    has_company = not stage.is_replay and not {*opening.people} <= {*opening.own}
    return _SUMMARY_IN_COMPANY if has_company else math.inf
