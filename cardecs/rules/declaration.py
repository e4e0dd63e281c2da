"""A game's declaration as plain data, which `Game` fills in and the rest of cardecs reads."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from cardecs.protocol.fields import Files
from cardecs.rules.actions import Action, record_name
from cardecs.rules.draw import Draw
from cardecs.rules.moves import Move, Play
from cardecs.rules.seating import Seats
from cardecs.rules.systems import Kinds, System, Systems

if TYPE_CHECKING:
    from cardecs.protocol.fields import Option
    from cardecs.rules.decision import Bot
    from cardecs.rules.entities import TableCard
    from cardecs.rules.flow.steps import Step
    from cardecs.rules.game import Game
    from cardecs.rules.history import Undo
    from cardecs.rules.keeping import Saving
    from cardecs.rules.overlays import Overlay
    from cardecs.rules.table import Table

E = TypeVar("E")
Migration = Callable[[Mapping[str, Any], Sequence[Mapping[str, Any]]], Mapping[str, Any]]
Retired = Callable[["Table"], Mapping[str, Mapping[str, object]]]
BUILT_IN_ACTIONS = {record_name(kind): kind for kind in (Move, Play, Draw)}


@dataclass(kw_only=True, eq=False)
class Declaration:
    """The arguments of `Game`, checked, and then what its decorators have added."""

    options_class: type
    options: Mapping[str, Option]
    """The description of each, by name."""
    deal_option: str | None
    seats: int | Seats | Callable[[Any], int | Seats]
    wins: Literal["highest", "lowest"] | None
    computer: str | None
    undo: Undo | Callable[[Any], Undo] | None
    hints: bool
    saving: Saving
    simulation_options: Mapping[str, object]
    conserves_cards: bool
    is_a_scene: bool

    setup: Callable[..., None] | None = None
    flow: Step | None = None
    module: str = ""
    """The name of the one that declares the setup or the flow."""
    rules_text: str = ""
    actions: dict[str, type[Action]] = field(default_factory=lambda: {**BUILT_IN_ACTIONS})
    """By the names that records give them."""
    kinds: set[type[Action]] = field(default_factory=lambda: {*BUILT_IN_ACTIONS.values()})
    """The same classes, to be looked up quickly."""
    systems: list[tuple[Kinds, System]] = field(default_factory=list)
    displays: set[System] = field(default_factory=set)
    overlays: list[Overlay] = field(default_factory=list)
    conveniences: list[Callable[[Table, int], Action | None]] = field(default_factory=list)
    bots: dict[str, Bot] = field(default_factory=dict)
    could_be: list[Callable[[Table, TableCard, TableCard], bool]] = field(default_factory=list)
    result: Callable[[Table], Sequence[float]] | None = None
    migration: Migration | None = None
    retired: Retired | None = None
    extensions: dict[type, Any] = field(default_factory=dict)
    _dispatch: dict[bool, Systems] = field(default_factory=dict)

    @property
    def file_options(self) -> list[str]:
        """The names of the `FileText` options."""
        return [name for name, option in self.options.items() if option.choices is Files]

    @property
    def kept_kinds(self) -> tuple[type, ...]:
        """The `@kept` classes that are on its table: those it keeps, and those it borrows."""
        return self.saving._kinds

    def seats_for(self, options: object) -> Seats:
        seats = self.seats(options) if callable(self.seats) else self.seats
        return seats if isinstance(seats, Seats) else Seats(seats)

    def result_of(self, table: Table) -> Sequence[float]:
        return table.scores if self.result is None else self.result(table)

    def add_system(self, on: Kinds, system: System) -> None:
        self.systems.append((on, system))
        self._dispatch.clear()

    def systems_for(self, is_watched: bool) -> Systems:
        if is_watched not in self._dispatch:
            running = [pair for pair in self.systems if is_watched or pair[1] not in self.displays]
            self._dispatch[is_watched] = Systems(running)
        return self._dispatch[is_watched]


def declaration_of(game: Game) -> Declaration:
    return game._declaration


def extension_of(game: Game, kind: type[E]) -> E:
    """The game's one object of this class, which begins as `kind()`.

    Whatever a game carries that is no part of its rules hangs here, such as `cardecs.pages.Pages`.
    """
    extensions: dict[type, E] = game._declaration.extensions
    if kind not in extensions:
        extensions[kind] = kind()
    return extensions[kind]
