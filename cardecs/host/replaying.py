"""Playing through every game in a file, of records or in a game's own format, and writing them."""

import contextlib
import itertools
import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import msgspec

from cardecs._util.files import refusing_unwritable, write_atomically
from cardecs._util.reading import read_text
from cardecs._util.text import listed, quote
from cardecs.authoring.catalogue import game_names, installed_game
from cardecs.authoring.faults import authors_fault
from cardecs.errors import CardecsError, InputError, RefusedError
from cardecs.formats import Formats, Reader, Transcript, moments_of, suffix_of
from cardecs.host.file_kinds import holds_records, opening_of, packaging_of, text_kind_of
from cardecs.rules.declaration import declaration_of, extension_of
from cardecs.rules.engine import history_of
from cardecs.rules.game import Game
from cardecs.rules.record import (
    MOST_ACTIONS,
    Record,
    Refused,
    play_out,
    read_documents,
    read_record,
    record_of,
    start_of,
)
from cardecs.rules.table import Table

MEGABYTES = 64
_RECORDS = (".json", ".jsonl")


class Replayed(NamedTuple):
    """`actions` and the refusal's index count as the file does."""

    table: Table
    actions: int
    refused: Refused | None


class Replayer(NamedTuple):
    """`own_game` is one that is not built in. `seed` and `options` override the file's."""

    own_game: Game | None = None
    seed: int | None = None
    options: Mapping[str, str] = {}

    def games_in(self, file: Path) -> Iterator[tuple[str, object]]:
        """Each game with its place in the file, ready for `play`."""
        if (chosen := self._reader_for(file)) is None:
            for line, document in read_documents(file):
                yield f"{file}, line {line}", document
            return
        game, reader = chosen
        for found in reader.read(read_text(file, megabytes=MEGABYTES)):
            yield str(file), found if isinstance(found, InputError) else (game, found)

    def play(self, found: object) -> Replayed:
        return self._retold(*found) if isinstance(found, tuple) else self._recorded(found)

    def _reader_for(self, file: Path) -> tuple[Game, Reader] | None:
        """By the file's suffix, or else by how it begins. None is for records."""
        suffix = suffix_of(file)
        for game in self._games(installed=suffix not in ("", *_RECORDS)):
            if suffix in extension_of(game, Formats).readers:
                return game, extension_of(game, Formats).readers[suffix]
        opening = opening_of(file)
        if (kind := packaging_of(opening)) is None:
            if holds_records(opening):
                return None
            for game in self._games():
                for reader in extension_of(game, Formats).readers.values():
                    if reader.recognises(opening):
                        return game, reader
            kind = text_kind_of(opening)
            if kind is None and (suffix in _RECORDS or "{" in opening):
                return None
        formats = [
            f"{listed(extension_of(g, Formats).readers, 'or')} for {g.name}"
            for g in self._games()
            if extension_of(g, Formats).readers
        ]
        raise InputError(
            f"{file} looks like {kind or 'text that is not a record'}. What can be replayed is "
            f"{', and '.join(['records in .json or .jsonl', *formats])}."
        )

    def _games(self, *, installed: bool = True) -> Iterator[Game]:
        if self.own_game is not None:
            yield self.own_game
        for name in game_names() if installed else ():
            # Some other package's broken game is no reason to refuse this file.
            with contextlib.suppress(InputError):
                yield installed_game(name)

    def _retold(self, game: Game, transcript: Transcript) -> Replayed:
        seed = transcript.seed if self.seed is None else self.seed
        if seed is None and transcript.position is not None:
            seed = 0  # As for a record, so that a file plays the same every time.
        table = game.start(
            seed=seed,
            options={**transcript.options, **self.options},
            position=transcript.position,
        )
        for index, step in enumerate(transcript.steps):
            try:
                step(table)
            except RefusedError as error:
                return Replayed(table, index, Refused(index, str(error)))
        return Replayed(table, len(transcript.steps), None)

    def _recorded(self, document: object) -> Replayed:
        record = read_record(document)
        record = msgspec.structs.replace(
            record,
            seed=record.seed if self.seed is None else self.seed,
            undone=[],
            automatic=[],
        )
        game = self._named(record.game)
        if isinstance(document, dict) and (
            astray := document.keys()
            & declaration_of(game).options.keys() - Record.__struct_fields__
        ):
            raise InputError(f'The option {min(astray)!r} is astray. Put it inside "options".')
        try:
            table = start_of(record, game, self.options)
            refused = play_out(record, table)
        except Exception as error:
            is_set_out = record.position is not None or record.checkpoint or record.kept
            if not is_set_out or isinstance(error, CardecsError) or authors_fault(error):
                raise
            # Rules are written for the tables that play can reach, and a record may hold any.
            raise InputError(
                f"{game.name} cannot be played from the table that this record sets out "
                f"({quote(error)}). Check its 'position', 'kept' and 'checkpoint'."
            ) from error
        return Replayed(table, len(table.actions), refused)

    def _named(self, name: str) -> Game:
        """A record is data. Only the person at the keyboard may name a file to run."""
        own = self.own_game
        try:
            return own if own is not None and name == own.name else installed_game(name)
        except InputError as error:
            mend = "For a game of your own, add --game FILE.py."
            raise InputError(f"{error} {f'--game gave {own.name!r}.' if own else mend}") from None


def reported(table: Table) -> dict[str, object]:
    """What the game adds to its result."""
    fields = extension_of(table.game, Formats).replay_fields
    return {} if fields is None else dict(fields(table))


def as_json_line(replayed: Replayed) -> str:
    table, actions, refused = replayed
    result: dict[str, object] = {
        "game": table.game.name,
        "actions": actions,
        "over": table.over,
        "winners": table.winners,
        "scores": table.scores,
    }
    result |= {name: value for name, value in reported(table).items() if name not in result}
    if refused is not None:
        result["refused"] = {"index": refused.at, "reason": refused.reason}
    # Python would write an infinite number as a bare word, which is not JSON.
    return json.dumps(json.loads(json.dumps(result, default=str), parse_constant=lambda _: None))


def text_of(tables: Iterable[Table], out: Path) -> str:
    """The games in the format that the file's suffix names, one table in memory at a time."""
    suffix, rest = suffix_of(out), iter(tables)
    if suffix in _RECORDS:
        return "".join(map(_as_record, rest))
    if (first := next(rest, None)) is None:
        return ""
    game = first.game
    if suffix not in extension_of(game, Formats).writers:
        known = listed([*extension_of(game, Formats).writers, *_RECORDS], "or")
        raise InputError(f"{game.name} cannot be written as {quote(out.name)}. End it in {known}.")

    def checked(table: Table) -> Table:
        if table.game is not game:
            raise InputError(
                f"A {suffix} file cannot hold {table.game.name} beside {game.name}. "
                "Choose one game with --nth."
            )
        return table

    games = map(moments_of, map(checked, itertools.chain([first], rest)))
    return extension_of(game, Formats).writers[suffix](itertools.chain.from_iterable(games), suffix)


def _as_record(table: Table) -> str:
    if len(history_of(table).done) > MOST_ACTIONS:
        raise InputError(f"A record holds at most {MOST_ACTIONS:,} actions. Copy the save instead.")
    return record_of(table).to_json().decode()


def write_text(out: Path, text: str, *, private: bool = False) -> None:
    with refusing_unwritable(out):
        write_atomically(out, text.encode(errors="replace"), private=private)
