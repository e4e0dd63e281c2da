"""Hints, and the solver behind winnable deals."""
