"""Reloading a game from its file, and bringing the game in progress over to the new rules."""

import contextlib
import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from cardecs._util.files import home, write_atomically
from cardecs._util.text import counted
from cardecs.authoring.catalogue import only_game
from cardecs.authoring.faults import fault_of
from cardecs.authoring.loading import afresh, forget_bytecode, run_file
from cardecs.authoring.sources import Sources
from cardecs.errors import InputError, RefusedError
from cardecs.host.files import FileStore
from cardecs.host.opening import saved_match
from cardecs.match.match import Match
from cardecs.match.offers import Offers
from cardecs.rules.declaration import declaration_of
from cardecs.rules.engine import engine_of, history_of
from cardecs.rules.game import Game
from cardecs.rules.record import Record, read_action, recalling, record_of, start_of
from cardecs.rules.table import Table


class Reloaded(NamedTuple):
    """`is_whole` is False if the new rules refused an action."""

    match: Match
    news: str
    is_whole: bool


class _CutShort(NamedTuple):
    """A game that the rules stopped, and what the people at the table had done of it by then."""

    record: Record
    made: object


class Reloader:
    """Reloads a game when its file changes, and replays the moves so far.

    `vet` may raise to turn a new table away. `tell` hears where a game that was cut short is kept.
    """

    def __init__(
        self,
        path: Path,
        tell: Callable[[str], None],
        vet: Callable[[Table], None] = lambda table: None,
    ) -> None:
        self.path = path
        self.sources = Sources(path)
        self._tell, self._vet = tell, vet
        self._cut_short: _CutShort | None = None

    def reload(self, old: Match) -> Reloaded:
        """If it raises, the old match and its save are as they were."""
        for file in self.sources.changed():
            forget_bytecode(file)
        self.sources.mark()
        try:
            with afresh(self.path):
                reloaded = self._carry_over(old, self._load(old.table.game))
        except (Exception, SystemExit) as error:
            line = fault_of(error).line
            self.sources.note_outcome([Path(line.file)] if line else [])
            raise
        self.sources.note_outcome(None)
        return reloaded

    def _load(self, old: Game) -> Game:
        """A menu may have led to another of the file's games."""
        module = run_file(self.path)
        games = [g for g in vars(module).values() if isinstance(g, Game) and g.name == old.name]
        return games[0] if len(games) == 1 else only_game(module, self.path)

    def _carry_over(self, old: Match, game: Game) -> Reloaded:
        record = record_of(old.table)
        if self._cut_short is not None and self._cut_short.made == _made_by_people(record):
            record = self._cut_short.record
        table = _start_like(replace(record, options=_chosen_options(old.table, game)), game, old)
        reached, reason = _replay(record, table)
        seating = declaration_of(game).seats_for(table.options)
        for seat in range(seating.people):
            Offers(table, seat)
        self._vet(table)

        total, name = len(record.actions), self.path.name
        news = f"Reloaded {name}" + (f" and replayed {counted(total, 'action')}." if total else ".")
        if reached < total:
            news = (
                f"Reloaded {name} and replayed {reached} of {counted(total, 'action')}. "
                f"The next is refused: {reason} "
                "The rest come back if you mend the rules before you play on."
            )
        if reason is not None:
            self._keep(record)
        names = {bot: name for name, bot in declaration_of(old.table.game).bots.items()}
        bots = [declaration_of(game).bots.get(names.get(bot, ""), bot) for bot in old.bots]
        if isinstance(old.store, FileStore):
            match = saved_match(table, old.store.save.continued_by(table), bots)
        else:
            match = Match(table, store=old.store, bots=bots)
        match.deals_winnable = old.deals_winnable
        self._cut_short = _CutShort(record, _made_by_people(record_of(table))) if reason else None
        return Reloaded(match, news, reached >= total)

    def _keep(self, record: Record) -> None:
        data = record.to_json()
        name = f"{self.path.stem}-{hashlib.sha256(data).hexdigest()[:8]}.json"
        path = home() / "saves" / "before-reload" / name
        try:
            if not path.exists():
                write_atomically(path, data, private=True)
                self._tell(f"The game as it stood before the reload is kept as {path}.")
        except OSError as error:
            self._tell(f"The game as it stood cannot be kept in {path.parent}: {error.strerror}.")


def _made_by_people(record: Record) -> object:
    """The computer plays on after a reload, and that must not count as giving up the rest."""
    automatic = set(record.automatic)
    return record.seed, [a for index, a in enumerate(record.actions) if index not in automatic]


def _chosen_options(old: Table, game: Game) -> dict[str, Any]:
    """Those that differ from the old defaults and still fit, so that a new default takes effect."""
    defaults, chosen = declaration_of(old.game).options_class(), {}
    for name, option in declaration_of(game).options.items():
        if name in declaration_of(old.game).options:
            value = getattr(old.options, name)
            try:
                if value != getattr(defaults, name):
                    chosen[name] = option.read(value)
            except InputError:
                continue
    return chosen


def _start_like(record: Record, game: Game, old: Match) -> Table:
    try:
        return start_of(record, game)
    except InputError as error:
        if fault_of(error).line is not None and not (record.kept or record.checkpoint):
            raise
    # What was kept no longer fits its class.
    kept: list[object] = [old.store.recall(kind) for kind in declaration_of(game).kept_kinds]
    return game.start(seed=old.table.seed, options=record.options, kept=kept)


def _replay(record: Record, table: Table) -> tuple[int, str | None]:
    """How many actions were made, undone ones included, and why the next was not."""
    automatic, reason = set(record.automatic), None
    for index, written in enumerate([*record.actions, *record.undone]):
        with contextlib.ExitStack() as stack:
            try:
                stack.enter_context(recalling(written, table))
                action, seat = read_action(written, table)
                reason = table.refusal(action, seat)
            except (InputError, RefusedError) as error:
                # It may name a pile, a card or a field that the game no longer has.
                reason = str(error)
            if reason is not None:
                break
            engine_of(table).do(action, seat, automatic=index in automatic)
    reached = len(history_of(table).done)
    while len(history_of(table).done) > len(record.actions):
        history_of(table).step_back()
    return reached, reason
