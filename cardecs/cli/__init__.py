"""The `cardecs` command. Panda3D is loaded only by the commands that draw a table."""

import importlib

import click

from cardecs.cli.console import run
from cardecs.compiled import is_compiled

_MODULES = {
    "new": "new",
    "play": "play",
    "serve": "serve",
    "join": "join",
    "replay": "replay",
    "check": "check",
    "simulate": "simulate",
    "sheet": "art",
    "build": "build",
    "art": "art",
}


class _Commands(click.Group):
    """Each is imported when it is asked for, so that none waits for another's modules."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # With no such command, click suggests the nearest of those that have been added.
        for name in [cmd_name] if cmd_name in _MODULES else _MODULES:
            self.add_command(getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name))
        return super().get_command(ctx, cmd_name)


def _show_version(context: click.Context, _: click.Parameter, is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import PackageNotFoundError, version

        try:
            number = version("cardecs")
        except PackageNotFoundError:
            number = "from a checkout"
        rules = "compiled" if is_compiled() else "plain Python, which simulates more slowly"
        click.echo(f"cardecs {number}. Its rules are {rules}.")
        context.exit()


@click.group(cls=_Commands)
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version, and whether the rules are compiled.",
)
def commands() -> None:
    """Play, host, replay and print card games."""


def main() -> None:
    run(commands, "cardecs", is_for_authors=True)
