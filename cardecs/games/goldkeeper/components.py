"""What a duel keeps on its cards and its table."""

from dataclasses import dataclass

import cardecs as cx

LAST_TURN = 200


@dataclass(frozen=True, slots=True)
class Kind:
    """Which of the `CARD_DEFINITIONS` a card is."""

    definition_id: str


@dataclass(frozen=True, slots=True)
class Instance:
    """A card's id in a `DuelState`. A duel dealt on a table has none."""

    id: str


@dataclass(frozen=True, slots=True)
class Strength:
    """A character's damage and its health. The dead keep their last, which is 0 or less."""

    value: int


@dataclass(frozen=True, slots=True)
class Charges:
    left: int


@dataclass(frozen=True, slots=True)
class Stunned:
    """Counted down at the end of each of its owner's turns."""

    turns: int


@cx.public
@dataclass(frozen=True, slots=True)
class Hidden:
    """It cannot be targeted. The dead keep the status, though anyone may read a discard."""


@dataclass(frozen=True, slots=True)
class Busy:
    """It attacked or activated in this turn, so stealth will not hide it at the end."""


@dataclass(frozen=True, slots=True)
class Clock:
    """`turn` counts both players' turns from 1, and `passes` those just passed in a row."""

    turn: int = 1
    passes: int = 0


@dataclass(frozen=True, slots=True)
class Stake:
    """The coins that each player began with, which is as far as earning goes."""

    coins: int


@dataclass(frozen=True, slots=True)
class IdsTaken:
    """Every instance id so far, in a zone or not, so that a copy can be given a new one."""

    ids: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Editing:
    """On the test table: the position is being edited, and the duel waits."""


@dataclass(frozen=True, slots=True)
class Selected:
    """The card that an edit will change."""
