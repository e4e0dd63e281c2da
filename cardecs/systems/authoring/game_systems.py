"""Running a game's own frame systems."""

import functools
from collections.abc import Sequence

from msgspec import Struct

from cardecs.components.frame_systems import Declared
from cardecs.components.touches import Nudge, Tint
from cardecs.stage.inputs import PointerMoved, Pressed
from cardecs.stage.pieces import Anchored, PointerAt, StageFrame
from cardecs.stage.stage import Phase, Stage, frame_system
from cardecs.stage.state import ROOT
from cardecs.stage.world import Changed, FrameSystem


class _Running(Struct):
    declared: Declared
    changed: Changed
    wants_another: bool = False


class _Installed(Struct, frozen=True, eq=False):
    game: Sequence[Declared]
    systems: tuple[_Running, ...]


def _run(phase: Phase, stage: Stage) -> None:
    if stage.is_hurrying or not stage.has_had_game_systems:
        return
    for system in _installed(stage).systems:
        if system.declared.phase != phase:
            continue
        if system.changed or system.wants_another or not system.declared.watches:
            frame = StageFrame(stage, sorted(filter(stage.exists, system.changed)))
            system.changed.clear()
            stage.outside(system.declared.run, frame)
            system.wants_another = frame._wants_another
            stage.is_stirring |= system.wants_another


def _installed(stage: Stage) -> _Installed:
    installed, game = stage.get(ROOT, _Installed), stage.game_systems
    if installed is not None and installed.game is game:
        return installed
    for system in installed.systems if installed else ():
        stage.unwatch(system.changed)
    if installed is not None:
        stage.renderer.forget(ROOT)
        stage.remove(ROOT, Anchored, Nudge, Tint)
    systems = tuple(_Running(each, stage.watch(each.watches)) for each in game)
    for system in systems:
        system.changed.update(e for kind in system.declared.watches for e, _ in stage.query(kind))
    stage.set(ROOT, installed := _Installed(game, systems))
    return installed


@frame_system(Phase.INPUT)
def note_pointer(stage: Stage) -> None:
    if isinstance(stage.input, PointerMoved | Pressed):
        stage.set(ROOT, PointerAt(stage.input.x, stage.input.y))


GAME_SYSTEMS = tuple(FrameSystem(functools.partial(_run, phase), phase) for phase in Phase)
"""One for each phase, which runs the game's own."""
