"""Hints that never go round in circles."""

from typing import NamedTuple

from cardecs.play.scene import Scene
from cardecs.play.search import Search
from cardecs.rules.actions import Action, Aim, Drag, Pick, Tap, gestures_of
from cardecs.rules.entities import Pile
from cardecs.rules.table import Table
from cardecs.rules.views import handle_of


class Hint(NamedTuple):
    """An action in words, with the handles of the cards and the pile to light up."""

    action: Action
    wording: str
    cards: tuple[int, ...] = ()
    pile: str | None = None


class Advisor:
    def __init__(self, table: Table, seat: int) -> None:
        self._table = table
        self._seat = seat
        self._search: Search | None = None
        self._plan: tuple[Action, ...] = ()
        self._advised: set[tuple[str, Action]] = set()

    @property
    def is_thinking(self) -> bool:
        if self._plan or isinstance(self._table.game, Scene) or not self._table.game._hints:
            return False
        return self._search is None or not self._search.done

    @property
    def dead_end(self) -> str | None:
        return None if self._search is None else self._search.dead_end

    @property
    def favourite(self) -> Action | None:
        """The next action of a line that the player has been shown."""
        return self._plan[0] if self._plan else None

    def note_change(self, done: Action | None) -> None:
        """The table has changed: by this one action, or (None) in some other way."""
        # A line may give ground before it gains. Searching afresh there would only take it back.
        self._plan = self._plan[1:] if done is not None and done == self.favourite else ()
        self._search = None

    def think(self, actions: int) -> None:
        if self.is_thinking:
            self._search = self._search or Search(self._table, self._seat)
            self._search.advance(actions)

    def hint(self) -> Hint | None:
        """Finishes any thinking first. None if there is nothing worth trying."""
        while self.is_thinking:
            self.think(100)
        if not self._plan and (search := self._search) is not None:
            self._plan = search.plan or (self._anything_untried() if search.is_open_ended else ())
        action = self.favourite
        if action is None:
            return None
        hint = Hint(action, action.wording(self._table, self._seat).removesuffix(".") + ".")
        match next(iter(gestures_of(action, self._table, self._seat)), None):
            case Drag(cards, to):
                return hint._replace(cards=tuple(map(handle_of, cards)), pile=to.name)
            case Aim(card):
                return hint._replace(cards=(handle_of(card),))
            case Pick(cards):
                return hint._replace(cards=tuple(map(handle_of, cards)))
            case Tap(target):
                if isinstance(target, Pile):
                    return hint._replace(pile=target.name)
                return hint._replace(cards=(handle_of(target),))
        return hint

    def _anything_untried(self) -> tuple[Action, ...]:
        """For when no action can be judged better: an action not yet advised in this position."""
        view = self._table.view(self._seat)
        position = repr((view.piles, view.status.components, view.status.seats, view.status.scores))
        for action in self._table.legal_actions(self._seat):
            if (position, action) not in self._advised:
                self._advised.add((position, action))
                return (action,)
        return ()
