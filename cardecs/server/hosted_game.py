"""A game that a server hosts, and the options that a guest may choose for it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from cardecs._util.text import quote
from cardecs.errors import InputError
from cardecs.host.pictures import read_picture
from cardecs.match.answering import option_values
from cardecs.protocol.codec import Encoder
from cardecs.protocol.fields import Files, Option, Value
from cardecs.rules.declaration import declaration_of
from cardecs.rules.game import Game
from cardecs.rules.options import option_name
from cardecs.rules.table import Table


class HostedGame:
    """`source` is the name or the file by which another process finds the game."""

    def __init__(self, game: Game, source: str) -> None:
        self.game, self.source = game, source
        self.encoder = Encoder(read_picture)

    def deal(self, options: Mapping[str, object], kept: Sequence[object] = ()) -> Table:
        """Always from a secret seed."""
        return self.game.start(options=options, kept=kept)

    def open_options(self, *, is_solitary: bool) -> dict[str, Option]:
        """None that is a file, whose text could name others. Only one seat may choose its deal."""
        declared = declaration_of(self.game)
        return {
            name: option
            for name, option in declared.options.items()
            if option.choices is not Files and (is_solitary or name != declared.deal_option)
        }

    def read_options(
        self, given: Iterable[tuple[str, Value]], *, is_solitary: bool
    ) -> dict[str, Any]:
        given, declared = tuple(given), declaration_of(self.game).options
        allowed = self.open_options(is_solitary=is_solitary)
        for key, _ in given:
            if option_name(key, declared) in declared.keys() - allowed.keys():
                raise InputError(
                    f"The option {quote(key)} sets out the cards or takes a file, so a guest "
                    "cannot choose it. Leave it out."
                )
        return option_values(given, allowed)
