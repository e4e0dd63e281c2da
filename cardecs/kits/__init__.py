"""Ready-made steps for a flow. They are written on the public API, as a game's own would be."""

from cardecs.kits.dealing import Deal, seat_piles, shared_pile

__all__ = ["Deal", "seat_piles", "shared_pile"]
