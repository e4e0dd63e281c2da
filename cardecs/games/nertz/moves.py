"""What a racer may do, and the way out when nobody can do anything."""

from dataclasses import dataclass
from typing import Self

import cardecs as cx
from cardecs.games.nertz import rounds
from cardecs.games.nertz.rounds import Round, Stall

PASSES_TO_BE_STUCK = 2
"""Between two turnings of the waste lies one whole pass through the stock."""
_MOST_SHIFTS = 2
_WAITING = "You are stuck, so you wait for the next card on a foundation."


@dataclass(frozen=True)
class Move(cx.Move):
    def refusal(self, table: cx.Table, seat: int) -> str | None:
        if reason := _between_rounds(table) or super().refusal(table, seat):
            return reason
        owner = self.gesture(table, seat).to.owner
        if owner not in (None, seat):
            return "That column is not yours."
        return _WAITING if owner == seat and stall_of(table, seat).is_stuck else None


@dataclass(frozen=True)
class Draw(cx.Draw):
    def refusal(self, table: cx.Table, seat: int) -> str | None:
        is_stuck = stall_of(table, seat).is_stuck
        return _between_rounds(table) or (_WAITING if is_stuck else super().refusal(table, seat))

    def wording(self, table: cx.Table, seat: int) -> str:
        return "Turn three cards" if table[f"stock-{seat}"] else "Turn the waste over"


@dataclass(frozen=True)
class Stuck(cx.Action):
    @classmethod
    def offer(cls, table: cx.Table, seat: int) -> list[Self]:
        return [] if _between_rounds(table) else [cls()]

    def refusal(self, table: cx.Table, seat: int) -> str | None:
        stall = stall_of(table, seat)
        if reason := _between_rounds(table) or (_WAITING if stall.is_stuck else None):
            return reason
        has_stock = table[f"stock-{seat}"] or table[f"waste-{seat}"]
        if has_stock and stall.passes < PASSES_TO_BE_STUCK and not is_last_going(table, seat):
            return "Go once right through your stock first."
        return None

    def apply(self, table: cx.Table, seat: int) -> None:
        now = table.need(Round)
        if not is_last_going(table, seat):
            table.seat(seat).set(Stall(is_stuck=True))
        elif now.shifts == _MOST_SHIFTS:
            rounds.end(table, out=None)
        else:
            table.update(Round, shifts=now.shifts + 1)
            table.emit(Shifted())
            _shift_stocks(table)

    def wording(self, table: cx.Table, seat: int) -> str:
        return "Say that you are stuck"

    def gesture(self, table: cx.Table, seat: int) -> cx.Button:
        return cx.Button(
            "I’m stuck", "s", style="primary" if is_last_going(table, seat) else "plain"
        )


@dataclass(frozen=True)
class NextRound(cx.Action):
    @classmethod
    def offer(cls, table: cx.Table, seat: int) -> list[Self]:
        return [cls()] if _between_rounds(table) else []

    def refusal(self, table: cx.Table, seat: int) -> str | None:
        return None if _between_rounds(table) else "This round is still being played."

    def apply(self, table: cx.Table, seat: int) -> None:
        number = table.need(Round).number + 1
        rounds.begin(table, number)
        table.emit(rounds.RoundBegan(number))

    def gesture(self, table: cx.Table, seat: int) -> cx.Button:
        # Not a key that is used in the race, or the score would be gone before it was seen.
        return cx.Button("Next round", "g")


@dataclass(frozen=True)
class Shifted(cx.Event):
    def wording(self, seat: int) -> str:
        return "Everyone is stuck, so the top card of each stock goes to the bottom."


def note_progress(table: cx.Table, moved: cx.Moved) -> None:
    """A card on a foundation gives everyone a new chance. One on a column gives its owner one."""
    seat, source = moved.source.owner, moved.source
    is_home, is_built = moved.target.group == "foundation", moved.target.group == "column"
    if seat is None or not (is_home or (source.group in ("nertz", "waste") and is_built)):
        return
    table.update(Round, shifts=0)
    for refreshed in range(table.seats) if is_home else [seat]:
        table.seat(refreshed).remove(Stall)
    if is_home:
        table.score(1, seat=seat)
    if source.group == "nertz" and source.top is not None:
        table.flip(source.top, face_up=True)
    elif source.group == "nertz":
        rounds.end(table, out=seat)


def count_passes(table: cx.Table, redealt: cx.Redealt) -> None:
    seat = redealt.stock.owner or 0
    table.seat(seat).set(Stall(min(stall_of(table, seat).passes + 1, PASSES_TO_BE_STUCK)))


def is_last_going(table: cx.Table, seat: int) -> bool:
    return all(stall_of(table, other).is_stuck for other in range(table.seats) if other != seat)


def _shift_stocks(table: cx.Table) -> None:
    for seat, stock in enumerate(table.piles("stock")):
        table.seat(seat).remove(Stall)
        table.move(table[f"waste-{seat}"].cards[::-1], stock, face_up=False)
        table.move(stock.cards[-1:], stock, at=0)


def stall_of(table: cx.Table, seat: int) -> Stall:
    return table.seat(seat).get(Stall, Stall())


def _between_rounds(table: cx.Table) -> str | None:
    return "The round is over." if table.need(Round).is_over else None
