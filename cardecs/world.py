"""One esper world, sealed off from every other.

esper keeps its current world in module globals. Rather than switch those on every call, each World
runs a private copy of the module. Worlds then cannot touch, on any thread, a host program's own
use of esper is left alone, and a world is freed with its owner.
"""

import functools
from collections import deque
from collections.abc import Callable
from types import CodeType, ModuleType
from typing import Any, Protocol, TypeVar, cast

import esper

C = TypeVar("C")

_spare_modules: deque[ModuleType] = deque(maxlen=4)
"""Those of dismantled worlds. A simulation would otherwise run esper's source for each game."""


class _Get(Protocol):
    def __call__(self, entity: int, kind: type[C], /) -> C | None: ...


class _Need(Protocol):
    def __call__(self, entity: int, kind: type[C], /) -> C: ...


class _Set(Protocol):
    def __call__(self, entity: int, component: object, kind: type | None = None, /) -> None: ...


class _Processor(esper.Processor):
    def __init__(self, run: Callable[..., None]) -> None:
        self._run = run

    def process(self, *args: Any, **kwargs: Any) -> None:
        self._run(*args, **kwargs)


@functools.cache
def _esper_code() -> CodeType:
    loader: Any = esper.__spec__ and esper.__spec__.loader
    return cast(CodeType, loader.get_code(esper.__name__))


def _empty_esper() -> Any:
    try:
        return _spare_modules.pop()
    except IndexError:
        module = ModuleType(esper.__name__)
        exec(_esper_code(), vars(module))
        return module


class World:
    """Entities are numbers from 1 up, and an entity has at most one component of each type."""

    def __init__(self) -> None:
        self._esper = module = _empty_esper()
        self.stores: dict[int, Any] = module._entities
        """Each entity's components by type: esper's own dicts, to be read without a call.

        Replacing a value in one is safe only in a world that is never queried.
        """
        self.holders: dict[type, set[int]] = module._components
        """The entities that have each type of component, if any do."""
        self.get: _Get = module.try_component
        self.need: _Need = module.component_for_entity
        self.set: _Set = module.add_component
        self.remove: Callable[[int, type], object] = module.try_remove_component
        self.create: Callable[..., int] = module.create_entity
        self.exists: Callable[[int], bool] = module.entity_exists
        self.components: Callable[[int], tuple[object, ...]] = module.components_for_entity
        self.process: Callable[..., None] = module.process

    def delete(self, entity: int) -> None:
        self._esper.delete_entity(entity, immediate=True)

    def dismantle(self) -> None:
        """Let go of every component, in a world with no systems. It cannot be used afterwards."""
        for store in self.stores.values():
            store.clear()
        self._esper.clear_database()
        _spare_modules.append(self._esper)
        vars(self).clear()

    def query(self, kind: type[C]) -> list[tuple[int, C]]:
        """A list of its own, oldest entity first: esper's is shared, and in set order."""
        return sorted(self._esper.get_component(kind), key=lambda found: found[0])

    def add_system(self, run: Callable[..., None]) -> None:
        """Have `process` call this, after the systems added so far."""
        self._esper.add_processor(_Processor(run))
