"""The computer at Oh Hell: it bids what its cards are likely to take, and then wins or ducks."""

import cardecs as cx
from cardecs import kits
from cardecs.bots import Decision


def club_player(decision: Decision) -> cx.Action:
    seen, seats = kits.TrickView(decision), len(decision.view.status.scores)
    turned = [each.card for each in decision.view["trump"].cards if each.card]
    ranking = kits.Ranking(turned[-1].suit if turned else None)
    likely = sum(_chance(seen, ranking, card, seats) for card in seen.hand)
    if not seen.legal:
        bids = [action for action in decision.actions if isinstance(action, kits.Bid)]
        return min(bids, key=lambda action: abs(int(action.bid) - likely))
    needed = kits.auction(decision.view).number(seen.seat) - seen.won(seen.seat)
    is_overloaded = needed > 0 and likely > needed + 0.7
    if needed == 0 or (is_overloaded and seen.losers):
        return seen.playing(seen.to_lose())
    return seen.playing(seen.to_win())


def _chance(seen: kits.TrickView, ranking: kits.Ranking, card: cx.Card, seats: int) -> float:
    """Roughly how likely the card is to take a trick."""
    size, others = len(seen.hand), seen.like(card, seen.out)
    dealt = min(1, size * (seats - 1) / max(1, len(seen.out)))
    higher = sum(ranking.beats(other, card) for other in others)
    if ranking.is_trump(card):
        # Higher trumps fall on other tricks too, and the more so in a long hand.
        return float((1 - dealt / size**0.62) ** higher)
    trumps = sum(map(ranking.is_trump, seen.out))
    is_void = (1 - len(others) / max(1, len(seen.out))) ** size
    has_trump = 1 - (1 - trumps / max(1, len(seen.out))) ** size
    is_led = 1 - (1 - 1 / seats) / size**0.9
    return float(is_led * (1 - dealt * 0.65) ** higher * (1 - is_void * has_trump) ** (seats - 1))
