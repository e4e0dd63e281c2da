"""What each seat's plate says, and how large a plate must be to say it."""

from msgspec import Struct

from cardecs.art.metrics import STRONG
from cardecs.components.readouts import Figure
from cardecs.components.scoring import Round, ScoreSheet
from cardecs.components.seating import Dealer, Intermission, Plate, Team, Waiting
from cardecs.protocol.names import seat_name
from cardecs.protocol.views import Status
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT
from cardecs.stage.widgets.text import width_of

HEIGHT = 54
NARROW_WIDTH = 108
FIGURE_SIZE = 14
FIGURE_LINE = 17
FIGURE_GAP = 9
GLOW = 10
"""The margin of a plate's widget, in which its shadow or its glow lies."""

_WIDTHS = (188, 250)
"""The narrowest has room for two figures, so that a plate seldom grows as they come."""
_SNUG = 0.86
_NARROW_TOP = 66
_MOST_ROWS = 3
_TEAM_COLORS = ("#6cc0f5", "#ff9a6b", "#c9a2ff", "#a5dd72", "#ffd95e", "#ff8fbd")


class NamePlate(Struct, frozen=True):
    """One seat's plate. `color` is its team's, and it is lit while play waits for the seat."""

    name: str
    portrait: int
    score: str = ""
    figures: tuple[Figure, ...] = ()
    color: str = ""
    is_dealer: bool = False
    is_lit: bool = False
    has_won: bool = False


def name_plates(stage: Stage) -> list[NamePlate]:
    """By seat."""
    status, own = stage.need(ROOT, Status), stage.opening.own
    waiting = stage.get(ROOT, Waiting, Waiting()).seats or (status.turn,)
    has_scores = any(status.scores) or stage.has(ROOT, Round, ScoreSheet)
    return [
        NamePlate(
            seat_name(status, seat, own[0] if len(own) == 1 else None),
            seat,
            f"{status.scores[seat]:,}".replace("-", "−") * has_scores,
            held.get(Plate, Plate()).figures,
            _TEAM_COLORS[team.number % len(_TEAM_COLORS)] if (team := held.get(Team)) else "",
            stage.get(ROOT, Dealer) == Dealer(seat),
            seat in waiting and not (status.over or stage.has(ROOT, Intermission)),
            seat in status.winners,
        )
        for seat, held in enumerate(status.seats)
    ]


def figure_width(figure: Figure) -> float:
    gap = 4 * bool(figure.name and figure.value)
    return width_of(figure.name, FIGURE_SIZE) + gap + width_of(figure.value, FIGURE_SIZE, STRONG)


def row_width(figures: tuple[Figure, ...]) -> float:
    return sum(figure_width(figure) + FIGURE_GAP for figure in figures) - FIGURE_GAP


def narrow_rows(figures: tuple[Figure, ...]) -> list[tuple[Figure, ...]]:
    """The lines of a narrow plate. Its type shrinks a little before it takes another."""
    rows: list[tuple[Figure, ...]] = []
    for figure in figures:
        if rows and (row_width((*rows[-1], figure)) <= NARROW_WIDTH or len(rows) == _MOST_ROWS):
            rows[-1] += (figure,)
        else:
            rows.append((figure,))
    return rows


def narrow_height(rows: int) -> float:
    return _NARROW_TOP + rows * FIGURE_LINE


def room_for(plates: list[NamePlate]) -> tuple[float, float]:
    """The width of a wide plate and the height of a narrow one, which would hold any of these."""
    names = (width_of(f"{p.name} {'0' * 3 * bool(p.score)}", 17, STRONG) for p in plates)
    words = max(*names, *(row_width(plate.figures) * _SNUG + 4 for plate in plates)) + HEIGHT + 20
    rows = max(1, *(len(narrow_rows(plate.figures)) for plate in plates))
    return min(max(_WIDTHS[0], 4 * -(-words // 4)), _WIDTHS[1]), narrow_height(rows)
