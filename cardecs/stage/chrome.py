"""How a window is shared between the table and its controls."""

from typing import NamedTuple

from cardecs.geometry.camera import Margins
from cardecs.play.scene import Scene
from cardecs.rules.actions import Action
from cardecs.rules.game import Game
from cardecs.stage.state import Viewport

_NARROWEST = 480
_SHORTEST = 720
_WIDE_ENOUGH_FOR_ONE_BAR = 900


class Chrome(NamedTuple):
    """Measures are in points, of `scale` pixels each. It follows from the window's real pixels."""

    scale: float
    width: float
    height: float

    @classmethod
    def of(cls, viewport: Viewport) -> "Chrome":
        across = viewport.width / _NARROWEST
        scale = min(across, max(viewport.height / _SHORTEST, min(0.8, viewport.height / 400)))
        # A large window is more often a large screen than a dense one.
        scale = min(scale, scale**0.85)
        return cls(scale, viewport.width / scale, viewport.height / scale)

    @property
    def is_wide(self) -> bool:
        return self.width >= _WIDE_ENOUGH_FOR_ONE_BAR

    @property
    def top_bar(self) -> float:
        return 48

    @property
    def bottom_bar(self) -> float:
        return 0 if self.is_wide else 62

    @property
    def rail(self) -> float:
        return 15 if self.is_wide else 11

    def margins(self, game: Game) -> Margins:
        has_buttons = bool(isinstance(game, Scene) and game._buttons) or any(
            map(_may_be_a_button, game._actions.values())
        )
        top = self.top_bar + self.rail + (20 if self.is_wide else 18)
        bottom = self.bottom_bar + (66 if has_buttons else 12)
        side = 36 if self.is_wide else 7
        return Margins(top * self.scale, bottom * self.scale, side * self.scale, side * self.scale)


def _may_be_a_button(kind: type[Action]) -> bool:
    return (
        not kind.gesture.__module__.startswith("cardecs.rules.") or kind.gesture is Action.gesture
    )
