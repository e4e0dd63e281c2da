"""Points that are scored as they are made: pegging them, and counting a hand for all to see."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import cardecs as cx

_PIPS = dict(zip(cx.SUITS, "♠♥♦♣", strict=True))


@dataclass(frozen=True, slots=True)
class Pegged:
    """On the table: what has been pegged since the last `sum_up`, as `(row, team, points)`."""

    scores: tuple[tuple[str, int, int], ...] = ()


@dataclass(frozen=True, slots=True)
class Counting(cx.Event):
    """A seat's cards are being counted."""

    seat: int
    what: str

    def wording_for(self, viewer: cx.Viewer) -> str:
        return f"{viewer.whose(self.seat)} {self.what}"


@dataclass(frozen=True, slots=True)
class Lit(cx.Event):
    """The spoken names of a combination's cards, for a player who cannot see them lit."""

    cards: tuple[str, ...]

    def wording(self, seat: int) -> str:
        return f"Counting: {', '.join(self.cards)}."


def peg(
    table: cx.Table, player: cx.Player, points: Mapping[str, int], row: str = "Pegging"
) -> None:
    """Score now, and say what for: `{"fifteen": 2, "a pair": 0}`. `row` is its row in `sum_up`.

    On a `PegBoard` a peg stops at the last hole, and the first to reach it wins.
    """
    reasons = [reason for reason in points if points[reason]]
    if table.over or not reasons:
        return
    made, board = sum(points.values()), table.get(cx.PegBoard)
    table.say(f"peg {made} for {' and '.join(reasons)}", by=player)
    if board is not None:
        made = min(made, board.holes - player.score)
    table.score(made, seat=player)
    table.set(Pegged((*table.get(Pegged, Pegged()).scores, (row, player.team, made))))
    if table.watched:
        table.emit(cx.Pause(1.1))
    if board is not None and player.score == board.holes:
        sum_up(table)
        table.finish([player])


def sum_up(table: cx.Table) -> None:
    """Put what has been pegged in this hand on the score sheet, and show its summary."""
    rows: dict[str, list[int]] = {}
    for row, team, made in table.get(Pegged, Pegged()).scores:
        for player in table.teams[team]:
            rows.setdefault(row, [0] * table.seats)[player] += made
    table.remove(Pegged)
    points = tuple(sum(row[player] for row in rows.values()) for player in table.players)
    details = tuple((name, tuple(map(str, row))) for name, row in rows.items())
    earlier = table.get(cx.ScoreSheet, cx.ScoreSheet()).rounds
    line = cx.RoundScore(points, details, f"Hand {table.round}")
    table.set(cx.ScoreSheet((*earlier, line)))
    table.emit(cx.RoundScored(len(earlier) + 1))


def count_aloud(
    table: cx.Table,
    player: cx.Player,
    what: str,
    combinations: Iterable[tuple[str, int, Sequence[cx.TableCard]]],
) -> int:
    """Show each combination in turn, as `(name, points, cards)`, and return the total.

    Its cards are lit, the player says it with the total so far, and it joins a panel.
    `what` is the player's thing that is counted, such as "hand".
    """
    if not table.watched:
        return sum(points for _, points, _ in combinations)
    total, title, rows = 0, what.capitalize(), list[tuple[str, str, int]]()
    table.set(cx.Caption(Counting(player.seat, what)))
    table.emit(cx.Pause(0.7))
    for name, points, cards in combinations:
        total += points
        rows.append((name, " ".join(map(_index, sorted(cards, key=lambda c: c.rank))), points))
        table.set(cx.Panel(title, rows))
        for card in cards:
            card.set(cx.Spotlight())
        table.emit(Lit(tuple(card.spoken for card in cards)))
        table.say(f'"{name} for {total}"', by=player)
        table.emit(cx.Pause(1.1))
        for card in cards:
            card.remove(cx.Spotlight)
    if not rows:
        table.say('"No score"', by=player)
    table.set(cx.Panel(title, [*rows, ("Total", "", total)]))
    table.emit(cx.Pause(1.6))
    table.remove(cx.Panel)
    table.remove(cx.Caption)
    return total


def _index(card: cx.TableCard) -> str:
    return card.rank.label + _PIPS[card.suit] if card.suit in _PIPS else card.card.name
