"""A table as text or as pixels, for an environment's `render`."""

import functools

import numpy as np
from numpy.typing import NDArray

from cardecs._util.text import listed, printable
from cardecs.components.chips import Chips
from cardecs.learning.sight import state_in
from cardecs.protocol.views import CardView, Components, View
from cardecs.rules.table import Table


def as_text(view: View) -> str:
    status = view.status
    state = "any seat may act" if status.turn is None else f"seat {status.turn} to act"
    if status.over:
        state = f"won by seat {listed(status.winners)}" if status.winners else "over"
    lines = [f"Seen by seat {view.seat}: {state}. Score {listed(status.scores)}."]
    rows = {"table": _state(status.components)}
    rows |= {f"seat {seat}": _state(held) for seat, held in enumerate(status.seats)}
    for pile in view.piles:
        chips, cards = pile.components.get(Chips), [_card(held) for held in pile.cards]
        if len(cards) > 8 and set(cards) == {"??"}:
            cards = [f"{len(cards)} hidden"]
        held = [f"{chips.amount:,} in chips"] if chips and chips.amount else cards
        rows[pile.name] = " ".join([*held, _state(pile.components)]).strip()
    width = max(map(len, rows))
    lines += [f"{name:<{width}}  {text}" for name, text in rows.items() if text]
    return printable("\n".join(lines))


def _card(held: CardView) -> str:
    state = _state(held.components)
    return (held.card.code if held.card else "??") + (f"[{state}]" if state else "")


def _state(components: Components) -> str:
    return " ".join(map(repr, state_in(components)))


class Camera:
    """The real table, drawn offscreen as seat 0 sees it. Panda3D is loaded when one is made."""

    def __init__(self, table: Table, size: tuple[int, int]) -> None:
        from cardecs.app.runner import StageRunner
        from cardecs.match.match import Match
        from cardecs.render.devices.display import Display
        from cardecs.storage.preferences import Preferences

        # A replay makes no move of its own, by bot or by timer.
        self._sit_at = functools.partial(Match, is_replay=True)
        self._runner = StageRunner(self._sit_at(table), Preferences(), Display.offscreen(size))

    def picture(self, table: Table) -> NDArray[np.uint8]:
        stage = self._runner.stage
        if self._runner.match.table is not table:
            self._runner.show(self._sit_at(table))
        stage.fast_forward()
        self._runner.settle()
        return np.array(self._runner.display.picture())

    def close(self) -> None:
        self._runner.close()
