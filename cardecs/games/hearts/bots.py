"""The computer at Hearts: it sheds danger, ducks, flushes out the queen, and stops a moon."""

import cardecs as cx
from cardecs import kits
from cardecs.bots import Decision

GUARDS = 3
"""With more than this many low spades, the queen, king and ace are safer kept than passed."""


def club_player(decision: Decision) -> cx.Action:
    seen, wants_jack = kits.TrickView(decision), decision.options.jack_of_diamonds
    if not seen.legal:
        cards = sorted(seen.hand, key=lambda card: -_burden(seen, card, wants_jack))
        return cx.PickCards(tuple(card.code for card in cards[:3]))
    return seen.playing(_follow(seen, wants_jack) if seen.trick else _lead(seen))


def _burden(seen: kits.TrickView, card: cx.Card, wants_jack: bool) -> float:
    """How glad the player would be to be rid of it."""
    suit, height = seen.like(card, seen.hand), seen.ranking.strength(card)
    low = sum(seen.ranking.strength(each) < 5 for each in suit)
    if card.suit == cx.SPADES and _holds_queen([*seen.hand, *seen.out]):
        if height < 10:
            return height - 12
        is_guarded = sum(2 <= each.rank <= 11 for each in suit) > GUARDS
        return (3 if is_guarded else 20) + 3 * (card.code == "QS")
    if wants_jack and card.suit == cx.DIAMONDS and height >= 9:
        return -5 if card.code == "JD" else 2
    return height + 1.5 * (card.suit == cx.HEARTS) - 1.5 * low + 4 / len(suit)


def _lead(seen: kits.TrickView) -> cx.Card:
    may_flush = _holds_queen(seen.out) and not any(_tops_queen(card) for card in seen.hand)

    def risk(card: cx.Card) -> float:
        others = seen.like(card, seen.out)
        if card.code == "QS" or (_tops_queen(card) and _holds_queen(seen.out)):
            return 9
        if not others:
            return 5
        if card.suit == cx.SPADES and may_flush:
            return -1 - card.rank / 100
        wins = sum(seen.ranking.beats(card, other) for other in others) / len(others)
        cost = 0.3 if _is_safe_to_take(seen, card) else 1.5
        is_a_guard = card.suit == cx.SPADES and _holds_queen(seen.hand)
        return wins * cost + len(seen.like(card, seen.hand)) / 25 + is_a_guard / 2

    return min(seen.legal, key=risk)


def _follow(seen: kits.TrickView, wants_jack: bool) -> cx.Card:
    winners = [card for card in seen.winners if card.code != "QS"]
    losers, points = seen.losers, sum(_points(card.code) for card in seen.trick)
    is_shooting = _shooter(seen) == seen.winning
    if winners and is_shooting and 0 < points < 13:
        return winners[-1]
    if wants_jack and winners and points < 10:
        if any(card.code == "JD" for card in seen.trick):
            return winners[-1]
        for card in winners:
            if card.code == "JD" and not any(seen.can_beat(seat, card) for seat in seen.later):
                return card
    if queen := [card for card in losers if card.code == "QS"]:
        return queen[0]
    if seen.legal[0].suit != seen.trick[0].suit:
        kept = [card for card in losers if not (is_shooting and card.suit == cx.HEARTS)]
        return max(kept or losers, key=lambda card: _burden(seen, card, wants_jack))
    if winners and not points and (not seen.later or _is_safe_to_take(seen, winners[-1])):
        return winners[-1]
    if losers:
        return max(
            losers, key=lambda card: (card.code != "JD" or not wants_jack, losers.index(card))
        )
    winners = winners or seen.legal
    return winners[0] if seen.later else winners[-1]


def _is_safe_to_take(seen: kits.TrickView, card: cx.Card) -> bool:
    """Whether those still to play are likely to follow with no points."""
    if not seen.play.tricks:
        return True
    if card.suit == cx.HEARTS or (_tops_queen(card) and _holds_queen(seen.out)):
        return False
    follow = all(seen.like(card, seen.may_hold(seat)) for seat in seen.later)
    return follow and len(seen.like(card, seen.out)) >= 2 * len(seen.later) + 2


def _shooter(seen: kits.TrickView) -> int | None:
    """The one seat that has taken all the points so far, if they are many."""
    taken = [(trick.winner, sum(map(_points, trick.cards))) for trick in seen.play.tricks]
    seats = {seat for seat, points in taken if points}
    return seats.pop() if len(seats) == 1 and sum(n for _, n in taken) >= 16 else None


def _points(code: str) -> int:
    return 13 if code == "QS" else int(code.endswith("H"))


def _holds_queen(cards: list[cx.Card]) -> bool:
    return any(card.code == "QS" for card in cards)


def _tops_queen(card: cx.Card) -> bool:
    return card.code in ("KS", "AS")
