"""The scenes that `python -m cardecs.demo` shows, each a short file about one feature."""

SCENES = ("sizes", "faces")
