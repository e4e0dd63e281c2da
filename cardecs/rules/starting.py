"""From a game's declaration to a table that is dealt."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from cardecs._util.introspection import field_types
from cardecs._util.text import quote
from cardecs.components.roles import Draws
from cardecs.components.seating import Team
from cardecs.errors import SetupError
from cardecs.rules.callbacks import refuse_unrun, required_arguments
from cardecs.rules.checkpoints import Checkpoint, restore
from cardecs.rules.events import Started
from cardecs.rules.history import Origin, Undo
from cardecs.rules.options import read_options
from cardecs.rules.position import arrange
from cardecs.rules.table import Table

if TYPE_CHECKING:
    from cardecs.rules.game import Game


def start_table(
    game: Game,
    seed: int | None,
    options: Mapping[str, object],
    position: Mapping[str, Sequence[str]] | None = None,
    kept: Iterable[object] = (),
    checkpoint: Checkpoint | None = None,
    *,
    is_watched: bool = True,
    remembers: bool = True,
    after_shuffling: Callable[[list[Any]], None] | None = None,
    first: int | None = None,
) -> Table:
    """For a flow, the seat on the right of `first` deals."""
    declared = game._declaration
    if is_watched:
        # Now, or they would be stored and could not be read back.
        for kind in (*declared.kept_kinds, *(declared.saving.checkpoint or ())):
            field_types(kind)
    held, kind = _kept_components(game, kept), declared.options_class
    remembered = dataclasses.asdict(held[kind]) if kind in held else {}
    remembered = {k: v for k, v in remembered.items() if k not in declared.simulation_options}
    chosen = read_options(kind, {**remembered, **options})
    if kind in held:
        held[kind] = chosen
    seating = declared.seats_for(chosen)
    seats = seating.count
    undo = declared.undo or (Undo.FREELY if seats == 1 else Undo.UNTIL_REVEAL)
    undo = undo(chosen) if callable(undo) else undo
    if not isinstance(undo, Undo):
        raise SetupError(f"undo= returned {quote(undo)}. Return, say, Undo.NEVER.")
    # Only now, or a bad option would be laid at the door of the setup that this frame holds.
    if (setup := declared.setup) is None and declared.flow is None:
        raise SetupError(f"{game.name!r} has no setup. Put @game.setup on the function that deals.")
    table = Table(game, chosen, seats, seed, undo, is_watched)
    table._journal.remembers = remembers
    table._transaction.luck.after_shuffling = after_shuffling
    origin = table._history.origin = Origin(dict(options), list(held.values()), checkpoint)
    origin.beats = table._transaction.run(
        lambda: _lay_out(table, setup, position, seating.teams, first)
    )
    return table


def start_unwatched(game: Game, seed: int | None, options: Mapping[str, object]) -> Table:
    """A table for a bot or a check, which runs no display systems."""
    return start_table(game, seed, options, is_watched=False)


def _lay_out(
    table: Table,
    setup: Callable[..., object] | None,
    position: Mapping[str, Sequence[str]] | None,
    teams: int | None,
    first: int | None,
) -> None:
    origin = table._history.origin
    for component in origin.kept:
        table.set(component)
    for player in table.players if teams else ():
        player.set(Team(player.seat % (teams or 1)))
    if setup is not None:
        takes_options = required_arguments(setup) > 1
        refuse_unrun(setup(table, table.options) if takes_options else setup(table), setup)
    root, flow = table.game._declaration.flow, table._transaction.flow
    for step in () if root is None else root._walked:
        step.prepare(table)
    table._transaction.end_mix()
    for _, draws in table.query(Draws):
        table._pieces.targets(draws.onto)
    if position is not None:
        origin.left_out = arrange(table, position)
        origin.position = {name: cards for name, cards in table.position().items() if cards}
    if origin.checkpoint is not None:
        restore(table, origin.checkpoint)
    table._transaction.events.clear()
    if root is not None and flow is not None:
        if first is not None:
            table.dealer = table.seat(first).right
        between = None if origin.checkpoint is None else origin.checkpoint.between
        if between is None:
            flow.start(root, is_arranged=position is not None)
        else:
            flow.start(root, is_arranged=False, played=between.played)
    table.emit(Started())


def _kept_components(game: Game, given: Iterable[object]) -> dict[type, Any]:
    held: dict[type, Any] = {kind: kind() for kind in game._declaration.kept_kinds}
    for component in given:
        if type(component) not in held:
            raise SetupError(
                f"{game.name!r} does not keep {quote(component)}. Add its class to `keeps`."
            )
        held[type(component)] = component
    return held
