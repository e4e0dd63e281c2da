"""Betting with chips: antes and blinds, rounds of betting, side pots and the showdown."""
