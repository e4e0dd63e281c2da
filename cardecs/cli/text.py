"""`cardecs play --text`."""

from collections.abc import Sequence
from pathlib import Path

from cardecs.cli.console import tell
from cardecs.play.authoring.workshop import Workshop
from cardecs.play.sitting import resumed
from cardecs.play.storage.saves import Save
from cardecs.rules.decision import Bot
from cardecs.rules.table import Table
from cardecs.terminal.console import Console
from cardecs.terminal.conversation import require_turns
from cardecs.terminal.playing import play_in_text


def play_text(
    fresh: Table, source: Path | None, bots: Sequence[Bot], *, resumes: bool, deals_winnable: bool
) -> None:
    require_turns(fresh)
    sitting = resumed(
        fresh,
        Save(fresh.game, source, tell),
        resumes=resumes,
        bots=bots,
        deals_winnable=deals_winnable,
    )
    workshop = None if source is None else Workshop(source, tell, require_turns)
    play_in_text(sitting, Console.standard(), workshop)
