"""Bots play a game many times, and the figures say how fair it is."""

from cardecs.simulation.results import CardFigures, FirstSeat, Lengths, Results, SeatFigures
from cardecs.simulation.running import simulate

__all__ = ["CardFigures", "FirstSeat", "Lengths", "Results", "SeatFigures", "simulate"]
