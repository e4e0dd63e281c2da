"""Runs a stage on a display, a frame at a time."""

import contextlib
import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable

from cardecs.app.error_boundary import ErrorBoundary
from cardecs.app.gallery_navigator import GalleryNavigator
from cardecs.errors import CardecsError, InputError
from cardecs.frames import FrameSystems
from cardecs.host.opening import moved_to
from cardecs.match.match import Match
from cardecs.protocol.views import Status
from cardecs.render.devices.display import Display
from cardecs.rules.declaration import extension_of
from cardecs.rules.game import Game
from cardecs.stage.dialogs.scores import dismiss_summary
from cardecs.stage.handling.commands import say
from cardecs.stage.inputs import Input
from cardecs.stage.inspecting import Authoring
from cardecs.stage.sound_cues import take_sounds
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT, Ending, Grip, Press, Summary, WantsHint
from cardecs.stage.turn_pacing import awaits_others
from cardecs.stage.viewing import Orbit
from cardecs.stage.widgets.model import Dialog
from cardecs.stage.world import FrameSystem
from cardecs.storage.preferences import Preferences
from cardecs.systems.schedule.desktop import SYSTEMS

FRAME_SECONDS = 1 / 60
_LONGEST_SETTLING = 600.0
_PRACTICE_A_FRAME = 0.025
_SEEKING_A_FRAME = 0.04
_SEEKING_UNANNOUNCED = 0.15


class Runner(ABC):
    """A stage on a display, as a window's loop needs it."""

    stage: Stage

    def __init__(self, display: Display) -> None:
        self.display = display
        self.play_sound: Callable[[str], None] = lambda name: None
        self.is_live = False
        """Whether frames keep real time, so that a bot must think without holding them up."""

    @property
    def is_busy(self) -> bool:
        """Whether more frames would change anything but the age of a toast."""
        stage = self.stage
        return stage.client.is_open and (
            stage.is_moving
            or stage.has_news
            or awaits_others(stage)
            or (stage.has(ROOT, WantsHint) and not stage.has(ROOT, Grip, Press))
            or (stage.need(ROOT, Status).over and not stage.has(ROOT, Ending, Summary))
        )

    @property
    def has_mail(self) -> bool:
        """Whether something has come from another process, which the next frame would take in."""
        return False

    @property
    def is_timed(self) -> bool:
        """Whether something in this process will happen once enough time has passed."""
        return False

    @abstractmethod
    def step(self, inputs: Iterable[Input] = (), seconds: float = FRAME_SECONDS) -> None: ...

    def close(self) -> None:
        self.stage.close()
        self.display.close()

    def _frame(self, inputs: Iterable[Input], seconds: float) -> None:
        with self.stage:
            self.stage.frame(seconds, inputs)
            for name in take_sounds(self.stage):
                self.play_sound(name)


class StageRunner(Runner):
    """The host of a match on this machine: it lets time pass there, and shows it on a display.

    Without a `boundary`, an error in the rules is raised.
    """

    def __init__(
        self,
        match: Match,
        preferences: Preferences,
        display: Display,
        boundary: ErrorBoundary | None = None,
    ) -> None:
        super().__init__(display)
        self.boundary = boundary
        self.navigator: GalleryNavigator | None = None
        self.match, self.channel = match, match.join()
        systems = SYSTEMS if boundary is None else [_guarded(each, boundary) for each in SYSTEMS]
        self.stage = Stage(self.channel, preferences, systems, display.size, display.graph)
        self._begin()

    @property
    def is_busy(self) -> bool:
        return super().is_busy or self.channel.has_news or self.match.is_busy

    @property
    def is_timed(self) -> bool:
        return self.match.clocks.is_running

    def show(self, match: Match) -> None:
        """Leave this match for another."""
        self.match.close()
        self.match, self.channel = match, match.join()
        self._begin()

    def step(self, inputs: Iterable[Input] = (), seconds: float = FRAME_SECONDS) -> None:
        self._frame(inputs, seconds)
        self._advance(seconds)
        if self.navigator is not None and (match := self.navigator.follow(self.stage, self.match)):
            self.show(match)
        if self.boundary is not None and self.boundary.has_changed():
            self.reload()

    def settle(self) -> None:
        """Run frames until nothing moves. It goes past the summary of a round."""
        deadline = self.stage.now + _LONGEST_SETTLING
        self.step()
        while self.is_busy or self.stage.has(ROOT, Summary):
            if self.stage.now > deadline:
                raise CardecsError("The table was still moving after ten minutes of its own time.")
            dismiss_summary(self.stage)
            self.step()

    def reload(self) -> None:
        """Go on under the rules as their file now has them."""
        assert self.boundary is not None
        stage = self.stage
        if (reloaded := self.boundary.reload(stage, self.match)) is None:
            return
        orbit = stage.get(ROOT, Orbit)
        self.show(reloaded.match)
        stage.fast_forward()
        if orbit is not None:
            stage.set(ROOT, orbit)
        stage.frame(0.0)
        say(stage, reloaded.news, "plain" if reloaded.is_whole else "refusal")

    def close(self) -> None:
        self.match.close()
        super().close()

    def _begin(self) -> None:
        if self.boundary is not None and self.boundary.is_authors:
            self.match.is_authors = True
            self.stage.set(ROOT, Authoring())
        self.stage.connect(self.channel, extension_of(self.match.table.game, FrameSystems))
        self._advance(0.0)
        self.stage.frame(0.0)

    def _advance(self, seconds: float) -> None:
        match, stage = self.match, self.stage
        match.thinks_aside = self.is_live
        try:
            if match.scene is not None:
                match.scripts.set_theme(stage.preferences.theme)
            match.advance(seconds)
            if match.seeking is not None:
                self._seek()
            if (
                self.is_live
                and match.is_played
                and not (stage.is_moving or stage.has(ROOT, Grip, Press))
            ):
                # While the player thinks, so that the search bot's first move does not wait for it.
                stage.is_stirring |= match.computer.practise(_PRACTICE_A_FRAME)
            if isinstance(game := match.leaving_for, Game):
                match.leaving_for = None
                self.show(moved_to(match, game))
        except (Exception, SystemExit) as error:
            if self.boundary is None:
                raise
            self.boundary.catch(stage, error)

    def _seek(self) -> None:
        is_announced = self.stage.has(ROOT, Dialog)
        seconds = _SEEKING_A_FRAME if is_announced else _SEEKING_UNANNOUNCED
        deadline = time.monotonic() + (seconds if self.is_live else math.inf)
        try:
            while self.match.seek() and time.monotonic() < deadline:
                pass
        except InputError as error:
            self.match.tell(str(error), is_trouble=True)


def _guarded(system: FrameSystem, boundary: ErrorBoundary) -> FrameSystem:
    """Each on its own, so that the rest of the frame is still drawn."""

    def run(stage: Stage, *changed: list[int]) -> None:
        try:
            system.run(stage, *changed)
        except (Exception, SystemExit) as error:
            boundary.catch(stage, error)
            # One that watches would not be woken again, and what it asked for may now be there.
            if changed:
                with contextlib.suppress(Exception):
                    system.run(stage, *changed)

    return system._replace(run=run)
