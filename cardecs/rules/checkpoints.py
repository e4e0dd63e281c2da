"""Checkpoints, which keep an endless game's record short."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any

import msgspec

from cardecs.components.scoring import Round, RoundScore, ScoreSheet
from cardecs.errors import InputError
from cardecs.rules.bookkeeping import Drawn, Score
from cardecs.rules.history import Origin
from cardecs.rules.keeping import held_on, kept_on, read_components

if TYPE_CHECKING:
    from cardecs.rules.table import Table

_MOST_DRAWS = 2**62


class BetweenHands(msgspec.Struct, frozen=True):
    """Where a flow stands, once a hand is over and before the deal passes on."""

    played: Annotated[int, msgspec.Meta(ge=1, le=_MOST_DRAWS)]
    dealer: int
    sheet: tuple[RoundScore, ...] = ()


class Checkpoint(msgspec.Struct, frozen=True, omit_defaults=True):
    """With a record's seed, position and kept components, all of a table."""

    draws: int
    turn: int | None
    scores: list[int]
    components: dict[str, Any]
    between: BetweenHands | None = None


def take_checkpoint(table: Table) -> None:
    """Forget the table's history, and have its record begin from here."""
    begin_from(table, origin_here(table), len(table._history.done))


def origin_here(table: Table) -> Origin:
    """Where a record would begin, if the table were to forget its history."""
    declared = table.game._declaration
    components = held_on(table, declared.saving.checkpoint or ())
    sheet = table.get(ScoreSheet, ScoreSheet()).rounds
    checkpoint = Checkpoint(
        table.need(Drawn).count,
        table.turn,
        table.scores,
        {type(component).__name__: msgspec.to_builtins(component) for component in components},
        None if declared.flow is None else BetweenHands(table.round, table.dealer.seat, sheet),
    )
    position = {name: cards for name, cards in table.position().items() if cards}
    return Origin({}, kept_on(table), checkpoint, position)


def begin_from(table: Table, new: Origin, actions: int) -> None:
    """Have the record begin there, in place of its first `actions`."""
    origin = table._history.origin
    origin.kept, origin.checkpoint, origin.position = new.kept, new.checkpoint, new.position
    origin.beats = ()
    del table._history.done[:actions]
    table._history.sealed = max(0, table._history.sealed - actions)


def restore(table: Table, checkpoint: Checkpoint) -> None:
    """Put back what the setup has just set afresh."""
    if not 0 <= checkpoint.draws < _MOST_DRAWS or len(checkpoint.scores) != table.seats:
        raise InputError("The record's checkpoint needs its 'draws' from 0 up, and a score a seat.")
    kinds = {kind.__name__: kind for kind in table.game._declaration.saving.checkpoint or ()}
    for kind in kinds.values():
        table.remove(kind)
    for component in (*table._history.origin.kept, *read_components(checkpoint.components, kinds)):
        table.set(component)
    table.set(Drawn(checkpoint.draws))
    table.turn = checkpoint.turn
    for seat, points in enumerate(checkpoint.scores):
        table.seat(seat).set(Score(points))
    if (checkpoint.between is None) != (table.game._declaration.flow is None):
        raise InputError("The record's checkpoint has 'between' only if the game has a flow.")
    if checkpoint.between is not None:
        _restore_the_hands_played(table, checkpoint.between)


def _restore_the_hands_played(table: Table, between: BetweenHands) -> None:
    rows = (row for line in between.sheet for row in (line.points, *dict(line.details).values()))
    if not 0 <= between.dealer < table.seats or any(len(row) != table.seats for row in rows):
        raise InputError("The record's checkpoint needs a 'dealer' and a 'sheet' for its seats.")
    table.set(Round(between.played))
    table.dealer = between.dealer
    if between.sheet:
        table.set(ScoreSheet(between.sheet))
