"""What the table says: the scores, each Nertz pile's count, and how a round ended."""

import cardecs as cx
from cardecs.games.nertz.layout import BACKS, name_pile
from cardecs.games.nertz.moves import is_last_going, stall_of
from cardecs.games.nertz.rounds import PENALTY, Round, RoundEnded, cards_with, name_of

_GOLD = "#f0cf86"
_TEXT = "#f1ecdf"
_STATUS_LINES = 6
"""As many as a window 720 high has room for. At a full table, the badge says who finished."""


def show(table: cx.Table, event: cx.Event) -> None:
    now = table.need(Round)
    table.set(cx.Figures({"Round": now.number, "Target": table.options.target}))
    for seat, total in enumerate(table.scores):
        words = f"{name_of(seat)}: {_signed(total)}"
        color = _GOLD if 0 < total == max(table.scores) else _TEXT
        badge = (
            cx.Badge(words, color, side="above", size=12)
            if seat
            else cx.Badge(words, color, side="below")
        )
        name_pile(table, seat).set(badge)
        pile, stock = table[f"nertz-{seat}"], table[f"stock-{seat}"]
        count = f"{len(pile)}" if seat else f"{len(pile)} left"
        if not pile:
            pile.set(
                cx.Badge(
                    "Nertz!", _GOLD, side="above" if seat else "below", size=12 if seat else 16
                )
            )
        elif now.is_over:
            pile.remove(cx.Badge)
        else:
            pile.set(cx.Badge(count, side="below", size=13 if seat else 16))
        if not now.is_over and (notice := _notice(table, seat)):
            stock.set(cx.Badge(notice, _GOLD, side="below", size=11 if seat else 14))
        else:
            stock.remove(cx.Badge)
    if now.is_over:
        out = next((pile.owner for pile in table.piles("nertz") if not pile), None)
        ranked = sorted(range(table.seats), key=lambda seat: -table.scores[seat])
        lines = RoundEnded(out).wording(0), *(_reckoning(table, seat) for seat in ranked)
        table.set(cx.Label("\n".join(lines[-_STATUS_LINES:])))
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


def _reckoning(table: cx.Table, seat: int) -> str:
    played = len(cards_with(table, BACKS[seat], "foundation"))
    penalty = PENALTY * len(table[f"nertz-{seat}"])
    gain, total = _signed(played - penalty, "+"), _signed(table.scores[seat])
    return f"{name_of(seat)}: {played} played − {penalty} penalty = {gain}. Total {total}."


def _signed(value: int, plus: str = "") -> str:
    return f"{value:{plus if value else ''}}".replace("-", "−")
