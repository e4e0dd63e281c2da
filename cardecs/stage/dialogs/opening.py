"""Opening and closing a dialog."""

from cardecs.stage.handling.commands import Command
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT, Hinted, Toast
from cardecs.stage.widgets.model import Bookmarks, Cursor, Dialog, Draft, Picking


def close(stage: Stage, then: Command | None = None) -> None:
    stage.remove(ROOT, Dialog, Picking, Cursor, Draft)
    if then is not None:
        then.run(stage)


def open_dialog(stage: Stage, dialog: Dialog) -> None:
    """A dialog that is only being refreshed keeps its cursor and its page."""
    showing = stage.get(ROOT, Dialog)
    if showing is None or (showing.title, showing.pages) != (dialog.title, dialog.pages):
        close(stage)
        if stage.input is not None:
            # The player has turned to something else, and old news would be pushed over the cards.
            stage.remove(ROOT, Toast, Hinted)
        stage.set(ROOT, Bookmarks(stage.get(ROOT, Bookmarks, Bookmarks()).dock))
    stage.set(ROOT, dialog)


def pause(stage: Stage) -> None:
    """Any dialog stops a race. This one does nothing else."""
    buttons = (("Go on", Command(close)),)
    open_dialog(
        stage, Dialog("Paused", buttons=buttons, shortcuts=(("p", Command(close)),), width=240)
    )
