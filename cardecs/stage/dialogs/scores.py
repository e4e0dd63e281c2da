"""The summary of a round, and the whole score sheet."""

from cardecs.protocol import scores
from cardecs.protocol.views import Status
from cardecs.stage.announcements import LastScored
from cardecs.stage.dialogs.opening import close, open_dialog
from cardecs.stage.handling.commands import Command
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT, Summary
from cardecs.stage.widgets.forms import turn_to
from cardecs.stage.widgets.grids import LAST_PAGE, dialog_width
from cardecs.stage.widgets.model import Dialog
from cardecs.stage.widgets.placement import sights_of


def reader_of(stage: Stage) -> int | None:
    """With several people at the screen, nobody is "you"."""
    own = stage.opening.own
    return own[0] if len(own) == 1 else None


def show_summary(stage: Stage) -> None:
    status = stage.need(ROOT, Status)
    grids = (scores.summary(status, reader_of(stage)),)
    dialog = Dialog(
        scores.rounds_of(status)[-1].title,
        grids=grids,
        buttons=(("Continue", Command(dismiss_summary)),),
        dims=False,
        width=dialog_width(grids),
        spares=sights_of(stage),
        on_tap=Command(dismiss_summary),
    )
    open_dialog(stage, dialog)


def is_summary_open(stage: Stage) -> bool:
    dialog = stage.get(ROOT, Dialog)
    return dialog is not None and dialog.on_tap == Command(dismiss_summary)


def dismiss_summary(stage: Stage) -> None:
    stage.remove(ROOT, Summary)
    if is_summary_open(stage):
        close(stage)


def catch_up(stage: Stage) -> bool:
    """For a command: leave the summary, and end all motion. False if another has come up."""
    if is_summary_open(stage):
        dismiss_summary(stage)
    return stage.fast_forward()


def final_grids(stage: Stage) -> tuple[scores.Grid, ...]:
    """The round that ended the game, and the standings. Nothing if there are no rivals' scores."""
    status, reader = stage.need(ROOT, Status), reader_of(stage)
    sides, rounds = len(scores.sides_of(status)), len(scores.rounds_of(status))
    if not rounds and (sides == 1 or not any(status.scores)):
        return ()
    standings = scores.final_standings(status, stage.prompt.standings, reader)
    if stage.get(ROOT, LastScored) != LastScored(status.moves):
        return (standings,)
    heading, *rows, totals = scores.summary(status, reader, is_titled=True)
    return ((heading, *rows, totals),) if sides == 1 else ((heading, *rows), standings)


def has_scores(stage: Stage) -> bool:
    return bool(scores.rounds_of(stage.need(ROOT, Status)))


def show_scores(stage: Stage) -> None:
    grids = (scores.history(stage.need(ROOT, Status), reader_of(stage)),)
    leave = Command(close)
    dialog = Dialog(
        "Scores",
        grids=grids,
        buttons=(("Close", leave),),
        shortcuts=(("s", leave),),
        width=dialog_width(grids),
    )
    open_dialog(stage, dialog)
    turn_to(stage, LAST_PAGE)
