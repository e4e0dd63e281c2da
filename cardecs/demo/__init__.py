"""The scenes that `python -m cardecs.demo` shows, each a short file about one feature."""

SCENES = ("stacks", "sizes", "throws", "holdem-deal", "hands", "deck", "riffle", "box", "faces")
