"""Portable Bridge Notation, as a format that `cardecs replay` reads and writes."""

import cardecs as cx
from cardecs import formats
from cardecs.games.bridge.pbn_reading import is_pbn, read
from cardecs.games.bridge.pbn_writing import results, write


def add_to(game: cx.Game) -> None:
    formats.add_format(game, ".pbn", read=read, write=write, recognises=is_pbn)
    formats.add_replay_fields(game, results)
