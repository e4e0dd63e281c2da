"""The `cardecs` command. Panda3D is loaded only by the commands that draw a table."""

import typer

from cardecs.cli.art import import_art, sheet
from cardecs.cli.build import build
from cardecs.cli.check import check
from cardecs.cli.console import new_app, run
from cardecs.cli.new import new
from cardecs.cli.play import play
from cardecs.cli.replay import replay
from cardecs.cli.simulate import simulate


def application() -> typer.Typer:
    app = new_app("Play, replay and print card games.")
    for command in (new, play, replay, check, simulate, sheet, build):
        app.command()(command)
    art = typer.Typer(help="Bring in court figures.", no_args_is_help=True)
    art.command("import")(import_art)
    app.add_typer(art, name="art")
    return app


def main() -> None:
    run(application(), "cardecs")
