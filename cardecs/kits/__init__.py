"""Ready-made steps for a flow. They are written on the public API, as a game's own would be."""

from cardecs.kits.bidding import Auction, Bid, Bidding, auction
from cardecs.kits.dealing import Deal, seat_piles, shared_pile
from cardecs.kits.obligations import Lacks, must_head, must_trump
from cardecs.kits.passing import Pass
from cardecs.kits.ranking import Ranking
from cardecs.kits.tricks import Trick, TrickPlay, Tricks, last_trick, tricks_won

__all__ = [
    "Auction",
    "Bid",
    "Bidding",
    "Deal",
    "Lacks",
    "Pass",
    "Ranking",
    "Trick",
    "TrickPlay",
    "Tricks",
    "auction",
    "last_trick",
    "must_head",
    "must_trump",
    "seat_piles",
    "shared_pile",
    "tricks_won",
]
