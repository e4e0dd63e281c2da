"""A stage's entities and components, in one of esper's named worlds.

esper has one current world for the whole process. A World switches to its own for as long as it
is in use, and then back, so a host program's use of esper is left as it was.
"""

import contextlib
import itertools
import threading
import weakref
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar, cast, overload

import esper

from cardecs.components.frame_systems import Phase
from cardecs.components.structure import InPile
from cardecs.stage.state import ROOT, Pose, Throw

C = TypeVar("C")
Changed = set[int]

ALOFT = 0
"""No entity. In a set of changes it stands for every card in `World.aloft`, which has flown on."""

_LOCK = threading.RLock()
"""Held while any World is current, so that stages on different threads take turns."""

_numbers = itertools.count(1)


class FrameSystem(NamedTuple):
    """A function that runs in one phase. `frame_system` says when."""

    run: Callable[..., None]
    phase: Phase
    watches: tuple[type, ...] = ()
    during: tuple[type, ...] = ()


class World:
    """Entities are numbers from 1 up, and an entity has at most one component of each type.

    Each call switches worlds if it must. To make many, switch once: `with world:`.
    """

    def __init__(self, systems: Sequence[FrameSystem]) -> None:
        self.aloft: dict[int, int] = {}
        """Cards in flight, whose Pose is not written but read on demand from a row of these:"""
        self.poses_aloft: Any = None
        self.is_stirring = True
        """Whether the last frame wrote a component, or a system asked for another frame."""
        self._name = f"cardecs-{next(_numbers)}"
        self._came_from: list[str] = []
        self._changes: dict[type, list[Changed]] = defaultdict(list)
        self._processors = [
            _processor_of(system, self.watch(system.watches or system.during))
            for phase in Phase
            for system in systems
            if system.phase == phase
        ]
        self._stored: dict[int, tuple[object, ...]] | None = {}
        """Each entity's components, while esper has no world for them."""
        self._is_closed = False
        weakref.finalize(self, _delete_world, self._name)

    def __enter__(self) -> None:
        _LOCK.acquire()
        self._came_from.append(esper.current_world)
        if esper.current_world is not self._name:
            esper.switch_world(self._name)
        if self._stored is not None:
            self._restore(self._stored)

    def __exit__(self, *_: object) -> None:
        before = self._came_from.pop()
        is_leaving = self._is_closed and not self._came_from
        if is_leaving:
            self._stored = {e: esper.components_for_entity(e) for e in esper.get_entities()}
        if esper.current_world is not before:
            esper.switch_world(before)
        if is_leaving:
            _delete_world(self._name)
        _LOCK.release()

    def outside(self, call: Callable[..., object], *arguments: object) -> None:
        """Call code that may use esper itself, in the host's world."""
        if esper.current_world is not self._name:
            call(*arguments)
            return
        index = -1
        while self._came_from[index] is self._name:
            index -= 1
        esper.switch_world(self._came_from[index])
        try:
            call(*arguments)
        finally:
            self._came_from[index] = esper.current_world
            esper.switch_world(self._name)

    def close(self) -> None:
        """Delete esper's world. The components can still be read, slowly, until this is dropped."""
        with self:
            self._is_closed = True

    def create(self, *components: object) -> int:
        """A new entity. These first components wake no system."""
        with self:
            return esper.create_entity(*components)

    def delete(self, entity: int) -> None:
        with self:
            esper.delete_entity(entity, immediate=True)

    def exists(self, entity: int) -> bool:
        with self:
            return esper.entity_exists(entity)

    @overload
    def get(self, entity: int, kind: type[C]) -> C | None: ...
    @overload
    def get(self, entity: int, kind: type[C], default: C) -> C: ...
    def get(self, entity: int, kind: type[C], default: Any = None) -> Any:
        if esper.current_world is not self._name:
            with self:
                return self.get(entity, kind, default)
        if kind is Pose and entity in self.aloft:
            return self.need(entity, kind)
        found = esper.try_component(entity, kind)
        return default if found is None else found

    def need(self, entity: int, kind: type[C]) -> C:
        if esper.current_world is not self._name:
            with self:
                return self.need(entity, kind)
        if kind is Pose and entity in self.aloft:
            return cast(C, Pose._make(self.poses_aloft[self.aloft[entity]].tolist()))
        return esper.component_for_entity(entity, kind)

    def nearest(self, entity: int, kind: type[C], default: C) -> C:
        """The component on the entity, or else on its pile, or else on the table."""
        if esper.current_world is not self._name:
            with self:
                return self.nearest(entity, kind, default)
        found = esper.try_component(entity, kind)
        if found is None and (held := esper.try_component(entity, InPile)) is not None:
            found = esper.try_component(held.pile, kind)
        if found is None:
            found = esper.try_component(ROOT, kind)
        return default if found is None else found

    def has(self, entity: int, *kinds: type) -> bool:
        """Whether it has any of these."""
        if esper.current_world is not self._name:
            with self:
                return self.has(entity, *kinds)
        for kind in kinds:  # noqa: SIM110  A generator would take twice as long.
            if esper.try_component(entity, kind) is not None:
                return True
        return False

    def query(self, kind: type[C]) -> list[tuple[int, C]]:
        """Each entity that has one, oldest first, with it.

        Any write makes esper list them anew. So in a frame, ask for a rare one, and not for Pose.
        """
        if esper.current_world is not self._name:
            with self:
                return self.query(kind)
        if not (found := esper.get_component(kind)):
            return []
        if kind is Pose:
            return [(entity, self.need(entity, kind)) for entity, _ in sorted(found)]
        return sorted(found)

    def any(self, *kinds: type) -> bool:
        """Whether any entity has any of these. It costs as much as a query."""
        if esper.current_world is not self._name:
            with self:
                return self.any(*kinds)
        return any(map(esper.get_component, kinds))

    def set(self, entity: int, component: object) -> None:
        """An equal component is not written, so it wakes no system."""
        if esper.current_world is not self._name:
            with self:
                return self.set(entity, component)
        kind = type(component)
        was_aloft = kind is Pose and self.aloft.pop(entity, None) is not None
        if was_aloft or esper.try_component(entity, kind) != component:
            esper.add_component(entity, component)
            self._note(entity, kind)
        return None

    def set_aloft(self, rows: Mapping[int, int], poses: Any) -> None:
        """Set many Poses at once: for each of these cards, its row of a numpy array.

        A card must keep its row until its Pose is set or removed. This wakes the systems that
        watch Pose, but lists no card to them: they look in `aloft`.
        """
        if len(rows) != len(self.aloft):
            self.aloft = dict(rows)
        self.poses_aloft = poses
        if rows:
            self._note(ALOFT, Pose)

    def remove(self, entity: int, *kinds: type) -> None:
        if esper.current_world is not self._name:
            with self:
                return self.remove(entity, *kinds)
        for kind in kinds:
            if esper.try_component(entity, kind) is not None:
                if kind in (Throw, Pose) and entity in self.aloft:
                    self.set(entity, self.need(entity, Pose))
                esper.remove_component(entity, kind)
                self._note(entity, kind)
        return None

    def watch(self, kinds: Iterable[type]) -> Changed:
        """A set that gains each entity on which one of these is set or removed."""
        changed: Changed = set()
        for kind in kinds:
            self._changes[kind].append(changed)
        return changed

    def unwatch(self, changed: Changed) -> None:
        for watchers in self._changes.values():
            watchers[:] = [other for other in watchers if other is not changed]

    def process(self, *phases: Phase) -> None:
        """Run the systems of these phases."""
        with self:
            esper.process(self, phases)

    def _note(self, entity: int, kind: type) -> None:
        self.is_stirring = True
        for changed in self._changes.get(kind, ()):
            changed.add(entity)

    def _restore(self, stored: dict[int, tuple[object, ...]]) -> None:
        self._stored = None
        for processor in self._processors:
            esper.add_processor(processor)
        for entity in range(1, max(stored, default=0) + 1):
            esper.create_entity(*stored.get(entity, ()))
            if entity not in stored:
                esper.delete_entity(entity, immediate=True)


class _EveryFrame(esper.Processor):
    """A frame system. It is given its stage each time, or esper would keep that alive for ever."""

    def __init__(self, system: FrameSystem, changed: Changed) -> None:
        self._run, self._phase, self._during = system.run, system.phase, system.during
        self._changed = changed

    def process(self, world: World, phases: tuple[Phase, ...]) -> None:
        if self._phase in phases:
            self._run(world)


class _OnChange(_EveryFrame):
    def process(self, world: World, phases: tuple[Phase, ...]) -> None:
        if self._changed and self._phase in phases:
            entities = sorted(filter(esper.entity_exists, self._changed))
            self._changed.clear()
            self._run(world, entities)


class _WhileAny(_EveryFrame):
    def process(self, world: World, phases: tuple[Phase, ...]) -> None:
        if self._changed and self._phase in phases:
            self._run(world)
            if not world.any(*self._during):
                self._changed.clear()


def _processor_of(system: FrameSystem, changed: Changed) -> esper.Processor:
    kind = _OnChange if system.watches else _WhileAny if system.during else _EveryFrame
    return kind(system, changed)


def _delete_world(name: str) -> None:
    with contextlib.suppress(KeyError):
        esper.delete_world(name)
