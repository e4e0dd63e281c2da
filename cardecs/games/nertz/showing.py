"""What the table says: the scores, each Nertz pile's count, and how a round ended."""

import cardecs as cx
from cardecs.games.nertz.layout import BACKS
from cardecs.games.nertz.moves import is_last_going, stall_of
from cardecs.games.nertz.rounds import PENALTY, Round, RoundEnded, cards_with

_GOLD = "#f0cf86"


def show(table: cx.Table, event: cx.Event) -> None:
    now = table.need(Round)
    names = ["You", *(f"P{seat + 1}" for seat in range(1, table.seats))]
    scores = [cx.Figure(name, _signed(n)) for name, n in zip(names, table.scores, strict=True)]
    match = cx.Figure("Round", str(now.number)), cx.Figure("Target", str(table.options.target))
    table.set(cx.Figures((*scores, *match)))
    for seat in range(table.seats):
        pile, stock = table[f"nertz-{seat}"], table[f"stock-{seat}"]
        count = f"{len(pile)}" if seat else f"{len(pile)} left"
        pile.set(cx.Badge(count, side="below", size=13 if seat else 16))
        if not now.is_over and (notice := _notice(table, seat)):
            stock.set(cx.Badge(notice, _GOLD, "below", 11 if seat else 14))
        else:
            stock.remove(cx.Badge)
    if now.is_over:
        out = next((pile.owner for pile in table.piles("nertz") if not pile), None)
        gains = [f"{name} {_signed(_gain(table, seat), '+')}" for seat, name in enumerate(names)]
        table.set(cx.Label(f"{RoundEnded(out).wording(0)}\nThis round: {', '.join(gains)}."))
    else:
        table.remove(cx.Label)


def clear(table: cx.Table, event: cx.Event) -> None:
    """Before the cards are gathered, so that the old round's words do not hang over the deal."""
    table.remove(cx.Label)
    for pile in table.piles("nertz"):
        pile.remove(cx.Badge)


def _notice(table: cx.Table, seat: int) -> str:
    if stall_of(table, seat).is_stuck:
        return "Stuck"
    return "Stuck too?" if seat == 0 and is_last_going(table, seat) else ""


def _gain(table: cx.Table, seat: int) -> int:
    return len(cards_with(table, BACKS[seat], "foundation")) - PENALTY * len(table[f"nertz-{seat}"])


def _signed(value: int, plus: str = "") -> str:
    return f"{value:{plus}}".replace("-", "−")
