"""Test a game as a player meets it: on the 3D table, with no display."""

from cardecs.testing.driver import Driver

__all__ = ["Driver"]
