"""Runs a stage for a table that a server hosts."""

from collections.abc import Iterable

from cardecs.app.runner import FRAME_SECONDS, Runner
from cardecs.remote.connection import RemoteConnection
from cardecs.render.devices.display import Display
from cardecs.stage.inputs import Input
from cardecs.stage.stage import Stage
from cardecs.storage.preferences import Preferences
from cardecs.systems.schedule.desktop import SYSTEMS


class GuestRunner(Runner):
    """The game's code stays on the server, so its own frame systems do not run."""

    def __init__(
        self, connection: RemoteConnection, preferences: Preferences, display: Display
    ) -> None:
        super().__init__(display)
        self._connection = connection
        self.stage = Stage(connection, preferences, SYSTEMS, display.size, display.graph)

    @property
    def has_mail(self) -> bool:
        return self._connection.has_news

    def step(self, inputs: Iterable[Input] = (), seconds: float = FRAME_SECONDS) -> None:
        self._frame(inputs, seconds)

    def close(self) -> None:
        self._connection.close()
        super().close()
