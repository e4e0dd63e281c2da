"""An error in an author's game, as the table shows it."""

from msgspec import Struct

from cardecs.protocol.messages import Row


class GameError(Struct, frozen=True):
    rows: tuple[Row, ...]
