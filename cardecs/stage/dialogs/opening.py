"""Opening and closing a dialog."""

from cardecs.protocol.rooms import Roster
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
    """A race stops while everyone in it has a dialog open. This one does nothing else."""
    buttons, keys = (("Go on", Command(close)),), (("p", Command(close)),)
    if has_people_to_race(stage):
        text = "The race goes on until everyone has paused."
        open_dialog(stage, Dialog("Pause", text, buttons=buttons, shortcuts=keys, width=380))
    else:
        open_dialog(stage, Dialog("Paused", buttons=buttons, shortcuts=keys, width=240))


def has_people_to_race(stage: Stage) -> bool:
    """Whether anyone else is connected in a seat of a hosted table."""
    room = stage.company.room if stage.company else Roster()
    return any(chair.is_connected for seat, chair in enumerate(room.chairs) if seat != room.seat)
