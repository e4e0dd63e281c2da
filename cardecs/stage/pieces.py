"""The `Frame` and the `Piece`s that an author's frame system sees the stage through."""

import weakref
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast, overload

from cardecs._util.text import unknown
from cardecs.cards.card import Card
from cardecs.components.frame_systems import Piece
from cardecs.components.layout import Position
from cardecs.components.structure import Contents, InPile, Named
from cardecs.components.validation import require_component
from cardecs.errors import SetupError
from cardecs.stage.handling.picking import spot_at
from cardecs.stage.inputs import Key
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT, Pose

C = TypeVar("C")


@dataclass(frozen=True, slots=True)
class Anchored:
    """An author has a node that must go wherever this piece does."""


@dataclass(frozen=True, slots=True)
class PointerAt:
    x: float
    y: float


@dataclass(frozen=True, slots=True)
class StagePiece:
    """One that has left the stage, as a shuffled card does, has nothing and takes nothing."""

    _owner: weakref.ref[Stage] = field(repr=False)
    """Weak, since a piece that is kept in a component would keep its stage alive in esper."""
    _entity: int

    @overload
    def get(self, kind: type[C]) -> C | None: ...
    @overload
    def get(self, kind: type[C], default: C) -> C: ...
    def get(self, kind: type[C], default: C | None = None) -> C | None:
        found = self._stage.get(self._entity, kind) if self._is_there else None
        return default if found is None else found

    def set(self, component: object) -> None:
        require_component(component, "A piece")
        if self._is_there:
            self._stage.set(self._entity, component)

    def remove(self, kind: type) -> None:
        if not isinstance(kind, type):
            name = type(kind).__name__
            raise SetupError(f"A component is removed by its class. Write remove({name}).")
        if self._is_there:
            self._stage.remove(self._entity, kind)

    @property
    def name(self) -> str | None:
        return None if (named := self.get(Named)) is None else named.name

    @property
    def card(self) -> Card | None:
        return self.get(Card)

    @property
    def pile(self) -> Piece | None:
        return None if (held := self.get(InPile)) is None else StagePiece(self._owner, held.pile)

    @property
    def cards(self) -> Sequence[Piece]:
        return [StagePiece(self._owner, card) for card in self.get(Contents, Contents()).cards]

    @property
    def position(self) -> Position | None:
        pose = self.get(Pose)
        return self.get(Position) if pose is None else Position(pose.x, pose.y, pose.angle)

    @property
    def node(self) -> Any:
        if not self._is_there:
            raise SetupError("This piece has left the stage. Find it anew in each frame.")
        self._stage.set(self._entity, Anchored())
        return self._stage.renderer.anchor(self._entity)

    @property
    def _stage(self) -> Stage:
        return cast(Stage, self._owner())

    @property
    def _is_there(self) -> bool:
        return self._owner() is not None and self._stage.exists(self._entity)


class StageFrame:
    def __init__(self, stage: Stage, changed: Sequence[int]) -> None:
        self._stage = stage
        self._owner = weakref.ref(stage)
        self._wants_another = False
        self.now = stage.wall_clock
        self.seconds = stage.frame_seconds
        self.reduces_motion = stage.preferences.reduces_motion
        self.changed: Sequence[Piece] = [StagePiece(self._owner, entity) for entity in changed]
        self.table: Piece = StagePiece(self._owner, ROOT)
        self.key = stage.input.name if isinstance(stage.input, Key) else None

    @property
    def pointed_at(self) -> Piece | None:
        pointer = self._stage.get(ROOT, PointerAt)
        if pointer is None or (spot := spot_at(self._stage, pointer.x, pointer.y)) is None:
            return None
        return StagePiece(self._owner, spot.pile if spot.card is None else spot.card)

    def pile(self, name: str) -> Piece:
        if name not in self._stage.piles:
            raise SetupError(unknown("pile", name, self._stage.piles))
        return StagePiece(self._owner, self._stage.piles[name])

    def query(self, kind: type[C]) -> list[tuple[Piece, C]]:
        return [(StagePiece(self._owner, entity), c) for entity, c in self._stage.query(kind)]

    def again(self) -> None:
        self._wants_another = True
