"""Showing a table as the flags ask: in a window, as a picture or as an animation.

Each way imports the stage for itself, so that a window can be opened while that loads.
"""

from __future__ import annotations

import contextlib
import functools
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from cardecs._util.text import printable
from cardecs.cli.console import show, tell
from cardecs.cli.opening import Opening
from cardecs.rules.decision import Bot
from cardecs.rules.game import Game
from cardecs.rules.table import Table

if TYPE_CHECKING:
    from cardecs.match.match import Match
    from cardecs.remote.connection import RemoteConnection
    from cardecs.storage.preferences import Preferences
    from cardecs.storage.profile import ProfileStore

_PICTURE = (1280, 720)
_ANIMATION = (960, 540)

Report = Callable[[str], None]


def keep_numpy_to_one_thread() -> None:
    """Call before it is imported. A table's arrays are small, and each idle thread first spins."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


class Presentation(NamedTuple):
    theme: str | None
    face: str | None
    size: tuple[int, int] | None
    screenshot: Path | None
    record: Path | None
    bots: Sequence[Bot] = ()

    @property
    def is_offscreen(self) -> bool:
        return self.screenshot is not None or self.record is not None

    def write(self, table: Table, *, is_replay: bool = False) -> None:
        """Write the picture or the animation. No save and no setting is read or written."""
        from cardecs.app.art_check import check_art
        from cardecs.app.pictures import write_animation, write_screenshot
        from cardecs.app.runner import StageRunner
        from cardecs.match.match import Match
        from cardecs.render.devices.display import Display

        check_art(table)
        match = Match(table, is_replay=is_replay, bots=self.bots)
        display = Display.offscreen(self.size or (_PICTURE if self.screenshot else _ANIMATION))
        runner = StageRunner(match, self._preferences(None), display)
        if self.record is not None:
            write_animation(runner, self.record)
            show(f"Wrote {self.record}")
        if self.screenshot is not None:
            while match.can_redo(match.people):
                match.redo(match.people)
            write_screenshot(runner, self.screenshot)
            show(f"Wrote {self.screenshot}")

    def play(self, fresh: Table, source: Path | None, *, opening: Opening) -> None:
        def sit(report: Report) -> Match:
            from cardecs.storage.saves import Save

            save = Save(fresh.game, source, report)
            match = opening.sit(fresh, save, self.bots)
            if save.has_put_by:
                tell("Your unfinished game is kept. To go back to it, play with --earlier 1.")
            return match

        if self.is_offscreen:
            self.write(fresh)
        else:
            self._open_window(fresh, sit, source=source)

    def watch(self, table: Table) -> None:
        from cardecs.match.match import Match

        if self.is_offscreen:
            self.write(table, is_replay=True)
        else:
            self._open_window(table, lambda _: Match(table, is_replay=True))

    def join(self, connect: Callable[[], RemoteConnection]) -> None:
        """`connect` is called only once there is a window, so that a failure takes no seat."""
        from cardecs.app.launching import gc_frozen, ready_window

        with gc_frozen():
            preferences = self._preferences(tell)
            window = ready_window("cardecs", self.size)
            from cardecs.app.guest import GuestRunner
            from cardecs.app.window import run_window
            from cardecs.render.devices.display import Display

        with contextlib.closing(connect()) as connection:
            runner = GuestRunner(connection, preferences, Display(window))
            client = runner.stage.client
            while not client.is_open:
                connection.wait(0.1)
                runner.display.poll()
                client.listen()
                while client.news and not client.is_open:
                    tell(getattr(client.news.pop(0), "text", ""))
            runner.step((), 0.0)
            run_window(runner, ())

    def open_gallery(self, seed: int | None, opening: Opening) -> None:
        from cardecs.app.gallery import gallery

        table = gallery(self.size or _PICTURE).start()
        visited: set[str] = set()

        @functools.cache
        def profile_for(report: Report) -> ProfileStore:
            from cardecs.storage.profile import ProfileStore

            return ProfileStore(report)

        def sit(report: Report) -> Match:
            from cardecs.match.match import Match

            return Match(table)

        def enter(game: Game, report: Report) -> Match:
            from cardecs.storage.saves import Save

            # A new deal is asked for once. Coming back to a game resumes it.
            wanted = opening._replace(resumes=True) if game.name in visited else opening
            visited.add(game.name)
            return wanted.sit(game.start(seed=seed), Save(game, None, report, profile_for(report)))

        if self.is_offscreen:
            self.write(table)
        else:
            self._open_window(table, sit, enter)

    def _open_window(
        self,
        table: Table,
        sit: Callable[[Report], Match],
        enter: Callable[[Game, Report], Match] | None = None,
        source: Path | None = None,
    ) -> None:
        """`sit` is called only once there is a window, so that a failure touches no save.

        A game that came from a `source` is reloaded whenever that is saved.
        """
        from cardecs.app.launching import gc_frozen, ready_window
        from cardecs.storage.stored import warning_once

        reports: list[str] = []

        @warning_once
        def report(news: str) -> None:
            tell(news)
            reports.append(news)

        with gc_frozen():
            if self.theme is not None or self.face is not None:
                # A flag is refused before any window shows.
                self._preferences(None)
            title = "cardecs" if enter else f"{printable(table.game.title)} - cardecs"
            window = ready_window(title, self.size)
            from cardecs.app.art_check import check_art
            from cardecs.app.error_boundary import ErrorBoundary
            from cardecs.app.gallery_navigator import GalleryNavigator
            from cardecs.app.runner import StageRunner
            from cardecs.app.window import run_window
            from cardecs.host.reloading import Reloader
            from cardecs.render.devices.display import Display
            from cardecs.stage.state import ROOT, Autoplay

            check_art(table)
            boundary = ErrorBoundary(
                tell, None if source is None else Reloader(source, tell, check_art)
            )
            preferences, display = self._preferences(report), Display(window)
            if display.is_software:
                tell("Drawing in software, which is plainer. Install OpenGL for smooth edges.")
            runner = StageRunner(sit(report), preferences, display, boundary)
        if enter is not None:
            runner.navigator = GalleryNavigator(
                lambda game: enter(game, report), self.size or _PICTURE
            )
        if runner.match.is_replay:
            runner.stage.set(ROOT, Autoplay())
        run_window(runner, reports)

    def _preferences(self, report: Report | None) -> Preferences:
        from cardecs.storage.preferences import Preferences

        preferences = Preferences(report)
        preferences.override(self.theme, self.face)
        return preferences
