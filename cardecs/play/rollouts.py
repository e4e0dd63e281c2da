"""Playing on at random, as a search and its practice do."""

from collections.abc import Sequence

from cardecs.cards.chance import Chance
from cardecs.rules.actions import Action
from cardecs.rules.journal import Beat
from cardecs.rules.table import Table


def next_to_act(table: Table, chance: Chance) -> tuple[int, list[Action]]:
    """A seat and its legal actions. There are none if play has ended."""
    if (turn := table.turn) is not None:
        return turn, table.legal_actions(turn)
    for seat in chance.shuffled(range(table.seats)):
        if legal := table.legal_actions(seat):
            return seat, legal
    return 0, []


def act_at_random(table: Table, seat: int, legal: Sequence[Action], chance: Chance) -> list[Beat]:
    """But never lose on the spot while there is another choice."""
    first = chance.below(len(legal))
    for index in range(first + 1 - len(legal), first):
        beats = table._try(legal[index], seat)
        if not table.over or seat in table.winners:
            return beats
        table._journal.revert(beats)
    return table._try(legal[first], seat)
