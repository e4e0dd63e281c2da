"""A table inside your own Panda3D program. Importing this loads Panda3D."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from panda3d.core import ClockObject, DisplayRegion, NodePath

from cardecs._util.text import quote
from cardecs.app.art_check import check_art
from cardecs.app.runner import StageRunner
from cardecs.authoring.catalogue import find_game
from cardecs.errors import SetupError
from cardecs.match.match import Match
from cardecs.render.devices.hosted import HostedDisplay
from cardecs.render.devices.hosted_input import HostedInput
from cardecs.render.devices.speaker import Speaker
from cardecs.render.meshes import Node
from cardecs.rules.entities import Pile, TableCard
from cardecs.rules.game import Game
from cardecs.rules.table import Table
from cardecs.stage.inputs import FocusLost, Input, Resized
from cardecs.stage.state import ROOT, Pose, Spread
from cardecs.stage.viewing import HostCamera
from cardecs.storage.preferences import Preferences

__all__ = ["EmbeddedTable"]

_LONGEST_FRAME = 0.1
_TASK_SORT = 45
"""After the host's own tasks and intervals have moved its camera, and before the frame is drawn."""


class EmbeddedTable:
    """Stands a game in a ShowBase's scene, and has its task manager run it. Nothing is saved.

    `game` is a Game, a game's name, a Python file, or a Table that is already started.
    The table lies in the XY plane of `parent` (by default `base.render`), about its origin, and is
    scaled to fill `size`, a width and a depth in the parent's units. The pointer is picked through
    `camera` (by default `base.cam`), and the controls are drawn over that camera's display region.
    """

    def __init__(
        self,
        game: Game | Table | str | Path,
        base: Any,
        *,
        parent: Any = None,
        camera: Any = None,
        size: tuple[float, float] = (8.0, 6.0),
        seed: int | None = None,
        options: Mapping[str, object] | None = None,
        theme: str | None = None,
        face: str | None = None,
    ) -> None:
        region, parent = _region_of(base, camera), _parent_in(base, parent)
        _require_size(size)
        if isinstance(game, str | Path):
            game = find_game(str(game))
        table = game.start(seed=seed, options=options) if isinstance(game, Game) else game
        check_art(table)
        preferences = Preferences()
        preferences.override(theme, face)

        self._display = HostedDisplay(region, parent, size)
        try:
            self._runner = StageRunner(Match(table), preferences, self._display)
        except BaseException:
            self._display.close()
            raise
        if base.sfxManagerList:
            self._runner.play_sound = Speaker(base.sfxManagerList[0]).play
        self._source = HostedInput(base, self._display)
        self._is_active = True
        self._step([], 0.0)
        self._task = base.taskMgr.add(self._run, "cardecs", sort=_TASK_SORT)

    @property
    def table(self) -> Table:
        """The game being shown. What is done to it is shown too. A new deal is a new table."""
        return self._runner.match.table

    @property
    def node(self) -> Any:
        """The `NodePath` that holds all of the table. Move, turn, scale or hide it as you like."""
        return self._display.node

    @property
    def is_active(self) -> bool:
        """Set it to False to hide the controls and ignore the player. The cards still move."""
        return self._is_active

    @is_active.setter
    def is_active(self, is_active: bool) -> None:
        if self._task is not None and is_active != self._is_active:
            self._is_active = is_active
            self._display.show_controls(is_active)
            self._step([FocusLost()], 0.0)

    def place_of(self, target: TableCard | Pile) -> Any:
        """The `LPoint3` at which a card or a pile is drawn now, in the space of `node`."""
        stage = self._runner.stage
        if isinstance(target, Pile) and target.name in stage.piles:
            point = (*stage.need(stage.piles[target.name], Spread).bounds.centre, 0.0)
        elif (
            isinstance(target, TableCard)
            and self._runner.channel.offers.handle_of(target) in stage.cards
        ):
            point = stage.need(stage.cards[self._runner.channel.offers.handle_of(target)], Pose)[:3]
        else:
            raise SetupError(f"{quote(target)} is not a card or a pile that is on show yet.")
        return self._display.graph.table.get_mat().xform_point(point)

    def close(self) -> None:
        """Remove the nodes, the task, the display region and the listeners. Twice is harmless."""
        if self._task is None:
            return
        self._task.remove()
        self._task = None
        self._source.close()
        self._runner.close()

    def _run(self, task: Any) -> object:
        inputs = self._source.read()
        if not self._is_active or self.node.is_hidden():
            inputs = [event for event in inputs if isinstance(event, Resized)]
        self._step(inputs, min(ClockObject.get_global_clock().dt, _LONGEST_FRAME))
        return task.cont

    def _step(self, inputs: list[Input], seconds: float) -> None:
        stage = self._runner.stage
        if (camera := self._display.follow_host()) is not None:
            stage.set(ROOT, HostCamera(camera))
            # Input comes before the phase that would pass this on.
            stage.set(ROOT, camera)
        self._runner.step(inputs, seconds)
        # This frame may have rescaled the table, and its light must keep up.
        self._display.follow_host()


def _region_of(base: Any, camera: Any) -> DisplayRegion:
    if not hasattr(base, "taskMgr"):
        raise SetupError(f"{quote(base)} is not a ShowBase. Pass yours after the game.")
    if base.win is None:
        raise SetupError("This ShowBase has no window. Open one before the table is added.")
    camera = base.cam if camera is None else camera
    if isinstance(camera, NodePath) and not camera.is_empty():
        # base.camera is only the parent of the one with the lens.
        lenses = [camera, *camera.find_all_matches("**/+Camera")]
        for region in base.win.get_active_display_regions():
            if region.get_camera() in lenses:
                return region  # type: ignore[no-any-return]
    raise SetupError(
        f"No display region of the window looks through {quote(camera)}. "
        "Pass the camera that draws your scene, such as base.cam."
    )


def _parent_in(base: Any, parent: Any) -> Node:
    parent = base.render if parent is None else parent
    if not isinstance(parent, NodePath) or parent.is_empty():
        raise SetupError(f"parent={quote(parent)} is not a node. Pass a NodePath in your scene.")
    return parent


def _require_size(size: object) -> None:
    is_pair = isinstance(size, tuple | list) and len(size) == 2
    sides: Any = size
    if not (
        is_pair
        and all(isinstance(side, int | float) and 0 < side < math.inf for side in sides)
        and max(sides) <= 20 * min(sides)
    ):
        raise SetupError(
            f"size={quote(size)} cannot be used. Give a width and a depth above 0, "
            "neither more than 20 times the other, such as (8, 6)."
        )
