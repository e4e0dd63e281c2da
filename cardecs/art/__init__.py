"""Pictures of cards, drawn with Pillow and numpy. No Panda3D."""

from cardecs.art.type_engine import bind_to_its_own_freetype

bind_to_its_own_freetype()
