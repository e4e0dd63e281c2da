"""A duel as frozen values, for programs that want no table."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

from cardecs.games.goldkeeper.zones import ZONES

T = TypeVar("T")


class FrozenList(tuple[T, ...]):
    """A tuple that also equals, and can be added to, a list of the same items."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        return tuple.__eq__(self, tuple(other) if isinstance(other, list) else other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return tuple.__hash__(self)

    def __add__(self, other: Iterable[Any]) -> FrozenList[Any]:
        return FrozenList((*self, *other))

    def __radd__(self, other: Iterable[Any]) -> FrozenList[Any]:
        return FrozenList((*other, *self))

    def __getitem__(self, index: Any) -> Any:
        found = tuple.__getitem__(self, index)
        return FrozenList(found) if isinstance(index, slice) else found


class FrozenDict(dict[str, T]):
    """A dict that cannot be changed. `|` and `{**it}` make ordinary ones."""

    __slots__ = ()

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("A duel's state is frozen. Make another with dataclasses.replace.")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[type, tuple[dict[str, T]]]:
        return type(self), (dict(self),)


@dataclass(frozen=True)
class CardState:
    """A field that does not apply is None: `hidden` is never False, nor `stunned_turns` 0."""

    definition_id: str
    strength: int | None = None
    charges: int | None = None
    hidden: bool | None = None
    stunned_turns: int | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "hidden", True if self.hidden else None)
        object.__setattr__(self, "stunned_turns", self.stunned_turns or None)


@dataclass(frozen=True)
class PlayerState:
    """Zones hold instance ids: a deck from its top, and a board from its left."""

    coins: int
    deck: Sequence[str] = ()
    hand: Sequence[str] = ()
    board: Sequence[str] = ()
    discard: Sequence[str] = ()

    def __post_init__(self) -> None:
        for zone in ZONES:
            object.__setattr__(self, zone, FrozenList(getattr(self, zone)))


@dataclass(frozen=True)
class DuelState:
    """It is over when a player has no coins, when `passes` is 2, or when `turn` is past 200."""

    starting_coins: int
    active_player: int
    players: Sequence[PlayerState]
    cards: Mapping[str, CardState] = field(default_factory=dict)
    turn: int = 1
    passes: int = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "players", FrozenList(self.players))
        object.__setattr__(self, "cards", FrozenDict(self.cards))


@dataclass(frozen=True)
class PlayableCard:
    """`effect_target_ids` is None unless one of the targets has a target of its own to pick."""

    card_id: str
    coins_after_payment: int
    target_ids: Sequence[str] = FrozenList()
    effect_target_ids: Mapping[str, Sequence[str]] | None = None


@dataclass(frozen=True)
class Event:
    """Something that a command did. Each `type` has further fields of its own."""

    type: str

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...
