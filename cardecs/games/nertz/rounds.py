"""A round from its deal to its score."""

from dataclasses import dataclass

import cardecs as cx
from cardecs.games.nertz.layout import BACKS
from cardecs.printing import Back

MOST_ROUNDS = 10
PENALTY = 2
_NERTZ_CARDS = 13


@dataclass(frozen=True)
class Round:
    """`shifts` counts the times running that everyone has been stuck."""

    number: int = 1
    shifts: int = 0
    is_over: bool = False


@dataclass(frozen=True)
class Stall:
    """On a seat: how often it has turned its waste over since it last had a new chance."""

    passes: int = 0
    is_stuck: bool = False


@dataclass(frozen=True)
class RoundBegan(cx.Event):
    number: int

    def wording(self, seat: int) -> str:
        return f"Round {self.number} begins."


@dataclass(frozen=True)
class RoundEnded(cx.Event):
    out: int | None

    def wording_for(self, viewer: cx.Viewer) -> str:
        if self.out is None:
            return "Nobody can go on."
        return f"Nertz! {viewer.name(self.out)} finished first."


def begin(table: cx.Table, number: int) -> None:
    table.set(Round(number))
    table.turn = None


def deal_again(table: cx.Table, began: RoundBegan) -> None:
    for back, stock in zip(BACKS, table.piles("stock"), strict=False):
        strays = [card for card in cards_with(table, back) if card.pile is not stock]
        table.move(strays, stock, face_up=False)
    for stock in table.piles("stock"):
        table.shuffle(stock)
    deal(table)


def deal(table: cx.Table) -> None:
    for seat in range(table.seats):
        table.seat(seat).remove(Stall)
        table.move(table[f"stock-{seat}"].cards[-_NERTZ_CARDS:], f"nertz-{seat}")
    for column in table.piles("column"):
        table.deal(f"stock-{column.owner}", column, face_up=True)
    for pile in table.piles("nertz"):
        table.flip(pile.cards[-1], face_up=True)


def cards_with(table: cx.Table, back: Back, group: str | None = None) -> list[cx.TableCard]:
    return [card for pile in table.piles(group) for card in pile if card.get(Back) == back]


def end(table: cx.Table, out: int | None) -> None:
    """Foundation cards were scored as they were played, so only the penalties remain."""
    now = table.need(Round)
    table.update(Round, is_over=True)
    for seat, pile in enumerate(table.piles("nertz")):
        table.score(-PENALTY * len(pile), seat=seat)
    table.emit(RoundEnded(out))
    best = max(table.scores)
    if best >= table.options.target or now.number == MOST_ROUNDS:
        table.finish(seat for seat, score in enumerate(table.scores) if score == best)
    else:
        if out is None:
            table.emit(cx.Sound("push"))
        else:
            table.emit(cx.Sound("win", seats=[out]))
            table.emit(cx.Sound("lose", seats=[s for s in range(table.seats) if s != out]))
        # Having a turn stops the race, until someone is ready for the next.
        table.turn = 0
        table.set(cx.Intermission())
