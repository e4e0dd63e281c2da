"""Each seat's chance of winning, guessed from what it holds, as learnt from random games.

A playout to the end says little, since most of it is luck. So a search stops early and asks this:
a linear function of the seats' piles and components, fitted by LSTD(λ) with no help from the game.
"""

import dataclasses
import functools
import math
from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import Any

from cardecs.cards.card import Card
from cardecs.cards.chance import Chance
from cardecs.components.layout import Face
from cardecs.play.thinking.rollouts import act_at_random
from cardecs.rules.entities import Entity
from cardecs.rules.game import Game
from cardecs.rules.table import Table

_PRACTICE_STEPS = 12_000
_LONGEST_GAME = 600
_FEWEST_GAMES = 20
_STRIDE = 3
_TRACE = 0.6
_RIDGE = 4.0
_OUR_PACKAGES = ("cardecs.rules.", "cardecs.components.", "cardecs.cards.")

_Thing = tuple[Any, ...]
"""Where it is, what it is, how much of it, its kinds of component and its game's own numbers."""
_Holdings = dict[Hashable, float]
_Game = tuple[list[list[_Holdings]], list[float]]
"""Each seat's holdings every few steps, and its share of the win."""


class Prospects:
    def __init__(self, weights: dict[Hashable, float]) -> None:
        self._weights = weights
        self._worth = functools.lru_cache(maxsize=4096)(self._work_out)

    def _work_out(self, thing: _Thing) -> float:
        return sum(self._weights.get(what, 0.0) * amount for what, amount in _measures(thing))

    def __call__(self, table: Table) -> list[float]:
        worths = [sum(map(self._worth, things)) for things in _things(table)]
        mean = sum(worths) / table.seats
        # Never quite a win, so that a search still goes for the real thing.
        return [0.5 + 0.48 * math.tanh(2 * (1 / table.seats + w - mean) - 1) for w in worths]


@functools.lru_cache(maxsize=8)
def prospects_in(game: Game, options: Any) -> Prospects | None:
    """None for a game for one, or one that random play is slow to finish."""
    games = list(_practice(game, dataclasses.asdict(options)))
    return Prospects(_fitted(games)) if len(games) >= _FEWEST_GAMES else None


def _practice(game: Game, options: dict[str, Any]) -> Iterator[_Game]:
    chance, steps, unfinished = Chance(0), 0, 0
    while steps < _PRACTICE_STEPS and unfinished < 2 + steps // (4 * _LONGEST_GAME):
        table, course = game._start_unwatched(chance.below(1 << 32), options), []
        if table.seats == 1:
            return
        for step in range(_LONGEST_GAME):
            if (steps + step) % _STRIDE == 0 and not table.over:
                course.append(_holdings(table))
            if act_at_random(table, chance) is None:
                break
        steps += step + 1
        unfinished += not table.over
        if course and (winners := table.winners):
            yield course, [(seat in winners) / len(winners) for seat in range(table.seats)]
        table._dismantle()


def _fitted(games: list[_Game]) -> dict[Hashable, float]:
    import numpy as np

    met = dict.fromkeys(what for course, _ in games for step in course for h in step for what in h)
    columns = {what: column for column, what in enumerate(met)}
    a, b = np.zeros((len(met), len(met))), np.zeros(len(met))
    squares, count = np.zeros(len(met)), 0
    for course, shares in games:
        held = np.zeros((len(course) + 1, len(shares), len(met)))
        for step, seats in enumerate(course):
            for seat, holdings in enumerate(seats):
                held[step, seat, [columns[what] for what in holdings]] = list(holdings.values())
        held -= held.mean(axis=1, keepdims=True)
        traces = held[:-1].copy()
        for step in range(1, len(course)):
            traces[step] += _TRACE * traces[step - 1]
        a += np.tensordot(traces, held[:-1] - held[1:], axes=((0, 1), (0, 1)))
        b += (np.array(shares) - 1 / len(shares)) @ traces[-1]
        squares += (held**2).sum(axis=(0, 1))
        count += len(course) * len(shares)
    ridge = np.diag(_RIDGE * np.maximum(squares / count, 1.0))
    weights = np.linalg.lstsq(a + ridge, b, rcond=None)[0]
    # Rounded, so that machines whose last digits differ play alike.
    return {what: float(f"{weights[column]:.3g}") for what, column in columns.items()}


def _holdings(table: Table) -> list[_Holdings]:
    seats: list[_Holdings] = [defaultdict(float) for _ in range(table.seats)]
    for held, things in zip(seats, _things(table), strict=True):
        for thing in things:
            for what, amount in _measures(thing):
                held[what] += amount
    return seats


def _things(table: Table) -> list[list[_Thing]]:
    """Each seat, its piles and its face-up cards. The same few recur, so their worth is kept."""
    seats = [
        [_thing("turn", None, seat == table.turn), _thing("score", None, score, table.seat(seat))]
        for seat, score in enumerate(table.scores)
    ]
    for pile in table.piles():
        if (owner := pile.owner) is None:
            continue
        things, group = seats[owner], pile.group
        things.append(_thing(group, None, len(pile) or pile.chips, pile))
        for card in pile:
            if card._store[Face].up:
                printed = card._store[Card]
                things.append(_thing(group, printed.title or printed.rank, 1, card))
    return seats


def _thing(where: str, name: Hashable, amount: int, entity: Entity | None = None) -> _Thing:
    if entity is None:
        return where, name, amount, ()
    store = entity._store
    kinds, fields = _authors_parts(tuple(store))
    thing = [where, name, amount, kinds]
    for kind, field in fields:
        value = getattr(store[kind], field)
        thing.append(value if isinstance(value, int) else 0)
    return tuple(thing)


@functools.lru_cache(maxsize=4096)
def _measures(thing: _Thing) -> list[tuple[Hashable, float]]:
    """Named so that what one seat holds can be set against what another does."""
    where, name, amount, kinds, *values = thing
    measures: list[tuple[Hashable, float]] = [((where, name), amount)]
    if name is None:
        # The last few coins or cards count for more than the first.
        measures.append(((where, None, "root"), math.copysign(math.sqrt(abs(amount)), amount)))
    measures += [((where, kind), 1) for kind in kinds]
    numbers = zip(_authors_parts(kinds)[1], values, strict=True)
    return measures + [((where, *field), number) for field, number in numbers if number]


@functools.lru_cache(maxsize=1024)
def _authors_parts(kinds: tuple[type, ...]) -> tuple[tuple[type, ...], list[tuple[type, str]]]:
    """The game's own kinds of component among these, and all their fields."""
    own = tuple(kind for kind in kinds if not kind.__module__.startswith(_OUR_PACKAGES))
    return own, [(kind, field.name) for kind in own for field in dataclasses.fields(kind)]
