"""What a `@game.frame_system` is handed, and what it sets. Importing it loads no Panda3D."""

from cardecs.components.touches import Nudge, Tint
from cardecs.rules.frames import Frame, Phase, Piece

__all__ = ["Frame", "Nudge", "Phase", "Piece", "Tint"]
