"""`cardecs join`."""

import contextlib
import json
import random
from collections.abc import Sequence

import click

from cardecs._util.text import listed, quote
from cardecs.cli import flags
from cardecs.cli.console import show, tell
from cardecs.cli.presenting import Presentation, keep_numpy_to_one_thread
from cardecs.errors import DisplayError, InputError, NoScreenError
from cardecs.protocol.names import LONGEST_NAME, tidied


@click.command()
@click.argument("link", help="A table's link, or a server's address to make a new table there.")
@click.option("--name", metavar="NAME", help="What the others call you. It is remembered.")
@click.option("--text", is_flag=True, help="Play in the terminal, with no window.")
@click.option("--watch", is_flag=True, help="Take no seat.")
@click.option("--bot", metavar="NAME", help="With random, the seat plays by itself.")
@click.option(
    "--json", "as_json", is_flag=True, help="With --bot or --watch, print the result as JSON."
)
@click.option("--game", metavar="GAME", help="For a new table, if the server has several games.")
@flags.settings
@click.option("--people", type=int, metavar="N", help="For a new table: start once N have sat.")
@click.option(
    "--clock", type=int, metavar="SECONDS", help="For a new table: the time for each move."
)
@flags.theme
@flags.face
@flags.size
def join(
    link: str,
    name: str | None,
    text: bool,
    watch: bool,
    bot: str | None,
    as_json: bool,
    game: str | None,
    settings: Sequence[str],
    people: int | None,
    clock: int | None,
    theme: str | None,
    face: str | None,
    size: str | None,
) -> None:
    """Take a seat at a hosted table, or go back to yours."""
    from cardecs.remote.bot import play_at_random
    from cardecs.remote.connection import RemoteConnection
    from cardecs.remote.identity import identity
    from cardecs.remote.links import is_a_tables, make_table, read_link

    url, pixels = read_link(link), flags.read_size(size)
    if name is not None and (not tidied(name) or len(name.strip()) > LONGEST_NAME):
        raise InputError(
            f"{quote(name)} cannot be a name. Give 1 to {LONGEST_NAME} characters, but not 'You'."
        )
    if bot is not None and bot.strip().lower() != "random":
        raise InputError(
            "A guest has only its view, and not the rules, so its one bot is 'random'."
        )
    if bot is not None and watch:
        raise InputError("--watch takes no seat for a bot to play. Leave out one of the two.")
    if as_json and not (bot or watch):
        raise InputError("--json is for a seat that plays by itself. Add --bot random, or --watch.")
    me = identity(name and tidied(name))
    wanted = {
        "game": game,
        "options": flags.read_settings(settings),
        "people": people,
        "clock": clock,
    }
    if is_a_tables(url) and any(value not in (None, {}) for value in wanted.values()):
        raise InputError("That table is made already. Leave out --game, -o, --people and --clock.")

    def connect() -> RemoteConnection:
        table = url if is_a_tables(url) else make_table(url, wanted)
        if table is not url:
            tell(f"Share this link: {table}")
        token = me.token_for(url.host or "")
        return RemoteConnection(table, token, me.name, watch=watch, is_a_bot=bool(bot))

    if bot or as_json:
        with contextlib.closing(connect()) as connection:
            result = play_at_random(connection, tell, random.Random())
        show(
            result
            if as_json
            else f"The game is over. Scores: {listed(json.loads(result)['scores'])}"
        )
    elif text:
        from cardecs.terminal.hosted import LiveConsole, play_hosted

        with contextlib.closing(connect()) as connection:
            play_hosted(connection, LiveConsole())
    else:
        keep_numpy_to_one_thread()
        try:
            Presentation(theme, face, pixels, None, None).join(connect)
        except NoScreenError as error:
            raise DisplayError(f"{error} Add --text to play in the terminal.") from None
