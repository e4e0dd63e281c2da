"""`python -m cardecs.demo`."""

import importlib
import os
import tempfile
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cardecs.cli import flags
from cardecs.cli.console import new_app, run, show, tell
from cardecs.cli.play import play_table
from cardecs.demo import SCENES
from cardecs.errors import InputError, NoScreenError
from cardecs.play.catalogue import built_in_game, game_names
from cardecs.text import unknown


def demo(
    scene: Annotated[str, Argument(metavar="[SCENE]", help="A game or a scene.")] = "klondike",
    list_names: Annotated[bool, Option("--list", help="Print the games and scenes.")] = False,
    seed: flags.Seed = None,
    settings: flags.Settings = None,
    new: flags.New = False,
    theme: flags.Theme = None,
    face: flags.Face = None,
    size: flags.Size = None,
    screenshot: flags.Screenshot = None,
    record: flags.Record = None,
) -> None:
    """Show a game or a scene. With no display, write a picture of it."""
    names, name = [*game_names(), *SCENES], scene.strip().lower()
    if list_names:
        show("\n".join(names))
        return
    if name not in names:
        raise InputError(unknown("game or scene", scene, names))
    game = (
        importlib.import_module(f"cardecs.demo.{name.replace('-', '_')}").scene
        if name in SCENES
        else built_in_game(name)
    )
    table = game.start(seed=seed, options=flags.read_settings(settings))
    from cardecs.cli.presenting import Presentation

    presentation = Presentation(theme, face, flags.read_size(size), screenshot, record)
    try:
        play_table(table, presentation, None, resumes=not (new or settings or seed is not None))
    except NoScreenError as error:
        tell(f"{error} Drawing a picture of the table instead.")
        folder = Path.cwd() if os.access(Path.cwd(), os.W_OK) else Path(tempfile.gettempdir())
        presentation._replace(screenshot=folder / f"cardecs-{name}.png").write(table)


def main() -> None:
    app = new_app()
    app.command()(demo)
    run(app, "python -m cardecs.demo")
