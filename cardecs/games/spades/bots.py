"""The computer at Spades: it counts its tricks, covers a nil, and ducks bags once it is home."""

import cardecs as cx
from cardecs import kits
from cardecs.bots import Decision

HONOURS = {cx.Rank.ACE: (1.0, 0), cx.Rank.KING: (0.8, 1), cx.Rank.QUEEN: (0.4, 2)}
"""The tricks that each is worth, and how many cards it needs beside it."""


def club_player(decision: Decision) -> cx.Action:
    seen, auction = kits.TrickView(decision), kits.auction(decision.view)
    partner = (decision.seat + 2) % 4 if decision.options.partners else None
    if seen.legal:
        return seen.playing(_card(seen, auction, partner))
    has_bid = partner is not None and auction.of(partner) not in (None, "later")
    partners_bid = auction.number(partner) if partner is not None and has_bid else None
    if not seen.hand:
        return kits.Bid("blind nil" if not has_bid and _is_desperate(decision) else "later")
    return kits.Bid(str(_bid(seen, partners_bid)))


def _is_desperate(decision: Decision) -> bool:
    """Whether the others are about to win, from far ahead but in reach. Most blind nils fail."""
    scores = decision.view.status.scores
    behind = max(scores) - scores[decision.seat]
    return 200 <= behind <= 350 and bool(max(scores) >= decision.options.target - 70)


def _bid(seen: kits.TrickView, partners_bid: int | None) -> int:
    suits = {suit: [card for card in seen.hand if card.suit == suit] for suit in cx.SUITS}
    if partners_bid != 0 and all(_is_low(seen, cards) for cards in suits.values()):
        return 0
    spades, tricks = suits.pop(cx.SPADES), 0.0
    for cards in suits.values():
        for worth, guards in (HONOURS[card.rank] for card in cards if card.rank in HONOURS):
            tricks += worth * (len(cards) > guards) * (1 if len(cards) + guards < 6 else 0.5)
    top = sum(card.rank in HONOURS and len(spades) > HONOURS[card.rank][1] for card in spades)
    long = max(0, len(spades) - 3)
    ruffs = sum(max(0, 3 - len(cards)) for cards in suits.values()) / 2
    tricks += top + long + min(ruffs, max(0, len(spades) - top - long))
    return max(1, min(round(tricks - 0.4), 13 - (partners_bid or 0)))


def _is_low(seen: kits.TrickView, suit: list[cx.Card]) -> bool:
    """Whether a nil is likely to be able to duck every round of the suit."""
    is_spades = bool(suit) and suit[0].suit == cx.SPADES
    limits = (6, 8, 9) if is_spades else (5, 8, 10)
    fits = all(seen.ranking.strength(c) <= most for c, most in zip(suit, limits, strict=False))
    return fits and not (is_spades and len(suit) > 3)


def _card(seen: kits.TrickView, auction: kits.Auction, partner: int | None) -> cx.Card:
    nils = [seat for seat in range(4) if not auction.number(seat) and not seen.won(seat)]
    ours = [seen.seat] if partner is None else [seen.seat, partner]
    theirs = [seat for seat in range(4) if seat not in ours]
    needed, left = sum(map(auction.number, ours)) - seen.won(*ours), len(seen.hand)
    if seen.seat in nils:
        return seen.to_lose()
    if partner in nils and (partner in seen.later or seen.winning == partner) and seen.winners:
        plain = [card for card in seen.winners if not seen.ranking.is_trump(card)]
        return plain[-1] if plain and partner in seen.later else seen.winners[0]
    if seen.winning in nils and seen.winning != partner and seen.losers:
        return seen.losers[-1]
    they_need = sum(map(auction.number, theirs)) - seen.won(*theirs)
    can_set = partner is not None and they_need > 0 and left - they_need < 2
    return seen.to_win(partner) if needed > 0 or can_set else seen.to_lose()
