"""Rubber bridge, in which part scores add up to a game, and the first side to two games wins."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import cardecs as cx
from cardecs import kits

_HONOURS = "AKQJT"


@dataclass(frozen=True)
class Rubber:
    """On the table: each side's games, and its points below the line towards the next."""

    games: tuple[int, ...] = (0, 0)
    below: tuple[int, ...] = (0, 0)


def games_won(table: cx.Table) -> tuple[int, ...]:
    return table.get(Rubber, Rubber()).games


def score(table: cx.Table, side: int, below: int, above: int, details: Mapping[str, Any]) -> None:
    """Score a hand that the side declared. A penalty is negative, and goes to the other side."""
    rubber = table.get(Rubber, Rubber())
    games, towards, points = [*rubber.games], [*rubber.below], [0, 0]
    points[side if above >= 0 else 1 - side] += below + abs(above)
    towards[side] += below
    if towards[side] >= 100:
        games[side] += 1
        towards = [0, 0]
    if games[side] == 2:
        points[side] += 500 if games[1 - side] else 700
    elif table.round == table.options.hands:
        points = [points[team] + 300 * games[team] + 100 * bool(towards[team]) for team in (0, 1)]
    honours = [sum(_honours(table, player) for player in team) for team in table.teams]
    table.set(Rubber(tuple(games), tuple(towards)))
    rows = {"Honours": honours} if any(honours) else {}
    rows |= {"Towards game": towards, "Games": games}
    table.score_round([points[team] + honours[team] for team in (0, 1)], {**details, **rows})
    for player in table.players:
        player.show("Part", towards[player.team] or None)


def _honours(table: cx.Table, player: cx.Player) -> int:
    """Four of the top five trumps in one hand earn 100. All five, or at no trumps the aces, 150."""
    if (play := table.get(kits.TrickPlay)) is None:
        return 0
    held = {card.code for card in player.hand}
    held |= {card.code for card in table["trick"] if card.need(cx.PlayedBy).seat == player.seat}
    held |= {t.cards[t.seats.index(player.seat)] for t in play.tricks if t.cards}
    if (trumps := table.need(kits.Ranking).trumps) is None:
        return 150 * (held >= {"AS", "AH", "AD", "AC"})
    return {4: 100, 5: 150}.get(sum(r + trumps.name[0].upper() in held for r in _HONOURS), 0)
