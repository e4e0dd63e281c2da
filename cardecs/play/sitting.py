"""One player's sitting at a game: everything that a stage may ask of the rules."""

import dataclasses
from collections.abc import Iterable, Mapping
from functools import cached_property

from cardecs.cards.chance import Chance
from cardecs.errors import RefusedError
from cardecs.play.advisor import Advisor
from cardecs.play.finish import Finish, find_finish
from cardecs.play.offers import Offers
from cardecs.play.saves import Save
from cardecs.play.scene import Handler, Scene, Script, Show
from cardecs.play.shelf import Shelf
from cardecs.rules.actions import Action
from cardecs.rules.feed import Feed
from cardecs.rules.game import Game
from cardecs.rules.journal import Beat
from cardecs.rules.keeping import kept_on, take_checkpoint
from cardecs.rules.record import require_recordable
from cardecs.rules.table import Table, Undo

_MOST_REPLIES = 1000
_ACTIONS_TO_A_CHECKPOINT = 50
# Far along the table's own stream, where no deal will ever reach.
_COMPUTER_DRAWS = 1 << 31


class Sitting:
    """The player has seat 0, and the computer plays any other seat at random.

    Methods raise RefusedError with the reason when they cannot do what they say.
    """

    seat = 0

    def __init__(
        self,
        table: Table,
        save: Save | None = None,
        *,
        is_watching: bool = False,
        shelf: Shelf | None = None,
    ) -> None:
        self.is_watching = is_watching
        self.shelf = save.shelf if save else shelf or Shelf()
        self.going_to: Game | None = None
        """The game that the player has chosen from the menu."""
        self._save = save
        self._sit_at(table)

    @cached_property
    def offers(self) -> Offers:
        return Offers(self.table, self.seat)

    @cached_property
    def finish(self) -> Finish | None:
        return None if self.is_watching else find_finish(self.table)

    @property
    def can_undo(self) -> bool:
        return self.table._undo_refusal(self.seat) is None

    @property
    def can_redo(self) -> bool:
        return bool(self.table._undone)

    @property
    def can_restart(self) -> bool:
        return self.table._undo is not Undo.NEVER and bool(self.table._done)

    @property
    def scene(self) -> Scene | None:
        return self.table.game if isinstance(self.table.game, Scene) else None

    def run(self, handlers: Iterable[Handler], *arguments: object) -> None:
        """Start some of a scene's functions. The stage runs them from its next frame."""
        self.scripts += [Script(self.show, handler, *arguments) for handler in handlers]

    def set_option(self, name: str, value: object) -> None:
        """Change one of a scene's options, at once."""
        before = self.table.options
        self.show.set_options(**{name: value})
        if self.scene is not None and self.table.options != before:
            self.run(self.scene._on_change)

    def do(self, action: Action) -> None:
        if self.is_watching:
            raise RefusedError("This is a replay. Undo and Redo step through it.")
        require_recordable(action, self.table, self.seat)
        self._is_acting = True
        try:
            self.table.do(action, self.seat)
        finally:
            self._is_acting = False
        self.advisor.note_change(action)
        self._play_other_seats()
        if self.finish is not None and not self.finish.costs_points:
            self._play_out(self.finish, asked=False)
        is_endless = self.table.game._checkpoint is not None and not self.table.over
        if is_endless and len(self.table._done) >= _ACTIONS_TO_A_CHECKPOINT:
            take_checkpoint(self.table)
        self._store()

    def finish_now(self) -> None:
        if self.finish is None:
            raise RefusedError("The game is not decided yet.")
        self._play_out(self.finish, asked=True)
        self._store()

    def undo(self) -> None:
        self.table.undo(self.seat)
        self._store()

    def redo(self) -> None:
        self.table.redo()
        self._store()

    def restart(self) -> None:
        """The same deal again. Where undo is free, redo brings the old game back."""
        table = self.table
        if table._undo is Undo.NEVER:
            raise RefusedError("This game does not allow a deal to be played again.")
        self._stand_up()
        if table._undo is Undo.FREELY:
            while table._undo_refusal(self.seat) is None:
                table.undo(self.seat)
        else:
            options = dataclasses.asdict(table.options)
            table = table.game.start(
                seed=table.seed,
                options=options,
                position=table._written_position,
                kept=kept_on(table),
            )
        self._sit_at(table)

    def new_deal(self, options: Mapping[str, object] | None = None) -> None:
        if self.is_watching:
            raise RefusedError("This is a replay. Use `cardecs play` for a new deal.")
        chosen = {**dataclasses.asdict(self.table.options), **(options or {})}
        table = self.table.game.start(options=chosen, kept=kept_on(self.table))
        self._stand_up()
        self._sit_at(table)

    def moved_to(self, game: Game) -> "Sitting":
        """A sitting at another game, with the same stores."""
        if self._save is None:
            return Sitting(game.start(kept=self.shelf.recall_for(game)), shelf=self.shelf)
        return resumed(game.start(), self._save.beside(game), resumes=True)

    def _sit_at(self, table: Table) -> None:
        self.table = table
        self.feed = Feed(table, self.seat, show_deal=True)
        self.advisor = Advisor(table, self.seat)
        self._is_acting = False
        self._forget_position()
        table._watchers.append(self._on_change)
        self.show = Show(table)
        self.scripts: list[Script] = []
        if self.scene is not None:
            self.run([*self.scene._on_change, *self.scene._on_open])
        self._play_other_seats()
        self._store()

    def _stand_up(self) -> None:
        self.feed.close()
        self.table._watchers.remove(self._on_change)

    def _on_change(self, beat: Beat, undoing: bool) -> None:
        self._forget_position()
        if not self._is_acting:
            self.advisor.note_change(None)

    def _forget_position(self) -> None:
        for name in ("offers", "finish"):
            vars(self).pop(name, None)

    def _play_out(self, finish: Finish, *, asked: bool) -> None:
        for index, action in enumerate(finish.actions):
            self.table._do(action, self.seat, automatic=index > 0 or not asked)

    def _play_other_seats(self) -> None:
        table = self.table
        for _ in range(0 if self.is_watching else _MOST_REPLIES):
            seat = table.turn
            if seat is None or seat == self.seat or not (legal := table.legal_actions(seat)):
                return
            chance = Chance(table.seed, _COMPUTER_DRAWS + len(table._done))
            table._do(legal[chance.below(len(legal))], seat, automatic=True)

    def _store(self) -> None:
        if self._save is not None and self.scene is None:
            self._save.store(self.table)
        # Second, so that after a crash between the two the save is the newer, and it is believed.
        self.shelf.put(self.table, writes=self._save is None or self._save.writes)


def resumed(fresh: Table, save: Save, *, resumes: bool) -> Sitting:
    """A sitting at the saved game if there is one and it is wanted, or else at the fresh table."""
    # Loaded even when it is not wanted, so that a damaged one is set aside, not overwritten.
    saved = None if isinstance(fresh.game, Scene) else save.load()
    if saved is None or not resumes:
        if kept := save.shelf.recall_for(fresh.game):
            # The save is written first, so it is never the older of the two.
            own = fresh.game._keeps if saved is not None else ()
            kept = [saved.get(type(c), c) if saved and type(c) in own else c for c in kept]
            fresh = fresh.game.start(seed=fresh.seed, options=fresh._given_options, kept=kept)
        return Sitting(fresh, save)
    sitting = Sitting(saved, save)
    if saved.over:
        sitting.new_deal()
    return sitting
