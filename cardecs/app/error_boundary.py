"""Keeping a window alive while its game's code is wrong, and reloading it when it is saved."""

import os
import traceback
from collections.abc import Callable
from pathlib import Path

from cardecs.authoring.faults import Line, fault_of
from cardecs.errors import CardecsError
from cardecs.host.reloading import Reloaded, Reloader
from cardecs.match.match import Match
from cardecs.protocol.messages import Row
from cardecs.stage.game_error import GameError
from cardecs.stage.inputs import Key, Pressed, Released
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT, Toast


class ErrorBoundary:
    """`tell` gets each error once. Without a `reloader`, cardecs's own errors are still raised."""

    def __init__(self, tell: Callable[[str], None], reloader: Reloader | None = None) -> None:
        self._tell, self._reloader = tell, reloader
        self._told: set[str] = set()

    def catch(self, stage: Stage, error: BaseException) -> None:
        """Show an error that a rule raised, or raise it again if it is not an author's."""
        fault = fault_of(error)
        if fault.line is None and self._reloader is None:
            raise error
        # One that comes every frame is shown once. One that the player causes is shown each time.
        if str(fault) not in self._told or isinstance(stage.input, Key | Pressed | Released):
            show_fault(stage, error, "A rule failed", "The table is as it was.")
        stage.input = None
        self._report(error)

    @property
    def is_authors(self) -> bool:
        return self._reloader is not None

    def has_changed(self) -> bool:
        """Whether the game has been saved since the last call."""
        return self._reloader is not None and self._reloader.sources.was_saved()

    def reload(self, stage: Stage, match: Match) -> Reloaded | None:
        """None if the new rules fail, which is then shown."""
        assert self._reloader is not None
        self._told.clear()
        try:
            reloaded = self._reloader.reload(match)
        except (Exception, SystemExit) as error:
            title = f"{self._reloader.path.name} was not reloaded"
            show_fault(stage, error, title, "The last good game goes on.")
            self._report(error)
            return None
        stage.remove(ROOT, GameError)
        self._tell(reloaded.news)
        return reloaded

    def _report(self, error: BaseException) -> None:
        fault = fault_of(error)
        if str(fault) not in self._told:
            self._told.add(str(fault))
            is_a_puzzle = fault.line is None and not isinstance(error, CardecsError)
            if is_a_puzzle or os.environ.get("CARDECS_DEBUG"):
                self._tell("".join(traceback.format_exception(error)).rstrip())
            else:
                self._tell(str(fault))


def show_fault(stage: Stage, error: BaseException, title: str, outcome: str = "") -> None:
    fault = fault_of(error)
    rows = [Row(title, tone="heading"), Row("", fault.message)]
    if fault.line is not None:
        rows.append(Row(_briefly(fault.line), fault.line.source, "refused"))
    rows += [Row(f"Called from {_briefly(line)}", tone="note") for line in fault.callers]
    rows.append(Row(f"{outcome} Esc or a tap closes this.".strip(), tone="note"))
    # It may say that an earlier reload went well.
    stage.remove(ROOT, Toast)
    stage.set(ROOT, GameError(tuple(rows)))


def _briefly(line: Line) -> str:
    path = Path(line.file)
    return str(line._replace(file="/".join(path.parts[-1 - (path.stem == "__init__") :])))
