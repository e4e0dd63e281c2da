"""The bot `search`: Monte Carlo tree search over information sets, for any game.

The hidden cards are dealt afresh again and again, and all the playouts share one tree. Effort is
counted in actions tried, and not in seconds, so that a seed plays the same game on every machine.
"""

import itertools
import math
from collections.abc import Collection, Iterator, Sequence

from cardecs.ai.score_sign import score_sign
from cardecs.ai.search.practice import prospects_in
from cardecs.ai.search.rollouts import Offers, act_at_random, in_random_order, next_to_act
from cardecs.cards.chance import Chance
from cardecs.components.chips import Chips
from cardecs.components.structure import Contents
from cardecs.rules.actions import Action
from cardecs.rules.decision import Decision
from cardecs.rules.determinize import Unknowns
from cardecs.rules.engine import engine_of
from cardecs.rules.flow.picking import Select, Selected
from cardecs.rules.journal import Beat
from cardecs.rules.table import Table

USUAL_EFFORT = 600
_HORIZON = 30
_HORIZON_WITH_PROSPECTS = 1
_HORIZON_OF_A_SCORE = 200
_MOST_EFFORT_A_PLAYOUT_OF_A_CALL = 4
_EXPLORATION = 0.3
_WINS_KEPT = 4
_PATIENCE = 0.998
"""What a step leaves of a win or a loss, so that the one is hastened and the other put off."""
_EFFORT_BEFORE_SETTLING = 1 / 3
_DEALS_BEFORE_SETTLING = 10
_STANDARD_ERRORS = 2
_NEGLIGIBLE = 0.01
_WORTH_OF_SCORE = 0.5
"""Beside a win, which is worth 1. It counts only where prospects cannot be learnt."""


class _Node:
    __slots__ = ("children", "lead", "offered", "visits", "wins")

    def __init__(self) -> None:
        self.children: dict[tuple[int, Action], _Node] = {}
        self.visits, self.offered = 0, 1
        self.wins = self.lead = 0.0


def search(decision: Decision, effort: int = USUAL_EFFORT) -> Action:
    if len(decision.actions) == 1:
        return decision.actions[0]
    tree = _Tree(decision)
    while not tree.is_settled and tree.steps < max(effort, 1):
        tree.try_a_deal()
        if tree.steps > effort * _EFFORT_BEFORE_SETTLING:
            tree.drop_the_beaten()
    tree.put_away()
    return tree.best()


class _Tree:
    def __init__(self, decision: Decision) -> None:
        self.steps = 0
        self._seat = decision.seat
        self._chance = Chance(decision.chance.below(1 << 32))
        self._table = decision.imagine()
        # Even where all seems lost, the opponent may miss the win, so a blunder is no choice.
        sound = [a for a in decision.actions if a.warning(self._table, self._seat) is None]
        self._contenders = {action: _Node() for action in sound or decision.actions}
        self._unknowns = Unknowns(self._table, decision.seat)
        self._prospects = prospects_in(self._table.game, self._table.options)
        self._leads_at_first = _leads(self._table)
        self._is_a_call = _is_a_call(self._table, self._seat, self._contenders)
        self._awaits_a_score = self._prospects is None and self._table.seats > 1
        self._largest_lead = 0.0
        self._deals = 0
        self._results: dict[Action, list[float]] = {action: [] for action in self._contenders}
        self._winning: dict[tuple[int, Action], None] = {}

    @property
    def is_settled(self) -> bool:
        return len(self._contenders) == 1

    def put_away(self) -> None:
        engine_of(self._table).dispose()

    def best(self) -> Action:
        return max(self._contenders, key=lambda action: self._mean(self._contenders[action]))

    def try_a_deal(self) -> None:
        """Every contender meets the same deal and the same luck, so that luck cancels out."""
        table, chance = self._table, self._chance
        table.seed, luck = chance.below(1 << 32), chance.below(1 << 32)
        dealt = engine_of(table).attempt_change(lambda: self._unknowns.deal(chance))
        for action, node in self._contenders.items():
            self.steps += 1
            before = node.wins
            # What is legal may have told the seat something that this deal contradicts.
            if table.refusal(action, self._seat) is None:
                engine_of(table).revert(self._play_out(action, node, Chance(luck)))
            self._results[action].append(node.wins - before)
        engine_of(table).revert(dealt)
        self._deals += 1
        if self._deals.bit_count() == 1 and self._deals > 1 and len(self._contenders) > 3:
            self._halve()

    def drop_the_beaten(self) -> None:
        """Those that, deal for deal, can hardly be better than the best. Score is not so steady."""
        if self._prospects is None or self._deals < _DEALS_BEFORE_SETTLING:
            return
        best = self.best()
        for action in [action for action in self._contenders if action != best]:
            gains = [a - b for a, b in zip(self._results[action], self._results[best], strict=True)]
            mean = sum(gains) / len(gains)
            error = math.hypot(*(gain - mean for gain in gains)) / (len(gains) - 1)
            if mean + _STANDARD_ERRORS * error < _NEGLIGIBLE:
                del self._contenders[action]

    def _halve(self) -> None:
        """The best of each kind stays, or the rest might all be one plan, with the same flaw."""
        ranked = sorted(self._contenders, key=lambda action: -self._mean(self._contenders[action]))
        best_of_kind = {type(action): action for action in reversed(ranked)}
        kept = [*ranked[: max(3, (len(ranked) + 1) // 2)], *best_of_kind.values()]
        self._contenders = {action: self._contenders[action] for action in kept}

    def _play_out(self, action: Action, node: _Node, chance: Chance) -> list[Beat]:
        table, path = self._table, [(self._seat, node)]
        beats = engine_of(table).attempt(action, self._seat)
        steps_left = _HORIZON_WITH_PROSPECTS if self._prospects else _HORIZON
        if self._is_a_call:
            steps_left = 0
            beats += self._play_to_a_score(chance)
        while steps_left:
            offers = next_to_act(table, chance)
            is_in_tree = node.visits > 0
            if is_in_tree:
                ranked = self._ranked(node, offers, chance)
            else:
                ranked = in_random_order(offers.actions, chance)
                steps_left -= 1
            if (done := self._win_again(offers) or offers.do_first(ranked)) is None:
                break
            action, changes = done
            self.steps += 1
            # Half an answer has moved nothing that could be judged.
            steps_left += not is_in_tree and table.seat(offers.seat).get(Selected) is not None
            beats += changes
            if table.over and table.winners == [offers.seat]:
                self._winning[offers.seat, action] = None
            if is_in_tree:
                node = node.children.setdefault((offers.seat, action), _Node())
                path.append((offers.seat, node))
        if self._awaits_a_score and not self._is_a_call:
            # A trick may not be scored until its hand is over.
            more = self._play_to_a_score(chance)
            if more and not table.over and _leads(table) == self._leads_at_first:
                self._awaits_a_score = False
            beats += more
        self._learn(path)
        return beats

    def _play_to_a_score(self, chance: Chance) -> list[Beat]:
        table, beats = self._table, []
        for step in range(_HORIZON_OF_A_SCORE):
            if (
                _leads(table) != self._leads_at_first
                or (done := act_at_random(table, chance)) is None
            ):
                break
            beats += done
            # Calls are few, and each settles much, so they may take longer than other choices.
            self.steps += step < _MOST_EFFORT_A_PLAYOUT_OF_A_CALL
        return beats

    def _win_again(self, offers: Offers) -> tuple[Action, list[Beat]] | None:
        """What won on the spot in one line is tried first in all, so that no threat is missed."""
        table = self._table
        for seat, action in itertools.islice(reversed(self._winning), _WINS_KEPT):
            if seat == offers.seat and action in offers.actions and offers.allows(action):
                beats = engine_of(table).attempt(action, seat)
                if table.winners == [seat]:
                    return action, beats
                self.steps += 1
                engine_of(table).revert(beats)
        return None

    def _ranked(self, node: _Node, offers: Offers, chance: Chance) -> Iterator[Action]:
        """The untried, and then the rest from the most promising."""
        tried, untried = [], []
        for action in offers.actions:
            if (child := node.children.get((offers.seat, action))) is None:
                untried.append(action)
            else:
                child.offered += 1
                tried.append((action, child))
        yield from in_random_order(untried, chance)
        tried.sort(key=lambda pair: -self._promise(pair[1]))
        yield from (action for action, _ in tried)

    def _learn(self, path: Sequence[tuple[int, _Node]]) -> None:
        table, seats = self._table, range(self._table.seats)
        leads = [0.0 for _ in seats]
        if winners := table.winners:
            shares = [(seat in winners) / len(winners) for seat in seats]
        elif self._prospects is not None and not table.over:
            shares = self._prospects(table)
        else:
            shares = [1 / table.seats if table.seats > 1 else 0.5 * (not table.over) for _ in seats]
        if self._prospects is None:
            leads = [a - b for a, b in zip(_leads(table), self._leads_at_first, strict=True)]
            leads = [lead and lead * score_sign(table) for lead in leads]
            self._largest_lead = max(self._largest_lead, *map(abs, leads))
        even, nearness = 1 / max(2, table.seats), _PATIENCE ** len(path) if table.over else 1
        for seat, node in path:
            node.visits += 1
            node.wins += even + (shares[seat] - even) * nearness
            node.lead += leads[seat]

    def _mean(self, node: _Node) -> float:
        lead = node.lead / self._largest_lead if self._largest_lead else 0.0
        return (node.wins + _WORTH_OF_SCORE * lead) / node.visits if node.visits else -math.inf

    def _promise(self, node: _Node) -> float:
        return self._mean(node) + _EXPLORATION * math.sqrt(math.log(node.offered) / node.visits)


def _is_a_call(table: Table, seat: int, actions: Collection[Action]) -> bool:
    """Whether no choice moves a card or a chip, as with bids. Only a score tells those apart."""
    if table.seats == 1 or any(isinstance(action, Select) for action in actions):
        return False
    for action in actions:
        if table.refusal(action, seat) is None:
            beats = engine_of(table).attempt(action, seat)
            engine_of(table).revert(beats)
            if any(kind in (Contents, Chips) for beat in beats for _, kind, _, _ in beat.changes):
                return False
    return True


def _leads(table: Table) -> list[float]:
    """Each seat's score, less the mean of the others'."""
    scores = table.scores
    others = max(1, len(scores) - 1)
    return [score - (sum(scores) - score) / others for score in scores]
