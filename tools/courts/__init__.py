"""Draws the built-in courts. Run `python -m tools.courts` after changing anything here."""
