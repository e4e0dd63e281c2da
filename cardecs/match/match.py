"""The Match: a table, who sits at it, and every change that is made to it in play."""

import dataclasses
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property

from cardecs.ai.hints.finish import Finish, find_finish
from cardecs.ai.solving.solver import SEARCHING, Hunt, seek_winnable
from cardecs.ai.thought import Think, Thought
from cardecs.components.seating import Intermission, StandIn
from cardecs.errors import RefusedError
from cardecs.formats import rewound
from cardecs.match.channel import Channel
from cardecs.match.clocks import Clocks
from cardecs.match.computer import Computer
from cardecs.match.conveniences import next_conveniences
from cardecs.match.scene import Scene
from cardecs.match.scripts import Scripts
from cardecs.match.store import Store
from cardecs.protocol.messages import Notice
from cardecs.protocol.requests import NOTHING_SHOWN
from cardecs.rules.actions import Action
from cardecs.rules.announcing import Revealed
from cardecs.rules.checkpoints import take_checkpoint
from cardecs.rules.decision import Bot
from cardecs.rules.declaration import declaration_of
from cardecs.rules.engine import engine_of, history_of
from cardecs.rules.flow_checkpoints import checkpoint_between_hands
from cardecs.rules.game import Game
from cardecs.rules.history import Undo
from cardecs.rules.journal import Beat
from cardecs.rules.keeping import kept_on
from cardecs.rules.options import chosen_options
from cardecs.rules.record import require_recordable
from cardecs.rules.table import Table
from cardecs.rules.viewer import computers_names, names_at

_ACTIONS_TO_A_CHECKPOINT = 50
_OF_A_POSITION = ("computers_seat", "stuck", "finish")


class Match:
    """The only holder of a table in play. Requests and time go in, and messages come out.

    `people` are the seats that people play, by default those that the game says, and `names` are
    theirs by seat. The computer plays the rest, with `bots` or else the game's own. In a replay,
    nobody plays. Methods raise RefusedError with the reason when they cannot do what they say.
    """

    def __init__(
        self,
        table: Table,
        *,
        people: Collection[int] | None = None,
        names: Mapping[int, str] | None = None,
        bots: Sequence[Bot] = (),
        store: Store | None = None,
        is_replay: bool = False,
        think: Think = Thought,
    ) -> None:
        self.think = think
        self.substitutes: tuple[int, ...] = ()
        """The people for whom the computer plays just now."""
        self.undoes_by_agreement = False
        """Whether the host asks the others first. An undo may then go back over their moves."""
        self._names = dict(names or {})
        self.bots = bots
        self.store = store or Store()
        self.is_replay = is_replay
        self.channels: list[Channel] = []
        self.tables = 0
        """How many tables there have been."""
        self.deals_winnable = False
        self.thinks_aside = False
        """Whether bots and hints may think in threads, while the host goes on calling `advance`."""
        self.is_authors = False
        """Whether the game is played from its author's file, who may then see what is hidden."""
        self.report: Callable[[str], None] = lambda news: self.tell(news, is_trouble=True)
        """Hears once of each way in which a bot fails."""
        self.leaving_for: Game | str | None = None
        """Where a viewer has asked the host to go: a game, or a name in the gallery."""
        self.seeking: str | None = None
        """How the search for a winnable deal is going, while there is one."""
        self._hunt: Hunt[Table] | None = None
        self._people = people
        self._failures: set[str] = set()
        self._sit_at(table)

    def join(self, seats: Sequence[int] | None = None, *, after: int = NOTHING_SHOWN) -> Channel:
        """A connection for whoever plays these seats: none for a spectator, or by default all.

        Its revisions and offers are numbered from above `after`, the last of an earlier connection.
        """
        if strays := [seat for seat in seats or () if seat not in self.people]:
            raise RefusedError(f"Seat {strays[0]} is not for a person. Choose from {self.people}.")
        self.channels.append(channel := Channel(self, seats, after))
        return channel

    def substitute(self, seats: Collection[int]) -> None:
        """Have the computer play for these people, and for no others."""
        if (substitutes := tuple(sorted(seats))) != self.substitutes:
            self.substitutes = substitutes
            self._forget_position()
            for channel in self.channels:
                channel.is_behind = True

    def advance(self, seconds: float) -> None:
        """Let time pass: for the computer's turns, timed actions, a race, scripts and hints."""
        if not self.is_halted:
            # Each prompt first, so that rules which fail in this position halt the match.
            for channel in self.channels:
                if channel.is_behind:
                    channel.catch_up()
            self.clocks.advance(seconds)
            for channel in self.channels:
                channel.hints.think()

    def close(self) -> None:
        """Let go of the table, which may outlive the match. Twice is harmless."""
        for channel in list(self.channels):
            channel.close()
        self.history.unsubscribe(self._on_change)

    @property
    def is_busy(self) -> bool:
        """Whether `advance` has work to do that waits for nothing but the viewers."""
        return not self.is_halted and (
            bool(self.scripts.running or self.seeking)
            or self.clocks.awaits_the_computer
            or any(channel.hints.has_work for channel in self.channels)
        )

    @property
    def names(self) -> dict[int, str]:
        """The host's names for the seats, and the computer's own where its seats have plates."""
        return computers_names(self.table, self.people, self._names.values()) | self._names

    def played_by(self, seat: int) -> int:
        """The seat for which that person acts: their own, or the computer's as a `StandIn`."""
        stand_in = self.table.seat(seat).get(StandIn) if self.is_played else None
        is_free = stand_in is not None and stand_in.seat in self.computer.seats
        return stand_in.seat if stand_in is not None and is_free else seat

    @property
    def scene(self) -> Scene | None:
        return self.table.game if isinstance(self.table.game, Scene) else None

    @property
    def is_played(self) -> bool:
        return not self.is_replay and self.scene is None

    @property
    def is_racing(self) -> bool:
        return self.pace is not None and self.table.turn is None and not self.table.over

    @cached_property
    def computers_seat(self) -> int | None:
        """The seat that the computer should move for now. A race has its own clocks instead."""
        if not self.is_played or self.is_racing or (self.people and self.table.get(Intermission)):
            return None
        present = [self.played_by(seat) for seat in self.people if seat not in self.substitutes]
        return self.computer.seat_to_move(present, self.substitutes)

    @cached_property
    def stuck(self) -> str | None:
        """Why a game for several cannot go on, though it is not over."""
        table = self.table
        seats = range(table.seats) if table.turn is None else [table.turn]
        if table.seats == 1 or table.over or not self.is_played:
            return None
        if any(map(table.legal_actions, seats)):
            return None
        names = names_at(table, self.names)
        who = "No player has a" if table.turn is None else f"{names[table.turn]} has no"
        return f"{who} legal move, so the game cannot go on."

    @cached_property
    def finish(self) -> Finish | None:
        return None if self.is_replay else find_finish(self.table)

    def tell(self, news: str, *, is_trouble: bool = False) -> None:
        for channel in self.channels:
            channel.post(Notice(news, is_trouble))

    def do(self, action: Action, seat: int) -> None:
        """Make a person's action, and what the game then does for their convenience."""
        if self.is_replay:
            raise RefusedError("This is a replay. Undo and Redo step through it.")
        with self.store.changing():
            self._act(action, seat, automatic=False)
            for convenience in next_conveniences(self.table, seat):
                self._act(convenience, seat, automatic=True)
            if self.finish is not None and not self.finish.costs_points:
                self._play_out(self.finish, asked=False)
            self._store()

    def carry_out(self, thought: Thought) -> bool:
        """Make a bot's move. False if, in a race, the table has changed and no longer allows it."""
        if thought.failure is not None and thought.failure not in self._failures:
            self._failures.add(thought.failure)
            self.report(thought.failure)
        if thought.action is None and thought.failure is not None:
            # Even a random move failed, so the rules are at fault. Let them raise here.
            thought = self.computer.think(thought.seat)
        with self.store.changing():
            if thought.action is None or self.table.refusal(thought.action, thought.seat):
                return False
            engine_of(self.table).do(thought.action, thought.seat, automatic=True)
            self._store(can_wait=self.is_racing)
        return True

    def finish_now(self) -> None:
        with self.store.changing():
            if self.finish is None:
                raise RefusedError("The game is not decided yet.")
            self._play_out(self.finish, asked=True)
            self._store()

    def undo_refusal(self, seats: Collection[int], seat: int) -> str | None:
        """For a viewer who plays these seats, and now this one."""
        history = self.history
        if self.is_replay:
            return None if history.done else "There is nothing to undo."
        if self.undoes_by_agreement and self.table.over:
            return "The game is over."
        if self.undoes_by_agreement and history.undo_policy is not Undo.NEVER:
            for age, entry in enumerate(reversed(history.done), 1):
                if entry.seat in seats and not entry.automatic:
                    return "That is too long ago." if history.steps - age < history.sealed else None
            return "There is nothing to undo."
        if reason := history.undo_refusal(seat):
            return reason
        if next(entry for entry in reversed(history.done) if not entry.automatic).seat not in seats:
            return "Another player has moved since."
        if history.undo_policy is Undo.UNTIL_REVEAL and any(
            isinstance(beat.event, Revealed) for beat in history.done[-1].beats
        ):
            return "That showed the others' answers, so it cannot be undone."
        # Or it would hang on whether the player or the bot was quicker.
        if history.undo_policy is Undo.UNTIL_REVEAL and self.computers_seat is not None:
            return "The turn has passed to another player."
        return None

    def undo(self, seats: Collection[int], seat: int) -> None:
        """The computer's replies go back with the action that they answered."""
        if reason := self.undo_refusal(seats, seat):
            raise RefusedError(reason)
        with self.store.changing(is_retracing=True):
            if self.is_replay:
                self.history.step_back()
            elif self.undoes_by_agreement:
                while (entry := self.history.step_back()).automatic or entry.seat not in seats:
                    pass
            else:
                self.table.undo(seat)
            self.store.store(self.table)

    def can_redo(self, seats: Collection[int]) -> bool:
        undone = [] if self.undoes_by_agreement else self.history.undone
        return bool(undone) and (
            undone[-1].seat in seats or undone[-1].seat not in self.people or self.is_replay
        )

    def redo(self, seats: Collection[int]) -> None:
        if not self.can_redo(seats):
            raise RefusedError("There is nothing to redo.")
        with self.store.changing(is_retracing=True):
            self.table.redo()
            self.store.store(self.table)

    @property
    def restart_deals(self) -> bool:
        """Against another seat the same deal would be played knowing cards that were hidden."""
        is_open = self.open_hands and len(self.people) == self.table.seats
        return self.table.seats > 1 and not (is_open or self.is_replay)

    def restart(self) -> None:
        """Back to the start, of a new deal if `restart_deals`.

        Otherwise, where undo is free, redo brings the old game back.
        """
        table = self.table
        if self.history.undo_policy is Undo.NEVER:
            raise RefusedError("This game does not allow a deal to be played again.")
        if self.restart_deals:
            self.change_table(self.next_table())
        elif self.history.undo_policy is Undo.FREELY or self.is_replay:
            self._stand_up()
            with self.store.changing(is_retracing=True):
                if self.is_replay:
                    rewound(table)
                while self.history.undo_refusal(None) is None:
                    table.undo()
                self._sit_at(table)
        else:
            again = table.game.start(
                seed=table.seed,
                options=dataclasses.asdict(table.options),
                position=self.history.origin.position,
                kept=kept_on(table) if self.storage.sandbox else self.store.kept_after(table),
            )
            self.change_table(again)

    @property
    def next_options(self) -> dict[str, object]:
        """For a new deal: as they are, but for one that would give this same deal again."""
        declared = declaration_of(self.table.game)
        # Options that are kept may have been changed in play.
        options = chosen_options(self.table.get(declared.options_class, self.table.options))
        if (name := declared.deal_option) is not None:
            options[name] = getattr(declared.options_class(), name)
        return options

    def next_table(self, options: Mapping[str, object] | None = None) -> Table:
        if self.is_replay:
            raise RefusedError("This is a replay. Use `cardecs play` for a new deal.")
        chosen = {**self.next_options, **(options or {})}
        return self.table.game.start(options=chosen, kept=self.store.kept_after(self.table))

    def new_deal(self, options: Mapping[str, object] | None = None) -> None:
        """If it `deals_winnable`, this only begins the search, which the host drives by `seek`."""
        table = self.next_table(options)
        if self.deals_winnable:
            self._hunt, self.seeking = seek_winnable(table, is_seeded=False), SEARCHING
        else:
            self.change_table(table)

    def seek(self) -> bool:
        """Take one small step of the search for a winnable deal. True if there is more to do."""
        if self.seeking is None or self._hunt is None:
            return False
        # Taken off first, so that a rule that raises ends the search.
        news, self.seeking = self.seeking, None
        try:
            self.seeking = next(self._hunt) or news
        except StopIteration as end:
            self.change_table(end.value)
        return self.seeking is not None

    def leave_sandbox(self) -> None:
        """Go on with the latest game that counts, since a new one might forfeit a stake."""
        game = self.table.game
        is_endless = declaration_of(game).saving.checkpoint is not None
        table = self.store.load_latest_that_counts() if is_endless else None
        self.change_table(table or game.start(kept=self.store.kept_after(self.table)))

    def change_table(self, table: Table) -> None:
        self._stand_up()
        self._sit_at(table)

    def _sit_at(self, table: Table) -> None:
        seating = declaration_of(table.game).seats_for(table.options)
        usual = range(1 if self.is_replay and not seating.open_hands else seating.people)
        self.people = [
            seat
            for seat in range(table.seats)
            if seat in (usual if self._people is None else self._people)
        ]
        self.table, self.history, self.open_hands = table, history_of(table), seating.open_hands
        self.pace = None if self.is_replay else seating.pace
        self.computer = Computer(table, self.people, self.bots, self.think)
        self.clocks = Clocks(self)
        self.scripts = Scripts(table, self.tell)
        self.seeking = None
        self.making: tuple[Action, int] | None = None
        """The person's action that is being made, with its seat."""
        self.tables += 1
        self._forget_position()
        self.history.subscribe(self._on_change)
        self.store.store(table)
        self.storage = self.store.describe(table)
        for channel in self.channels:
            channel.sit()

    def _stand_up(self) -> None:
        for channel in self.channels:
            channel.stand_up()
        self.history.unsubscribe(self._on_change)

    def _on_change(self, beat: Beat, undoing: bool) -> None:
        self._forget_position()

    def _forget_position(self) -> None:
        self.is_halted = False
        """Whether the rules raise in this position, so that nothing more is asked of them."""
        self.clocks.forget_position()
        for name in _OF_A_POSITION:
            vars(self).pop(name, None)

    def _act(self, action: Action, seat: int, *, automatic: bool) -> None:
        require_recordable(action, self.table, seat)
        self.making = action, seat
        try:
            engine_of(self.table).do(action, seat, automatic=automatic)
        finally:
            self.making = None
        for channel in self.channels:
            channel.hints.note_action(action, seat)

    def _play_out(self, finish: Finish, *, asked: bool) -> None:
        for index, action in enumerate(finish.actions):
            engine_of(self.table).do(action, 0, automatic=index > 0 or not asked)

    def _store(self, *, can_wait: bool = False) -> None:
        table = self.table
        is_endless = declaration_of(table.game).saving.checkpoint is not None and not table.over
        if is_endless and len(self.history.done) >= _ACTIONS_TO_A_CHECKPOINT:
            if declaration_of(table.game).flow is None:
                take_checkpoint(table)
            else:
                checkpoint_between_hands(table, _ACTIONS_TO_A_CHECKPOINT)
        self.store.store(table, can_wait=can_wait)
