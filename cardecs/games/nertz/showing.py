"""What the table says: the scores, each Nertz pile's count, and how a round ended."""

from collections.abc import Iterator

import cardecs as cx
from cardecs.games.nertz.layout import BACKS
from cardecs.games.nertz.moves import is_last_going, stall_of
from cardecs.games.nertz.rounds import PENALTY, Round, RoundEnded, cards_with

_GOLD = "#f0cf86"
_STATUS_LINES = 6
"""As many as a window 720 high has room for. At a full table, the badge says who finished."""


Shown = Iterator[tuple[cx.Entity, object]]


def show_scores(table: cx.Table, viewer: cx.Viewer) -> Shown:
    now, scores = table.need(Round), table.scores
    yield table, cx.Figures({"Round": now.number, "Target": table.options.target})
    for seat in range(table.seats):
        if not now.is_over and (notice := _notice(table, seat, viewer)):
            badge = cx.Badge(notice, _GOLD, side="below", size=14 if seat == viewer.near else 11)
            yield table[f"waste-{seat}"], badge
    if now.is_over:
        out = next((pile.owner for pile in table.piles("nertz") if not pile), None)
        ranked = sorted(range(table.seats), key=lambda seat: -scores[seat])
        lines = [_reckoning(table, seat, viewer.name(seat)) for seat in ranked]
        lines.insert(0, RoundEnded(out).wording_for(viewer))
        yield table, cx.Label("\n".join(lines[-_STATUS_LINES:]))


def show_counts(table: cx.Table, viewer: cx.Viewer) -> Shown:
    is_over = table.need(Round).is_over
    for pile in table.piles("nertz"):
        is_near = pile.owner == viewer.near
        if is_over and not pile:
            yield pile, cx.Badge("Nertz!", _GOLD, side="below", size=16 if is_near else 12)
        elif pile and not is_over:
            count = f"{len(pile)} left" if is_near else f"{len(pile)}"
            yield pile, cx.Badge(count, side="below", size=16 if is_near else 13)


def _notice(table: cx.Table, seat: int, viewer: cx.Viewer) -> str:
    if stall_of(table, seat).is_stuck:
        return "Stuck"
    return "Stuck too?" if seat == viewer.seat and is_last_going(table, seat) else ""


def _reckoning(table: cx.Table, seat: int, name: str) -> str:
    played = len(cards_with(table, BACKS[seat], "foundation"))
    penalty = PENALTY * len(table[f"nertz-{seat}"])
    gain, total = _signed(played - penalty, "+"), _signed(table.scores[seat])
    return f"{name}: {played} played − {penalty} penalty = {gain}. Total {total}."


def _signed(value: int, plus: str = "") -> str:
    return f"{value:{plus if value else ''}}".replace("-", "−")
