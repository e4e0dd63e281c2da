"""Running a scene's scripts, each as far as its next await."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from cardecs._util.text import quote
from cardecs.errors import SetupError
from cardecs.match.scene import Handler, Handlers, Pause, Scene, Show
from cardecs.rules.engine import engine_of
from cardecs.rules.table import Table

if TYPE_CHECKING:
    from cardecs.art.themes import Theme

_MOST_SKIPPED_PAUSES = 1000
"""A script may loop for ever, so a hurry cannot always run it to its end."""


class Script:
    """One run of a scene's function."""

    def __init__(self, show: Show, handler: Handler, *arguments: object) -> None:
        self.pause: Pause | None = Pause(0.0)
        """None once it has ended."""
        self.paused_at = show.now
        self._show = show
        self._steps = self._run(handler, arguments)

    def is_due(self, *, is_still: bool) -> bool:
        if self.pause is None or self.pause.seconds is None:
            return is_still
        return self._show.now >= self.paused_at + self.pause.seconds

    def resume(self) -> None:
        """Run as far as the next await. If that raises, the table is as it was."""
        self.pause, self.paused_at = None, self._show.now
        engine_of(self._show.table).improvise(
            lambda: setattr(self, "pause", next(self._steps, None))
        )

    def _run(self, handler: Handler, arguments: tuple[object, ...]) -> Iterator[Pause]:
        result = handler(self._show, *arguments)
        if inspect.iscoroutine(result):
            for awaited in result.__await__():
                if not isinstance(awaited, Pause):
                    raise SetupError(
                        f"A script awaited {quote(awaited)}, which the stage does not run. "
                        "Await the show's own methods, such as show.wait(0.5)."
                    )
                yield awaited


class Scripts:
    """Those of a table. A game that is no scene has none."""

    def __init__(self, table: Table, say: Callable[[str], None]) -> None:
        game = table.game
        self.handlers = game._handlers if isinstance(game, Scene) else Handlers([], [], [], [])
        self._has_begun = False
        self._said: list[str] = []
        self._say, self._show = say, Show(table, self._said.append)
        opening = [*self.handlers.on_change, *self.handlers.on_open]
        self.running = [Script(self._show, handler) for handler in opening]

    def start(self, handlers: Iterable[Handler], *arguments: object) -> None:
        scripts = [Script(self._show, handler, *arguments) for handler in handlers]
        self.running += scripts
        self._resume(scripts)

    def advance(self, seconds: float, *, is_still: bool) -> None:
        self._show.now += seconds
        self._resume([script for script in self.running if script.is_due(is_still=is_still)])

    def hurry(self) -> None:
        for script in list(self.running):
            for _ in range(_MOST_SKIPPED_PAUSES):
                self._resume([script] * (script.pause is not None))

    def set_options(self, values: Mapping[str, object]) -> None:
        before = self._show.options
        self._show.set_options(**values)
        if self._show.options != before:
            self.start(self.handlers.on_change)

    def set_theme(self, theme: Theme) -> None:
        before, self._show.theme = self._show.theme, theme
        # Those that open the scene are yet to run.
        if theme != before and self._has_begun:
            self.start(self.handlers.on_change)

    def _resume(self, scripts: list[Script]) -> None:
        self._has_begun = True
        for script in scripts:
            try:
                script.resume()
            finally:
                if script.pause is None:
                    self.running.remove(script)
        # Only now, as nobody may be told anything while the table is half changed.
        while self._said:
            self._say(self._said.pop(0))
