"""Playing on at random, as a search and its practice do.

A playout needs one legal action a step, and refusals are most of the cost of listing them all.
So it picks among those on offer, and asks for the refusal of only what it picks.
"""

import itertools
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cardecs.cards.chance import Chance
from cardecs.rules.actions import Action
from cardecs.rules.declaration import declaration_of
from cardecs.rules.engine import engine_of
from cardecs.rules.journal import Beat
from cardecs.rules.moves import Move, Play, index_of
from cardecs.rules.seating import any_seat
from cardecs.rules.table import Table


class Offers(NamedTuple):
    """A seat's legal actions, among others unless they `are_legal`."""

    table: Table
    seat: int
    actions: list[Action]
    are_legal: bool = True

    def allows(self, action: Action) -> bool:
        return self.are_legal or action.refusal(self.table, self.seat) is None

    def do_first(self, ranked: Iterable[Action]) -> tuple[Action, list[Beat]] | None:
        """Do the first that is legal, but never lose on the spot while there is another choice."""
        table, losing = self.table, None
        for action in filter(self.allows, self._long_shots_last(ranked)):
            beats = engine_of(table).attempt(action, self.seat)
            if not table.over or self.seat in table.winners:
                return action, beats
            engine_of(table).revert(beats)
            losing = action
        return None if losing is None else (losing, engine_of(table).attempt(losing, self.seat))

    def _long_shots_last(self, ranked: Iterable[Action]) -> Iterator[Action]:
        long_shots = []
        for action in ranked:
            if action.is_long_shot(self.table, self.seat):
                long_shots.append(action)
            else:
                yield action
        yield from long_shots


def next_to_act(table: Table, chance: Chance) -> Offers:
    if table.over:
        return Offers(table, 0, [])
    if (turn := table.turn) is not None:
        return _offers_to(turn, table)
    seat, legal = any_seat(table.seats, chance, lambda seat: table.legal_actions(seat) or None)
    return Offers(table, seat, legal or [])


def in_random_order(actions: Iterable[Action], chance: Chance) -> Iterator[Action]:
    """Each kind is as likely as another, so that one with many variants does not drown the rest."""
    kinds = [list(alike) for _, alike in itertools.groupby(actions, type)]
    while kinds:
        alike = kinds[place := chance.below(len(kinds))]
        yield alike.pop(chance.below(len(alike)))
        if not alike:
            del kinds[place]


def act_at_random(table: Table, chance: Chance) -> list[Beat] | None:
    """None if nobody can act."""
    offers = next_to_act(table, chance)
    done = offers.do_first(in_random_order(offers.actions, chance))
    return done and done[1]


def _offers_to(seat: int, table: Table) -> Offers:
    kinds = engine_of(table).cache.get((Offers, seat))
    if kinds is None:
        kinds = engine_of(table).cache[Offers, seat] = _kinds_to_ask(seat, table)
    if not kinds:
        return Offers(table, seat, table.legal_actions(seat))
    offered: list[Action] = []
    for kind in kinds:
        offered += kind.offer(table, seat)
    return Offers(table, seat, offered, are_legal=False)


def _kinds_to_ask(seat: int, table: Table) -> list[type[Action]]:
    """There are none where cards move by their piles' rules, since an index lists those sooner."""
    kinds = declaration_of(table.game).actions.values()
    moves = [kind for kind in kinds if issubclass(kind, Move)]
    if any(kind not in (Move, Play) or not index_of(kind, table, seat).is_idle for kind in moves):
        return []
    return [kind for kind in kinds if kind not in moves]
