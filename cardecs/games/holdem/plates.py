"""What depends on who is looking: each seat's name plate, the net result and the dealer's calls."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass, replace

import cardecs as cx
from cardecs.games.holdem.betting import Showdown
from cardecs.games.holdem.dealing import hole, shown_hands
from cardecs.games.holdem.options import stakes_at
from cardecs.kits import Betting, BettingState, Settled, poker_name

TEXT = "#f5f1e6"
DIM = "#8fa398"
GOLD = "#f2c94c"
WIN = "#6cc4ff"
HOT = "#ff9a6c"
_BRIEFLY = {"three of a kind": "trips", "four of a kind": "quads"}
_LONGEST_NAME = 10

Shown = Iterator[tuple[cx.Entity, object]]


@dataclass(frozen=True)
class Retold(cx.Event):
    """One of the dealer's calls. `cast` is the names in a history."""

    call: cx.Event
    cast: tuple[str, ...]

    def wording_for(self, viewer: cx.Viewer) -> str:
        return self.call.wording_for(_reader(viewer, self.cast))


def show_figures(table: cx.Table, viewer: cx.Viewer) -> Shown:
    spelt, blinds = table.need(BettingState).spelt, stakes_at(table).blinds
    figures: dict[str, object] = {"Hand": f"{table.round:,} of {table.options.hands:,}"}
    if viewer.seat is not None:
        net = table.scores[viewer.seat]
        mark, color = (" ▲", WIN) if net > 0 else (" ▼", HOT) if net else ("", TEXT)
        figures["Net"] = spelt(net) + mark, color
    figures["Blinds"] = "/".join(spelt(blind) for blind in blinds if blind) or "none"
    yield table, cx.Figures(figures)


def show_seats(table: cx.Table, viewer: cx.Viewer) -> Shown:
    betting, values = table.need(Betting), shown_hands(table)
    showdown, reader = table.get(Showdown, Showdown(())), _reader(viewer, cast_of(table))
    is_settled, waiting = table.get(Settled), betting.waiting or showdown.waiting
    for seat, stack in enumerate(betting.stacks):
        pile, is_in = hole(table, seat), seat in betting.live and seat not in showdown.mucked
        left = betting.spelt(stack) if stack else "all in" if is_in else "out"
        if is_settled and not stack:
            left = "0" if table.options.rebuy else "out"
        if table.options.is_unknown("stack", seat):
            left = "?"
        if is_settled and seat in values:
            left = _BRIEFLY.get(kind := poker_name(values[seat], briefly=True), kind)
        is_acting = waiting[:1] == (seat,) == (table.turn,) and bool(pile) and not is_settled
        for component in _plate(reader.name(seat), left, is_in, is_acting):
            yield pile, component


@functools.lru_cache(maxsize=256)
def _plate(name: str, left: str, is_in: bool, is_acting: bool) -> tuple[cx.Mark, cx.Badge]:
    name = name if len(name) <= _LONGEST_NAME else name.split()[-1][:_LONGEST_NAME]
    words, color = f"{name} · {left}", GOLD if is_acting else TEXT if is_in else DIM
    return cx.Mark(outline=not is_in), cx.Badge(
        "▲ " * is_acting + words, color, side="below", size=13
    )


def cast_of(table: cx.Table) -> tuple[str, ...]:
    return stakes_at(table).names if table.options.face_up and table.options.names else ()


def _reader(viewer: cx.Viewer, cast: tuple[str, ...]) -> cx.Viewer:
    """Whoever watches a history is none of its players, unless it calls one "You"."""
    return replace(viewer, seat=cast.index("You") if "You" in cast else None) if cast else viewer
