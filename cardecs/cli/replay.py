"""`cardecs replay`."""

import itertools
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import click

from cardecs._util.text import counted, listed
from cardecs.authoring.catalogue import (
    file_meant_by,
    find_game,
    game_file,
    game_names,
    installed_game,
)
from cardecs.cli import flags
from cardecs.cli.console import BAD_INPUT, REFUSED, explained, show, tell
from cardecs.cli.presenting import Presentation, keep_numpy_to_one_thread
from cardecs.errors import InputError
from cardecs.formats import rewound
from cardecs.host.replaying import Replayed, Replayer, as_json_line, reported, text_of, write_text
from cardecs.rules.game import Game
from cardecs.rules.table import Table
from cardecs.storage.save_path import save_path

_FILE = "Records, a game's own format such as PHH, or a game's name or file for your save of it."
_WRITE = "Write the games again, as .jsonl records or in a game's own format."


@click.command()
@click.argument("file", type=flags.PATH, help=_FILE)
@click.option("--json", "as_json", is_flag=True, help="Print each result as a line of JSON.")
@click.option("--watch", is_flag=True, help="Show the first game on the table.")
@click.option("--nth", type=click.IntRange(1, 10**9), metavar="N", help="Take only this game.")
@click.option("--write", "out", type=flags.PATH, metavar="OUT", help=_WRITE)
@click.option("--game", metavar="FILE.py", help="The file of a game that is not built in.")
@flags.seed
@flags.settings
@flags.presentation
def replay(
    file: Path,
    as_json: bool,
    watch: bool,
    nth: int | None,
    out: Path | None,
    game: str | None,
    seed: int | None,
    settings: Sequence[str],
    theme: str | None,
    face: str | None,
    size: str | None,
    screenshot: Path | None,
    record: Path | None,
) -> None:
    """Check every action of every game in a file."""
    if game is None and file.suffix == ".py":
        game = str(file)
    own_game = None if game is None else find_game(game)
    replayer = Replayer(own_game, seed, flags.read_settings(settings))
    file = _file_or_save(file, own_game, None if game is None else game_file(game))
    pixels = flags.read_size(size)
    games: Iterable[tuple[str, object]] = replayer.games_in(file)
    if nth is not None and not (games := list(itertools.islice(games, nth - 1, nth))):
        raise InputError(f"{file} has fewer than {nth} games. Give --nth a lower number.")
    run = _Run(replayer, as_json)
    if out is None:
        for _ in run.through(games):
            pass
    else:
        _write(run, games, file, out)

    if run.first is not None and (watch or screenshot or record):
        keep_numpy_to_one_thread()
        Presentation(theme, face, pixels, screenshot, record).watch(rewound(run.first))
    sys.exit(run.status)


class _Run:
    def __init__(self, replayer: Replayer, as_json: bool) -> None:
        self._replayer = replayer
        self._worded = as_json_line if as_json else _as_sentence
        self.status = 0
        self.has_a_secret_seed = False
        self.first: Table | None = None

    def through(self, games: Iterable[tuple[str, object]]) -> Iterator[Table]:
        """Play and report each game. One that fails costs no other."""
        for place, found in games:
            try:
                replayed = self._replayer.play(found)
                result = self._worded(replayed)
            except (Exception, SystemExit) as error:
                tell(f"{place}: {explained(error)}")
                self.status = BAD_INPUT
                continue
            show(result)
            if replayed.refused is not None:
                self.status = max(self.status, REFUSED)
            self.has_a_secret_seed |= replayed.table.seed >= 2**128
            self.first = self.first or replayed.table
            yield replayed.table


def _file_or_save(file: Path, own_game: Game | None, source: Path | None) -> Path:
    """A game's name, or its Python file, stands for the player's save of it."""
    name, is_a_name = str(file), not os.path.isfile(file)  # noqa: PTH113
    if own_game is not None and source is not None and _names(file, own_game, source):
        save, name = save_path(own_game, source), str(source)
    elif file.suffix == ".py":
        raise InputError(f"{file} is not the game that --game gives. Leave out --game.")
    elif is_a_name and name in game_names():
        save = save_path(installed_game(name), None)
    elif is_a_name and (meant := file_meant_by(name)) is not None:
        raise InputError(f"There is no file {file}. For your save of it: cardecs replay {meant}")
    else:
        return file
    if not save.is_file():
        missing = f"file or saved game {file}" if is_a_name else f"saved game of {file}"
        raise InputError(f"There is no {missing}. Play one: cardecs play {name}")
    return save


def _names(file: Path, game: Game, source: Path) -> bool:
    if os.path.isfile(file):  # noqa: PTH113
        return file.samefile(source)
    return str(file).casefold() in (game.name.casefold(), source.stem.casefold())


def _write(run: _Run, games: Iterable[tuple[str, object]], file: Path, out: Path) -> None:
    if os.path.realpath(out) == os.path.realpath(file):
        raise InputError(f"{out} is the file being read. Give --write another name.")
    try:
        text = text_of(run.through(games), out)
    except InputError:
        if not run.status:
            raise
    if run.status:
        tell(f"{out} was not written, because not every game is sound. Choose one with --nth.")
    else:
        write_text(out, text, private=run.has_a_secret_seed)
        tell(f"Wrote {out}")


def _worded(value: object) -> str:
    if isinstance(value, list | tuple):
        return listed(map(_worded, value))
    return "unknown" if value is None else str(value)


def _as_sentence(replayed: Replayed) -> str:
    table, actions, refused = replayed
    if refused is not None:
        return f"{table.game.name}: action {refused.at} is refused. {refused.reason}"
    outcome = "lost" if table.over else "not over"
    if table.winners:
        outcome = "won" if table.seats == 1 else f"won by seat {listed(table.winners)}"
    more = "".join(f"; {name} {_worded(value)}" for name, value in reported(table).items())
    scores = listed(table.scores)
    return f"{table.game.name}: {counted(actions, 'action')}, {outcome}, score {scores}{more}"
