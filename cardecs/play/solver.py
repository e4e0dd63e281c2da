"""Finding a win in a game for one, with every card in view."""

import heapq
import itertools
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

from cardecs.cards.chance import Chance
from cardecs.components.layout import Face
from cardecs.components.roles import Draws, Home, Redeals
from cardecs.errors import InputError, SetupError
from cardecs.rules.actions import Action
from cardecs.rules.bookkeeping import Contents, Handle, InPile, Issued, Known, Score
from cardecs.rules.conditions import any_card
from cardecs.rules.entities import Pile, TableCard
from cardecs.rules.game import Game
from cardecs.rules.journal import Beat
from cardecs.rules.pile_rules import Accepts
from cardecs.rules.record import record_of, start_of
from cardecs.rules.table import Table
from cardecs.text import counted

_TRIES_A_DEAL = 6_000
_TRIES_A_NAMED_DEAL = 100_000
_MOST_DEALS = 40


class _Weights(NamedTuple):
    """What a card is worth in each state, and what a pile in use and a step cost."""

    home: float = 10
    face_down: float = -6
    out_of_order: float = -2
    on_a_lower_card: float = -3
    on_a_wanted_card: float = -1
    in_a_cell: float = -3
    in_use: float = -4
    step: float = -0.1


class _Node(NamedTuple):
    parent: "_Node | None"
    action: Action | None
    beats: Sequence[Beat]
    depth: int
    position: int


def solve(table: Table, *, tries: int = _TRIES_A_NAMED_DEAL) -> list[Action] | None:
    """Actions that win a one-seat game from here, or None if that many tries find none.

    It sees hidden cards and future luck. None does not prove that there is no win.
    """
    if table.seats != 1:
        raise SetupError(
            f"{table.game.name!r} has {table.seats} seats, and only a game for one can be solved."
        )
    weights, chance, stint = _Weights(), Chance(0), _TRIES_A_DEAL
    while tries > 0:
        solver = _Solver(table._copy(is_watched=False), weights)
        line = solver.run(min(stint, tries))
        if line is not None or solver.has_seen_all:
            return line
        # A search that has gone astray stays astray. Another taste soon finds another way.
        weights = _Weights(*(weight * 3 ** (2 * chance.random() - 1) for weight in _Weights()))
        tries, stint = tries - stint, stint + stint // 8
    return None


def winnable(first: Table, *, is_seeded: bool) -> Table:
    """This table if a win is found for it, or else the first of the next deals that has one."""
    game = first.game
    if first.seats != 1:
        raise InputError(f"{game.name} has {first.seats} seats. --winnable is for a game for one.")
    if game._checkpoint is not None or not game._hints:
        raise InputError(f"{game.name} has no win to search for. Leave out --winnable.")
    if game._deal_option is not None and first._given_options.get(game._deal_option):
        if solve(first) is None:
            raise InputError("No win was found for that deal. Name another, or leave it to chance.")
        return first
    options, kept = first._given_options, first._kept_at_start
    later = _deals(game, first.seed if is_seeded else None, options, kept)
    for table in itertools.islice(itertools.chain([first], later), _MOST_DEALS):
        if solve(table, tries=_TRIES_A_DEAL) is not None:
            return table
    raise InputError(
        f"No win was found in {counted(_MOST_DEALS, 'deal')} of {game.name}. "
        "Try again, or leave out --winnable."
    )


def was_dealt_winnable(table: Table) -> bool:
    """Whether a win is found from the start of a game that may since have been played."""
    start = start_of(record_of(table), table.game)
    return solve(start, tries=_TRIES_A_DEAL) is not None


def _deals(
    game: Game, seed: int | None, options: Mapping[str, object], kept: Sequence[object]
) -> Iterator[Table]:
    for step in itertools.count(1):
        yield game.start(seed=None if seed is None else seed + step, options=options, kept=kept)


class _Solver:
    """Best first, judging a position from nothing but what the piles declare."""

    def __init__(self, table: Table, weights: _Weights) -> None:
        self.has_seen_all = False
        self._table = table
        self._weights = weights
        self._here = _Node(None, None, (), 0, 0)
        self._has_home = bool(table.query(Home))
        self._homes = [
            pile for pile in table.piles() if None not in (pile.get(Home), pile.get(Accepts))
        ]
        self._wanted: dict[tuple[Pile, TableCard | None], list[TableCard]] = {}
        self._worths: dict[Hashable, float] = {}
        self._ignored: set[type] = {InPile, Known, Handle, Issued}
        if self._has_home:
            self._ignored.add(Score)
        if not any(draws.passes for _, draws in table.query(Draws)):
            self._ignored.add(Redeals)

    def run(self, tries: int) -> list[Action] | None:
        table, order = self._table, itertools.count()
        frontier, seen = [(0.0, 0, self._here)], {0}
        while frontier and tries > 0 and not table.over:
            *_, node = heapq.heappop(frontier)
            self._go_to(node)
            for action in table.legal_actions(0):
                tries -= 1
                beats = table._try(action, 0)
                position = node.position + self._shift(beats)
                child = _Node(node, action, beats, node.depth + 1, position)
                if table.winners:
                    return [step.action for step in _line(child) if step.action is not None][::-1]
                if child.position not in seen and not table.over:
                    seen.add(child.position)
                    worth = self._worth() + self._weights.step * child.depth
                    heapq.heappush(frontier, (-worth, -next(order), child))
                table._journal.revert(beats)
        self.has_seen_all = not frontier
        return [] if table.winners else None

    def _go_to(self, node: _Node) -> None:
        journal, here, there = self._table._journal, self._here, node
        onward = []
        while here is not there:
            if here.depth >= there.depth and here.parent is not None:
                journal.revert(here.beats)
                here = here.parent
            elif there.parent is not None:
                onward.append(there)
                there = there.parent
        journal.apply(beat for step in reversed(onward) for beat in step.beats)
        self._here = node

    def _shift(self, beats: Sequence[Beat]) -> int:
        """The change in a position's hash. Piles of one group count as alike, which only prunes."""
        shift, piles = 0, self._table._piles
        for beat in beats:
            for entity, kind, before, after in beat.changes:
                if kind is Contents:
                    group = piles[entity].group
                    shift += _mixed(group, after) - _mixed(group, before)
                elif kind not in self._ignored:
                    shift += _mixed((entity, kind), after) - _mixed((entity, kind), before)
        return shift

    def _worth(self) -> float:
        worth = 0 if self._has_home else self._weights.home * self._table.scores[0]
        for pile in self._table.piles():
            held = pile._store[Contents]
            if held:
                key = pile, held, held[-1]._store[Face].up
                found = self._worths.get(key)
                if found is None:
                    found = self._worths[key] = _pile_worth(pile, held, self._weights)
                worth += found
        for home in self._homes:
            for card in self._wanted_at(home):
                store = card.pile._store
                if Accepts in store and Home not in store:
                    worth += self._weights.on_a_wanted_card * store[Contents][::-1].index(card)
        return worth

    def _wanted_at(self, home: Pile) -> list[TableCard]:
        """The cards that could go there next. None, if many could: then no one of them matters."""
        top, accepts = home.top, home.need(Accepts)
        if (home, top) not in self._wanted:
            cards = [c for pile in self._table.piles() for c in pile if accepts._fits(c, top)]
            self._wanted[home, top] = cards if len(cards) <= 4 else []
        return [card for card in self._wanted[home, top] if InPile in card._store]


def _mixed(place: Hashable, value: Hashable) -> int:
    # A tuple's hash is nearly a sum of its parts', so sums of them would collide.
    return pow(hash((place, value)), 2, (1 << 61) - 1)


def _line(node: _Node | None) -> Iterator[_Node]:
    while node is not None:
        yield node
        node = node.parent


def _pile_worth(pile: Pile, cards: Sequence[TableCard], weights: _Weights) -> float:
    accepts = pile.get(Accepts)
    if pile.get(Home) is not None:
        return weights.home * len(cards)
    if accepts is None:
        return -len(cards)
    if accepts.capacity == 1 or accepts.then is None:
        return weights.in_a_cell * len(cards)
    worth, lowest = weights.in_use * (accepts.first is any_card), cards[0].rank
    under: TableCard | None = None
    for card in cards:
        if not card.face_up:
            worth += weights.face_down
        elif under is not None and not (under.face_up and accepts._fits(card, under)):
            worth += weights.out_of_order
        worth += weights.on_a_lower_card * (card.rank > lowest)
        under, lowest = card, min(lowest, card.rank)
    return worth
