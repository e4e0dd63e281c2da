"""The bot `search`: Monte Carlo tree search over information sets, for any game.

The hidden cards are dealt afresh again and again, and all the playouts share one tree. Effort is
counted in actions tried, and not in seconds, so that a seed plays the same game on every machine.
"""

import math
from collections.abc import Sequence

from cardecs.cards.chance import Chance
from cardecs.play.prospects import prospects_in
from cardecs.play.rollouts import act_at_random, next_to_act
from cardecs.rules.actions import Action
from cardecs.rules.decision import Decision
from cardecs.rules.imagining import Unknowns
from cardecs.rules.journal import Beat
from cardecs.rules.table import Table

USUAL_EFFORT = 600
_HORIZON = 30
_HORIZON_WITH_PROSPECTS = 1
_EXPLORATION = 0.3
_WORTH_OF_SCORE = 0.5
"""Beside a win, which is worth 1. It counts only where prospects cannot be learnt."""


class _Node:
    __slots__ = ("children", "lead", "offered", "visits", "wins")

    def __init__(self) -> None:
        self.children: dict[tuple[int, Action], _Node] = {}
        self.visits = self.offered = 0
        self.wins = self.lead = 0.0


def search(decision: Decision, effort: int = USUAL_EFFORT) -> Action:
    if len(decision.actions) == 1:
        return decision.actions[0]
    tree = _Tree(decision)
    tree.try_a_deal()
    while tree.steps < effort:
        tree.try_a_deal()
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
        self._largest_lead = 0.0
        self._deals = 0

    def put_away(self) -> None:
        self._table._dismantle()

    def best(self) -> Action:
        return max(self._contenders, key=lambda action: self._mean(self._contenders[action]))

    def try_a_deal(self) -> None:
        """Every contender meets the same deal and the same luck, so that luck cancels out."""
        table, chance = self._table, self._chance
        table.seed, luck = chance.below(1 << 32), chance.below(1 << 32)
        dealt = table._transact(lambda: self._unknowns.deal(chance))
        for action, node in self._contenders.items():
            self.steps += 1
            # What is legal may have told the seat something that this deal contradicts.
            if table.refusal(action, self._seat) is None:
                table._journal.revert(self._play_out(action, node, Chance(luck)))
        table._journal.revert(dealt)
        self._deals += 1
        if self._deals.bit_count() == 1 and self._deals > 1 and len(self._contenders) > 3:
            ranked = sorted(self._contenders.items(), key=lambda pair: -self._mean(pair[1]))
            self._contenders = dict(ranked[: max(3, (len(ranked) + 1) // 2)])

    def _play_out(self, action: Action, node: _Node, chance: Chance) -> list[Beat]:
        table, path = self._table, [(self._seat, node)]
        beats = table._try(action, self._seat)
        seat, legal = next_to_act(table, chance)
        while legal and node.visits:
            action, node = self._choose(node, seat, legal, chance)
            path.append((seat, node))
            beats += table._try(action, seat)
            seat, legal = next_to_act(table, chance)
        self.steps += len(path) - 1
        for _ in range(_HORIZON_WITH_PROSPECTS if self._prospects else _HORIZON):
            if legal:
                self.steps += 1
                beats += act_at_random(table, seat, legal, chance)
                seat, legal = next_to_act(table, chance)
        self._learn(path)
        return beats

    def _choose(
        self, node: _Node, seat: int, legal: Sequence[Action], chance: Chance
    ) -> tuple[Action, _Node]:
        children = [node.children.get((seat, action)) for action in legal]
        for child in filter(None, children):
            child.offered += 1
        if untried := [a for a, child in zip(legal, children, strict=True) if child is None]:
            action = untried[chance.below(len(untried))]
            node.children[seat, action] = child = _Node()
            child.offered = 1
            return action, child
        return max(
            zip(legal, filter(None, children), strict=True),
            key=lambda pair: self._promise(pair[1]),
        )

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
            self._largest_lead = max(self._largest_lead, *map(abs, leads))
        for seat, node in path:
            node.visits += 1
            node.wins += shares[seat]
            node.lead += leads[seat]

    def _mean(self, node: _Node) -> float:
        lead = node.lead / self._largest_lead if self._largest_lead else 0.0
        return (node.wins + _WORTH_OF_SCORE * lead) / node.visits if node.visits else -math.inf

    def _promise(self, node: _Node) -> float:
        return self._mean(node) + _EXPLORATION * math.sqrt(math.log(node.offered) / node.visits)


def _leads(table: Table) -> list[float]:
    """Each seat's score, less the mean of the others'."""
    scores = table.scores
    others = max(1, len(scores) - 1)
    return [score - (sum(scores) - score) / others for score in scores]
