"""What a seat can do: the betting kit's moves, and those of the showdown and the pause."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

import cardecs as cx
from cardecs.games.holdem.betting import Showdown
from cardecs.games.holdem.dealing import finish, hole, is_known, is_last_hand
from cardecs.kits import Betting, Call, Fold, Raise, Settled

__all__ = ["Call", "Fold", "NextHand", "PauseEnded", "Raise", "Show"]

_SECONDS_BETWEEN_HANDS = 1.8
_SECONDS_TO_READ_A_SHOWDOWN = 5.0


@dataclass(frozen=True)
class PauseEnded(cx.Event):
    """It is time for another hand. Only a watched table is told."""

    def wording(self, seat: int) -> str:
        return ""


@dataclass(frozen=True)
class Show(cx.Action):
    """At a showdown, with the option `ask_to_show`: show the cards, or `muck` and lose.

    A history's player may do neither, and keep the cards `hidden`. That needs `any_fold`.
    """

    muck: bool = False
    hidden: bool = False

    @classmethod
    def offer(cls, table: cx.Table, seat: int) -> Iterable[Self]:
        return cls(muck=True), cls()

    def refusal(self, table: cx.Table, seat: int) -> str | None:
        if self.hidden:
            return None if table.options.any_fold and not self.muck else "Show the cards, or muck."
        if not is_known(hole(table, seat)):
            return None if self.muck else "Those cards are not known."
        betting = table.need(Betting)
        is_all_in = not all(betting.stacks[other] for other in betting.live)
        if self.muck and is_all_in and not table.options.any_fold:
            return "After an all-in, every hand is shown."
        return None

    def apply(self, table: cx.Table, seat: int) -> None:
        showdown = table.need(Showdown)
        if self.muck:
            table.move(hole(table, seat), "muck")
            showdown = replace(showdown, mucked=(*showdown.mucked, seat))
        elif self.hidden:
            showdown = replace(showdown, hidden=(*showdown.hidden, seat))
        else:
            hole(table, seat).remove(cx.Private)
            showdown = replace(showdown, shown=(*showdown.shown, seat))
        waiting = showdown.waiting[1:]
        is_contested = len(waiting) + len(showdown.shown) + len(showdown.hidden) > 1
        table.set(replace(showdown, waiting=waiting if is_contested else ()))

    def wording(self, table: cx.Table, seat: int) -> str:
        return "Muck" if self.muck else "Do not show" if self.hidden else "Show"

    def gesture(self, table: cx.Table, seat: int) -> cx.Button:
        return cx.Button("Muck", "f", style="plain") if self.muck else cx.Button("Show", "c")


@dataclass(frozen=True)
class NextHand(cx.Action):
    """Any seat ends the pause after a hand, or lets it run out."""

    def refusal(self, table: cx.Table, seat: int) -> str | None:
        return None if table.get(Settled) else "This hand is not over."

    def apply(self, table: cx.Table, seat: int) -> None:
        if is_last_hand(table):
            finish(table)
        elif table.watched:
            table.emit(PauseEnded())

    def gesture(self, table: cx.Table, seat: int) -> tuple[cx.Button, cx.After]:
        pause = _SECONDS_TO_READ_A_SHOWDOWN if table.get(Showdown) else _SECONDS_BETWEEN_HANDS
        return cx.Button("Finish" if is_last_hand(table) else "Next hand", "space"), cx.After(pause)
