"""Putting a game, a stage and a display together, and running them."""
