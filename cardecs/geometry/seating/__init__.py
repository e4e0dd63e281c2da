"""Sharing a window between the seats and the piles that have a `Zone`.

Lengths are points, with y running up from the bottom of the room for cards.
"""
