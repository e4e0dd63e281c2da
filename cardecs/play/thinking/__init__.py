"""Bots: finding one, asking it, and the search that plays any game."""
