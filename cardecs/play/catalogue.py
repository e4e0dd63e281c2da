"""Finding a game by its name, or in a Python file."""

import importlib
import importlib.util
import os
import pkgutil
import sys
import traceback
import uuid
from importlib.machinery import SourceFileLoader
from pathlib import Path

import cardecs.demo
import cardecs.games
from cardecs.errors import CardecsError, InputError
from cardecs.files import read_bytes
from cardecs.rules.game import Game
from cardecs.text import listed, unknown

_loaded_files: set[str] = set()


def game_names() -> list[str]:
    modules = pkgutil.iter_modules(cardecs.games.__path__)
    return sorted(module.name.replace("_", "-") for module in modules)


def scene_names() -> list[str]:
    return list(cardecs.demo.SCENES)


def built_in_scene(name: str) -> Game:
    scene: Game = importlib.import_module(f"cardecs.demo.{name.replace('-', '_')}").scene
    return scene


def built_in_game(name: str) -> Game:
    wanted = name.strip().lower()
    if wanted not in game_names():
        raise InputError(unknown("game", name, game_names()))
    game: Game = importlib.import_module(f"cardecs.games.{wanted.replace('-', '_')}").game
    return game


def game_file(name: str) -> Path | None:
    """The file that a command's GAME stands for, or None if it is a game's name."""
    path = Path(name)
    if name.strip().lower() in game_names():
        return None
    return path if path.suffix or path.name != name or os.path.exists(name) else None  # noqa: PTH110


def find_game(name: str) -> Game:
    path = game_file(name)
    return built_in_game(name) if path is None else _game_in(path)


def authors_fault(error: Exception) -> str | None:
    """The error with its line in a game's file, or None if no such file was running."""
    if isinstance(error, SyntaxError) and error.filename in _loaded_files:
        return f"{error.filename}, line {error.lineno}: {error.msg}"
    frames = traceback.extract_tb(error.__traceback__)
    for frame in reversed(frames):
        if frame.filename in _loaded_files:
            kind = "" if isinstance(error, CardecsError) else f"{type(error).__name__}: "
            return f"{frame.filename}, line {frame.lineno}: {kind}{error}"
    return None


def _game_in(path: Path) -> Game:
    source = read_bytes(path, megabytes=16)
    location = str(path.resolve())
    # A name of its own, so that a game called random.py cannot displace a real module.
    loader = SourceFileLoader(f"cardecs_game_{uuid.uuid4().hex}", location)
    spec = importlib.util.spec_from_loader(loader.name, loader)
    assert spec is not None
    module = sys.modules[loader.name] = importlib.util.module_from_spec(spec)
    _loaded_files.add(location)
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)
    if b"\0" in source:
        raise InputError(f"{path} is not Python source in UTF-8. Save it again as UTF-8.")
    exec(loader.source_to_code(source, location), vars(module))

    named = vars(module).get("game") or vars(module).get("scene")
    games = list(dict.fromkeys(value for value in vars(module).values() if isinstance(value, Game)))
    if isinstance(named, Game) or len(games) == 1:
        return named if isinstance(named, Game) else games[0]
    if games:
        names = listed(repr(game.name) for game in games)
        raise InputError(f"{path} holds the games {names}. Call the one to play `game`.")
    raise InputError(f'{path} holds no game. Start one with: game = cardecs.Game("{path.stem}")')
