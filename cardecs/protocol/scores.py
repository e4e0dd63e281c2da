"""A score sheet as tables of text, for a window to draw or a terminal to read out."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from cardecs.components.readouts import Panel
from cardecs.components.scoring import RoundScore, ScoreSheet
from cardecs.components.seating import Team
from cardecs.protocol.names import seat_name, short_name
from cardecs.protocol.views import Status

Side = tuple[int, ...]
"""The seats of a team, or one seat that has none."""

_LONGEST_NAMES = 56
"""Letters in a heading row, past which names are cut short."""


class GridRow(NamedTuple):
    cells: tuple[str, ...]
    tone: Literal["heading", "plain", "detail", "strong", "total", "best"] = "plain"


Grid = tuple[GridRow, ...]


def sides_of(status: Status) -> list[Side]:
    teams: dict[Team, list[int]] = {}
    for seat, components in enumerate(status.seats):
        teams.setdefault(components.get(Team, Team(seat)), []).append(seat)
    return [tuple(seats) for seats in teams.values()]


def side_name(status: Status, side: Side, reader: int | None) -> str:
    """'Ada', or 'You & Bo'."""
    return " & ".join(seat_name(status, seat, reader) for seat in _reader_first(side, reader))


def rounds_of(status: Status) -> tuple[RoundScore, ...]:
    return status.components.get(ScoreSheet, ScoreSheet()).rounds


def summary(status: Status, reader: int | None, *, is_titled: bool = False) -> Grid:
    """The last round that was scored, and the totals. If it `is_titled`, its corner names it."""
    sides, scored = sides_of(status), rounds_of(status)[-1]
    points = GridRow(("Points", *(_signed(scored.points[side[0]]) for side in sides)), "strong")
    details = (row._replace(tone="plain") for row in _details(scored, sides, reader))
    heading = _heading(status, sides, reader, scored.title * is_titled)
    return heading, *details, points, _totals(status, sides)


def history(status: Status, reader: int | None) -> Grid:
    """Every round. Points that were scored in some other way have a row of their own."""
    sides, rounds = sides_of(status), rounds_of(status)
    rows = [_heading(status, sides, reader)]
    for scored in rounds:
        rows.append(_figures(scored.title, (scored.points[side[0]] for side in sides)))
        rows += _details(scored, sides, reader)
    others = [status.scores[seat] - sum(r.points[seat] for r in rounds) for seat, *_ in sides]
    rows += [_figures("In play", others)] * any(others)
    return *rows, _totals(status, sides)


def ranked_sides(status: Status, standings: Sequence[int]) -> list[Side]:
    return sorted(sides_of(status), key=lambda side: standings.index(side[0]))


def final_standings(status: Status, standings: Sequence[int], reader: int | None) -> Grid:
    """Sides with the same score and the same outcome share a place."""
    sides = ranked_sides(status, standings)
    results = [(seat in status.winners, status.scores[seat]) for seat, *_ in sides]
    return tuple(
        GridRow(
            (f"{results.index(result) + 1}.", side_name(status, side, reader), figure(result[1])),
            "best" if result[0] else "plain",
        )
        for side, result in zip(sides, results, strict=True)
    )


def grid_lines(grid: Grid) -> list[str]:
    """In columns, for a terminal. Figures keep to the right."""
    rows = [
        ["  " * (tone == "detail") + cell for cell in cells[:1]] + [*cells[1:]]
        for cells, tone in grid
    ]
    columns = [
        [row[n] for row in rows if row[n:] and (row[1:] or n)]
        for n in range(max(map(len, rows), default=0))
    ]
    widths = [max(map(len, column), default=0) for column in columns]
    is_a_sheet = bool(grid) and grid[-1].tone == "total"
    is_of_figures = [
        n > 0 and (is_a_sheet or all(not cell or cell[-1].isdigit() for cell in column[1:]))
        for n, column in enumerate(columns)
    ]
    return [
        "   ".join(
            (str.rjust if is_of_figures[n] else str.ljust)(cell, widths[n])
            for n, cell in enumerate(row)
        ).rstrip()
        for row in rows
    ]


def grid_of(panel: Panel) -> Grid:
    return *[GridRow(panel.columns, "heading")] * bool(panel.columns), *map(GridRow, panel.rows)


def _heading(
    status: Status, sides: Sequence[Side], reader: int | None, corner: str = ""
) -> GridRow:
    names = [side_name(status, side, reader) for side in sides]
    if max(map(len, names)) * len(names) > _LONGEST_NAMES:
        letters = max(3, _LONGEST_NAMES // len(status.scores) - 2)
        names = [
            " & ".join(
                "You" if seat == reader else short_name(status, seat, letters)
                for seat in _reader_first(side, reader)
            )
            for side in sides
        ]
    return GridRow((corner, *names), "heading")


def _reader_first(side: Side, reader: int | None) -> list[int]:
    return sorted(side, key=lambda seat: seat != reader)


def _details(scored: RoundScore, sides: Sequence[Side], reader: int | None) -> list[GridRow]:
    """Partners' own values stand side by side. No lone detail repeats the points."""
    rows = []
    for name, values in scored.details:
        if len(scored.details) == 1 and values == tuple(map(str, scored.points)):
            continue
        each = [[values[seat] for seat in _reader_first(side, reader)] for side in sides]
        is_shared = name not in scored.personal
        cells = (own[0] if is_shared else " / ".join(filter(None, own)) for own in each)
        rows.append(GridRow((name, *map(_with_a_minus, cells)), "detail"))
    return rows


def _totals(status: Status, sides: Sequence[Side]) -> GridRow:
    return _figures("Total", (status.scores[side[0]] for side in sides))._replace(tone="total")


def _figures(name: str, points: Iterable[int]) -> GridRow:
    return GridRow((name, *map(figure, points)))


def figure(points: int) -> str:
    return _with_a_minus(f"{points:,}")


def _signed(points: int) -> str:
    return "+" * (points > 0) + figure(points)


def _with_a_minus(text: str) -> str:
    return f"−{text[1:]}" if text[:1] == "-" and text[1:2].isdigit() else text
