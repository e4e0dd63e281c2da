"""Ready-made steps for a flow. They are written on the public API, as a game's own would be."""

from cardecs.kits.bidding import Auction, Bid, Bidding, auction
from cardecs.kits.dealing import Deal, seat_piles, shared_pile

__all__ = ["Auction", "Bid", "Bidding", "Deal", "auction", "seat_piles", "shared_pile"]
