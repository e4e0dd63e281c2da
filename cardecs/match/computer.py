"""The computer's seats: which is to move, and what its bot makes of the table."""

import contextlib
import inspect
from collections.abc import Sequence

from cardecs.ai.bots import computer_of
from cardecs.ai.search.practice import practice_in
from cardecs.ai.search.tree_search import search
from cardecs.ai.thought import Think, Thought
from cardecs.rules.decision import Bot
from cardecs.rules.engine import history_of
from cardecs.rules.table import Table


class Computer:
    """Plays the seats that no person has. `bots` are theirs in order, and go round if too few."""

    def __init__(
        self, table: Table, people: Sequence[int], bots: Sequence[Bot], think: Think
    ) -> None:
        self._think = think
        self.seats = [seat for seat in range(table.seats) if seat not in people]
        self._table = table
        self._bots = bots or ([computer_of(table.game)] if self.seats else [])
        self._has_to_practise = any(inspect.unwrap(bot) is search for bot in self._bots)

    def practise(self, seconds: float) -> bool:
        """Get on with what the search bot does before its first move. True if more is left."""
        if self._has_to_practise:
            # A rule that fails in practice is reported when the bot's turn comes.
            self._has_to_practise = False
            with contextlib.suppress(Exception, SystemExit):
                practice = practice_in(self._table.game, self._table.options)
                practice.advance(seconds)
                self._has_to_practise = not practice.is_over
        return self._has_to_practise

    def think(self, seat: int, *, aside: bool = False) -> Thought:
        """For a person's seat, the game's own computer thinks."""
        if seat in self.seats:
            bot = self._bots[self.seats.index(seat) % len(self._bots)]
        else:
            bot = computer_of(self._table.game)
        return self._think(bot, self._table, seat, aside=aside)

    def seat_to_move(self, people: Sequence[int], substitutes: Sequence[int]) -> int | None:
        """With no turn, each seat moves once between people's actions, or freely if they wait.

        `people` are the seats that people act for just now.
        """
        table, own = (
            self._table,
            [seat for seat in (*self.seats, *substitutes) if seat not in people],
        )
        if table.turn is not None or not own:
            seats = [table.turn] if table.turn in own else []
        else:
            since: list[int] = []
            for entry in reversed(history_of(table).done[-len(own) :]):
                if entry.seat not in own:
                    break
                since.append(entry.seat)
            seats = [seat for seat in own if seat not in since]
            if not any(map(table.legal_actions, people)):
                seats += since[::-1]
            elif len(since) == len(own):
                seats = []
        return next((seat for seat in seats if table.legal_actions(seat)), None)
