"""Pictures of cards, drawn with Pillow and numpy. No Panda3D."""
