"""What a `@game.bot` is handed, and the solver for games of one seat."""

from cardecs.play.advice.solver import solve
from cardecs.rules.decision import Decision
from cardecs.rules.views import CardView, Components, PileView, Status, View

__all__ = ["CardView", "Components", "Decision", "PileView", "Status", "View", "solve"]
