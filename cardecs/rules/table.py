"""The Table: one game in progress, as its rules read and change it. Its parts do the work."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from cardecs._util.text import quote
from cardecs.cards.card import Card
from cardecs.cards.chance import Chance
from cardecs.components.layout import Anchor
from cardecs.components.roles import Draws, Owner
from cardecs.components.scoring import Round
from cardecs.components.seating import Dealer, Team
from cardecs.components.structure import Contents
from cardecs.errors import SetupError
from cardecs.protocol.views import View
from cardecs.rules import creating, money, moving
from cardecs.rules.actions import Action
from cardecs.rules.announcing import Said
from cardecs.rules.bookkeeping import TABLE, Directory, Drawn, Issued, Outcome, Score, Turn, turn_of
from cardecs.rules.changing import require_kind
from cardecs.rules.engine import Engine
from cardecs.rules.entities import Entity, Pile, Player, TableCard
from cardecs.rules.events import Event
from cardecs.rules.flow import scoring
from cardecs.rules.flow.runner import FlowRunner
from cardecs.rules.flow.steps import Step, StepLike
from cardecs.rules.history import History, Undo
from cardecs.rules.instances import copied_slots
from cardecs.rules.journal import Journal
from cardecs.rules.luck import Luck
from cardecs.rules.pieces import Pieces
from cardecs.rules.pile_rules import Accepts, Gives
from cardecs.rules.readonly import ActionList, ScoreList, WinnerList
from cardecs.rules.transaction import Transaction
from cardecs.rules.views import view_of

if TYPE_CHECKING:
    from cardecs.rules.game import Game

T = TypeVar("T")
C = TypeVar("C")
S = TypeVar("S", bound=Step)

_SHAPING = frozenset({Directory, Anchor, Accepts, Gives, Draws, Owner})
_dealer_of = functools.lru_cache(maxsize=64)(Dealer)
_FIRST_DEALER, _FIRST_ROUND = Dealer(-1), Round(1)


class Table(Entity):
    """Made by `Game.start`. Where `seat` is left out, it is the seat whose turn it is."""

    __slots__ = (
        "__weakref__",
        "_engine",
        "_history",
        "_pieces",
        "_transaction",
        "game",
        "options",
        "seats",
    )

    def __init__(
        self, game: Game, options: Any, seats: int, seed: int | None, undo: Undo, is_watched: bool
    ) -> None:
        self.game = game
        self.options = options
        self.seats = seats
        """How many seats there are."""
        journal, systems = Journal(_SHAPING, is_watched), game._declaration.systems_for(is_watched)
        own = Directory({}), Issued(TABLE + seats), Drawn(), Turn()
        journal.stores.append({type(component): component for component in own})
        Entity.__init__(self, self, TABLE, journal)
        self._pieces = Pieces(self, seats)
        self._transaction = Transaction(self._pieces, Luck(self, seed), systems)
        if game._declaration.flow is not None:
            self._transaction.flow = FlowRunner(self)
        self._history = History(journal, undo)
        self._engine = Engine(self._transaction, self._history)

    def __repr__(self) -> str:
        return "The table"

    # Finding things.

    def __getitem__(self, name: str) -> Pile:
        """The pile of that name."""
        if not isinstance(name, str):
            mend = "Use it as it is." if isinstance(name, Pile) else "Pass one, in quotes."
            raise SetupError(f"table[...] takes a pile's name, and was given {quote(name)}. {mend}")
        return self._pieces.as_pile(name)

    def __contains__(self, name: str) -> bool:
        """Whether there is a pile of that name."""
        return name in self._store[Directory].piles

    def piles(self, group: str | None = None, *, missing_ok: bool = False) -> list[Pile]:
        """Every pile in declared order, or those of one group.

        The group 'supply' is 'supply-0' and up or, if none is numbered, such as 'supply-Gold'.
        A group that has never had a pile is an error, unless it is `missing_ok`.
        """
        return self._pieces.group(group, missing_ok)

    def chips(self, group: str) -> tuple[int, ...]:
        """The money in each pile of a group."""
        return self._pieces.chips_in(group)

    def card(self, spelling: str) -> TableCard:
        """The card of a `ref`, or the first of a name such as 'KS' or '10♦', hidden or not."""
        return self._pieces.spelt(spelling)

    def seat(self, number: int | Player) -> Player:
        """The player in a seat, who may hold a game's components."""
        if type(number) is not int or not 0 <= number < self.seats:
            number = self._pieces.require_seat(number)
        return self._pieces.seats[number]

    @property
    def players(self) -> list[Player]:
        """One for each seat, clockwise from seat 0."""
        return list(self._pieces.seats)

    @property
    def teams(self) -> list[list[Player]]:
        """The players of each partnership. Without `Seats(teams=)`, each player is alone in one."""
        count = max([player.team for player in self._pieces.seats]) + 1
        return [self._pieces.seats[number::count] for number in range(count)]

    @property
    def dealer(self) -> Player:
        """At first the last seat. `Rounds` passes the deal on, and a rule may set it."""
        return self._pieces.seats[self.get(Dealer, _FIRST_DEALER).seat]

    @dealer.setter
    def dealer(self, player: Player | int) -> None:
        self.set(_dealer_of(self._pieces.require_seat(player)))

    def query(self, kind: type[C]) -> list[tuple[Entity, C]]:
        """Every entity with a component of this type: the table, the seats, then pile by pile."""
        require_kind(kind, "query")
        # Not in order of creation, which would tell where a shuffled card began.
        entities: list[Entity] = [self, *self._pieces.seats]
        for pile in [self._pieces.piles[number] for number in self._pieces.directory.values()]:
            entities.append(pile)
            entities += pile._store[Contents]
        return [(entity, entity._store[kind]) for entity in entities if kind in entity._store]

    def position(self) -> dict[str, list[str]]:
        """Every pile as a record writes it: bottom card first, '-' before a face-down one."""
        return {
            pile.name: [card.code if card.face_up else f"-{card.code}" for card in pile]
            for pile in self.piles()
        }

    def view(self, seat: int | None = None) -> View:
        """All that a seat may know of the table now, and nothing else."""
        return view_of(self, self._engine.seat_or_turn(seat))

    @property
    def watched(self) -> bool:
        """False in a simulation or a bot's imagination, where nobody will see a label."""
        return self._journal.is_watched

    # The verbs.

    def pile(self, name: str, *components: object, cards: Iterable[Card] = ()) -> Pile:
        """Declare a pile. Its `cards`, bottom first, lie face down unless it has a `Face`."""
        return creating.add_pile(self._transaction, name, components, cards)

    def anchor(self, name: str, *components: object) -> Pile:
        """Declare a point, at a `Position`, for a `Label` or a `Badge` that belongs to no pile.

        `table[name]` finds it. It holds no cards, and is not among `piles`.
        """
        return self.pile(name, Anchor(), *components)

    def remove_pile(self, pile: Pile | str) -> None:
        """Take an empty pile off the table. Events that name it can still be read."""
        creating.remove_pile(self._transaction, self._pieces.as_pile(pile))

    def add_cards(self, cards: Iterable[Card], to: Pile | str) -> list[TableCard]:
        """Bring new cards into the game, on top of a pile."""
        return creating.add_cards(self._transaction, cards, self._pieces.as_pile(to))

    def remove_cards(self, cards: TableCard | Iterable[TableCard]) -> None:
        """Take cards out of the game."""
        creating.remove_cards(self._transaction, self._pieces.as_cards(cards))

    def move(
        self,
        cards: TableCard | Iterable[TableCard],
        to: Pile | str,
        *,
        face_up: bool | None = None,
        at: int | None = None,
    ) -> None:
        """Put cards on top of a pile in the order given, whatever its rules say.

        They are turned to `face_up` if that is given, or else to the pile's `Face` if it has one.
        With `at`, they go in above that many of the pile's other cards: 0 is the bottom.
        """
        moving.move(self._transaction, cards, self._pieces.as_pile(to), face_up, at)

    def deal(
        self,
        source: Pile | str,
        to: Pile | str,
        count: int = 1,
        *,
        face_up: int | bool | None = None,
    ) -> None:
        """Deal from the top, one card at a time.

        `face_up` is as for `move`, or else a number: that many of the last go up, the rest down.
        """
        stock, target = self._pieces.as_pile(source), self._pieces.as_pile(to)
        moving.deal(self._transaction, stock, target, count, face_up)

    def flip(self, card: TableCard, *, face_up: bool | None = None) -> None:
        """Turn a card over where it lies, or to the side given."""
        moving.flip(self._transaction, self._pieces.as_card(card), face_up)

    def shuffle(self, pile: Pile | str) -> None:
        """Shuffle a pile. No seat can follow a card through it."""
        moving.shuffle(self._transaction, self._pieces.as_pile(pile))

    def pay(self, source: Pile | str, target: Pile | str, amount: int) -> None:
        """Move money between two piles that have `Chips`. Paying 0 does nothing."""
        payer, payee = self._pieces.as_pile(source), self._pieces.as_pile(target)
        money.pay(self._transaction, payer, payee, amount)

    def emit(self, event: Event) -> None:
        """Announce one of a game's own events, to its rule systems and to the seats."""
        if not isinstance(event, Event):
            raise SetupError(f"{quote(event)} is not an event. Emit an instance of an Event class.")
        self._transaction.end_beat("none", event)

    def say(self, words: str, *, by: Player | int | Iterable[Player | int] = ()) -> None:
        """Tell everyone something. With `by`, give the words as they follow "you": 'pass'."""
        if self._journal.is_watched:
            who = by if isinstance(by, Iterable) else [by]
            self.emit(Said(str(words), tuple([self._pieces.require_seat(each) for each in who])))

    # The flow.

    def push(self, *steps: StepLike, player: Player | int | None = None) -> None:
        """Run these steps next, before the flow goes on: by default for the seat that is acting."""
        self._flow().push(steps, None if player is None else self._pieces.require_seat(player))

    def end_phase(self, name: str | None = None) -> None:
        """Once this rule returns, skip the rest of that phase, or by default of the innermost."""
        self._flow().end_phase(name)

    @property
    def phase(self) -> str:
        """The name of the innermost phase that is under way, if there is one."""
        for frame in self._flow().frames():
            if frame.step.name:
                return frame.step.name
        return ""

    @property
    def round(self) -> int:
        """The number of the hand that `Rounds` is playing, from 1."""
        return self.get(Round, _FIRST_ROUND).number

    @property
    def active_player(self) -> Player | None:
        """Whose turn of `Turns` it is, even while another seat is being asked something."""
        for frame in self._flow().frames():
            if frame.step.name == "turn" and frame.seat is not None:
                return self._pieces.seats[frame.seat]
        return None

    def running(self, kind: type[S]) -> S | None:
        """The innermost step of that class that is under way. A kit's actions find it so."""
        for frame in self._flow().frames():
            if isinstance(frame.step, kind):
                return frame.step
        return None

    @property
    def arranged(self) -> bool:
        """Whether the cards lie as a written position put them, so that the deal is already made.

        It holds from the start of the flow until the first action.
        """
        return self._flow().place.is_arranged

    def _flow(self) -> FlowRunner:
        if self._transaction.flow is None:
            raise SetupError(f"{self.game.name!r} has no flow. Give it one: game.flow = ...")
        return self._transaction.flow

    # Chance.

    @property
    def seed(self) -> int:
        """The number that deals this game again."""
        # A rule that reads it may seed a generator of its own.
        self._transaction.luck.was_taken = True
        return self._transaction.luck.chance.seed

    @seed.setter
    def seed(self, seed: int) -> None:
        self._transaction.luck.chance = Chance(seed)

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """A new list in random order, from the table's own generator."""
        self._transaction.luck.was_taken = True
        return self._transaction.luck.shuffled(items)

    def pick(self, weights: Mapping[T, float] | Iterable[tuple[T, float]]) -> T | None:
        """One item, as likely as its weight, from the table's own generator."""
        self._transaction.luck.was_taken = True
        return self._transaction.luck.pick(weights)

    # The turn, the score and the end.

    @property
    def turn(self) -> int | None:
        """The seat to act, or None if any may. A rule may set it."""
        return self._store[Turn].seat

    @turn.setter
    def turn(self, seat: int | Player | None) -> None:
        if seat != self._store[Turn].seat or type(seat) is not int:
            turn = turn_of(None if seat is None else self._pieces.require_seat(seat))
            self._journal.write(TABLE, Turn, turn)

    def pass_turn(self) -> None:
        """Give the turn to the next seat."""
        self.turn = (self._engine.seat_or_turn(None) + 1) % self.seats

    @property
    def scores(self) -> list[int]:
        """Each seat's points. Only `score` changes them."""
        return ScoreList([seat._store[Score].points for seat in self._pieces.seats])

    def score(
        self, points: int, *, seat: int | Player | None = None, floor: int | None = None
    ) -> None:
        """Add points, by default for the seat that is acting, never ending below `floor`.

        Partners have one score.
        """
        scorer = self._pieces.seats[self._transaction.actor] if seat is None else self.seat(seat)
        before = scorer._store[Score].points
        total = floor if floor is not None and before + points < floor else before + points
        if total != before:
            for player in self.teams[scorer.team] if Team in scorer._store else (scorer,):
                score = copied_slots(player._store[Score], {"points": total})
                self._journal.write(player._number, Score, score)

    def score_round(
        self,
        points: Iterable[int],
        details: Mapping[str, Iterable[object]] | None = None,
        *,
        title: str = "",
    ) -> None:
        """Score a round, with points for each seat or for each team, and add it to the sheet.

        `details` are more rows for its summary, such as `{"Tricks": [3, 4, 5, 1]}`.
        `title` names its line, in place of "Hand 3".
        """
        scoring.score_round(self, points, details or {}, title)

    @property
    def over(self) -> bool:
        return Outcome in self._store

    @property
    def winners(self) -> list[int]:
        return WinnerList(self.get(Outcome, Outcome(())).winners)

    def finish(self, winners: Iterable[int | Player] = ()) -> None:
        """End the game. Partners win together. Only the first call counts."""
        if isinstance(winners, int | Player):
            raise SetupError(f"finish takes a list of the seats that won. Write [{winners}].")
        if not self.over:
            seats = tuple([self._pieces.require_seat(seat) for seat in winners])
            if seats and Team in self._pieces.seats[0]._store:
                teams = {self._pieces.seats[seat].team for seat in seats}
                seats = tuple([each.seat for each in self._pieces.seats if each.team in teams])
            self.set(Outcome(seats))
            self.emit(self._engine.finished(seats))

    # Playing.

    def refusal(self, action: Action, seat: int | None = None) -> str | None:
        """Why this action is not allowed now, or None if it is. Everything else asks this."""
        return self._engine.refusal(action, self._engine.seat_or_turn(seat))

    def legal_actions(self, seat: int | None = None) -> list[Action]:
        """Every action on offer that `refusal` allows."""
        return self._engine.legal_actions(self._engine.seat_or_turn(seat))

    def do(self, action: Action, seat: int | None = None) -> None:
        """Apply an action and run the rule systems, or raise RefusedError and change nothing."""
        self._engine.do(action, self._engine.seat_or_turn(seat))

    @property
    def actions(self) -> list[Action]:
        """Every action done so far and not undone."""
        self._history.reads += 1
        return ActionList([entry.action for entry in self._history.done])

    def undo(self, seat: int | None = None) -> None:
        """Take back the last action, or raise RefusedError if the game does not allow it."""
        self._history.undo(seat)

    def redo(self) -> None:
        """Do again what `undo` took back. Any new action ends that chance."""
        self._history.redo()
