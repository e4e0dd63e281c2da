"""The dialog that shows while the match looks for a winnable deal, and can call that off."""

from cardecs.protocol.requests import Do
from cardecs.stage.dialogs.opening import close, open_dialog
from cardecs.stage.handling.commands import Command
from cardecs.stage.selection import Seeking
from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import ROOT
from cardecs.stage.widgets.model import Dialog

_BUTTONS = (("Cancel", Command(close)),)


@frame_system(Phase.SYNC)
def await_a_winnable_deal(stage: Stage) -> None:
    news, seeking = stage.client.activity.seeking, stage.get(ROOT, Seeking)
    if news is None and seeking is None:
        return
    dialog = stage.get(ROOT, Dialog)
    is_asking = dialog is not None and dialog.buttons is _BUTTONS
    if news is None or (seeking == Seeking(is_announced=True) and not is_asking):
        stage.remove(ROOT, Seeking)
        if is_asking:
            close(stage)
        elif news is not None:
            stage.ask(Do("cancel"))
    elif seeking is None:
        # A short search is over by the next frame, and would only flash its dialog.
        stage.set(ROOT, Seeking())
    elif not stage.is_hurrying:
        stage.set(ROOT, Seeking(is_announced=True))
        open_dialog(stage, Dialog("Dealing", news, buttons=_BUTTONS, width=340))
