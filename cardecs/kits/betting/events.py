"""What the betting tells the displays. Only a watched table hears these."""

from dataclasses import dataclass
from typing import Literal

import cardecs as cx


class _Unworded(cx.Event):
    def wording(self, seat: int) -> str:
        return ""


@dataclass(frozen=True)
class Posted(_Unworded):
    """The antes and blinds are in."""


@dataclass(frozen=True)
class Wagered(_Unworded):
    """A seat has acted, and put out `amount` more."""

    seat: int
    verb: Literal["fold", "check", "call", "bet", "raise"]
    amount: int = 0


@dataclass(frozen=True)
class BetsCollected(_Unworded):
    """For displays: a round's bets are in the pot. A simulation emits none."""


@dataclass(frozen=True)
class PotsWon(_Unworded):
    """For displays: the pots are paid. `hands` pairs each seat that showed with its hand's name."""

    hands: tuple[tuple[int, str], ...]
