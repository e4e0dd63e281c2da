"""Showing a table as the flags ask: in a window, as a picture or as an animation."""

import contextlib
import functools
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from cardecs.app.gallery import Usher, gallery
from cardecs.app.mending import Mender
from cardecs.app.pictures import write_animation, write_screenshot
from cardecs.app.showing import Showing, check_art
from cardecs.app.window import run_window
from cardecs.cli.console import show, tell
from cardecs.play.authoring.workshop import Workshop
from cardecs.play.sitting import Sitting, resumed
from cardecs.play.storage.preferences import Preferences
from cardecs.play.storage.saves import Save
from cardecs.play.storage.shelf import Shelf
from cardecs.play.storage.stored import warning_once
from cardecs.rules.decision import Bot
from cardecs.rules.game import Game
from cardecs.rules.table import Table
from cardecs.stage.devices.display import Display
from cardecs.stage.state import ROOT, Autoplay
from cardecs.text import printable

_PICTURE = (1280, 720)
_ANIMATION = (960, 540)

Report = Callable[[str], None]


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

    def write(self, table: Table, *, is_watching: bool = False) -> None:
        """Write the picture or the animation. No save and no setting is read or written."""
        check_art(table)
        sitting = Sitting(table, is_watching=is_watching, bots=self.bots)
        display = Display.offscreen(self.size or (_PICTURE if self.screenshot else _ANIMATION))
        showing = Showing(sitting, self._preferences(None), display)
        if self.record is not None:
            write_animation(showing, self.record)
            show(f"Wrote {self.record}")
        if self.screenshot is not None:
            while sitting.can_redo:
                sitting.redo()
            write_screenshot(showing, self.screenshot)
            show(f"Wrote {self.screenshot}")

    def open_gallery(self, seed: int | None, *, resumes: bool) -> None:
        table = gallery(self.size or _PICTURE).start()
        visited: set[str] = set()
        shelf_for = functools.cache(Shelf)

        def enter(game: Game, report: Report) -> Sitting:
            # A new deal is asked for once. Coming back to a game resumes it.
            is_back = game.name in visited
            visited.add(game.name)
            save = Save(game, None, report, shelf_for(report))
            return resumed(game.start(seed=seed), save, resumes=resumes or is_back)

        if self.is_offscreen:
            self.write(table)
        else:
            self.open_window(table, lambda _: Sitting(table), enter)

    def open_window(
        self,
        table: Table,
        sit: Callable[[Report], Sitting],
        enter: Callable[[Game, Report], Sitting] | None = None,
        source: Path | None = None,
    ) -> None:
        """`sit` is called only once there is a window, so that a failure touches no save.

        A game that came from a `source` is reloaded whenever that is saved.
        """
        mender = Mender(tell, None if source is None else Workshop(source, tell, check_art))
        reports: list[str] = []

        @warning_once
        def report(news: str) -> None:
            tell(news)
            reports.append(news)

        check_art(table)
        preferences = self._preferences(report)
        title = table.game.title
        display = Display.window("cardecs" if enter else f"{printable(title)} - cardecs", self.size)
        if display.is_software:
            tell("Drawing in software, which is plainer. Install OpenGL for smooth edges.")
        showing = Showing(sit(report), preferences, display, mender)
        if enter is not None:
            showing.usher = Usher(lambda game: enter(game, report), self.size or _PICTURE)
        if showing.stage.sitting.is_watching:
            showing.stage.set(ROOT, Autoplay())
        with contextlib.closing(mender):
            run_window(showing, reports)

    def _preferences(self, report: Report | None) -> Preferences:
        preferences = Preferences(report)
        preferences.override(self.theme, self.face)
        return preferences
