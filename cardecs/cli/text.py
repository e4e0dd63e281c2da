"""`cardecs play --text`."""

from collections.abc import Sequence
from pathlib import Path

from cardecs.cli.console import tell
from cardecs.cli.opening import Opening
from cardecs.host.reloading import Reloader
from cardecs.rules.decision import Bot
from cardecs.rules.table import Table
from cardecs.storage.saves import Save
from cardecs.terminal.console import Console
from cardecs.terminal.playing import play_in_text, require_turns


def play_text(fresh: Table, source: Path | None, bots: Sequence[Bot], opening: Opening) -> None:
    require_turns(fresh)
    match = opening.sit(fresh, Save(fresh.game, source, tell), bots)
    reloader = None if source is None else Reloader(source, tell, require_turns)
    play_in_text(match, Console.standard(), reloader)
