"""Ending pauses and sayings when their time is up, and showing a round's summary."""

from cardecs.stage.announcements import Bubbles, Hold
from cardecs.stage.dialogs.scores import dismiss_summary, is_summary_open, show_summary
from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import ROOT, Summary
from cardecs.stage.widgets.model import Dialog


@frame_system(Phase.SYNC)
def end_holds(stage: Stage) -> None:
    """Runs before the updates, which wait for these."""
    if stage.any(Hold):
        stage.is_stirring = True
        for entity, hold in stage.query(Hold):
            if stage.is_hurrying or stage.wall_clock >= hold.until:
                stage.delete(entity)
    if (summary := stage.get(ROOT, Summary)) is not None:
        is_closed = summary.is_shown and not is_summary_open(stage)
        if is_closed or stage.skips_summaries or stage.wall_clock >= summary.until:
            dismiss_summary(stage)


@frame_system(Phase.SYNC, during=(Bubbles,))
def expire_bubbles(stage: Stage) -> None:
    shown = stage.get(ROOT, Bubbles, Bubbles()).shown
    if kept := tuple(bubble for bubble in shown if stage.wall_clock < bubble.until):
        stage.set(ROOT, Bubbles(kept))
    else:
        stage.remove(ROOT, Bubbles)


@frame_system(Phase.MOTION, during=(Summary,))
def open_summary(stage: Stage) -> None:
    """Runs once the cards are laid out, since it keeps clear of them."""
    summary = stage.get(ROOT, Summary)
    if summary is not None and not summary.is_shown and not stage.has(ROOT, Dialog):
        stage.set(ROOT, Summary(summary.until, is_shown=True))
        show_summary(stage)
