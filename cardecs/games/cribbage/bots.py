"""The computer's Cribbage: keep the best average hand, mind whose crib it is, and peg with care."""

import itertools
import statistics
from collections import Counter
from collections.abc import Sequence

import cardecs as cx
from cardecs.bots import Decision
from cardecs.games import cribbage

_PACK = cx.standard_deck()


def _seen(decision: Decision, pile: str) -> list[cx.Card]:
    return [held.card for held in decision.view[pile].cards if held.card is not None]


def _average(kept: list[cx.Card], starters: Counter[cx.Card]) -> float:
    scores = (sum(each[1] for each in cribbage.counted(kept, card, False)) for card in starters)
    return statistics.fmean(scores, starters.values())


def _worth_in_a_crib(cards: Sequence[cx.Card]) -> float:
    """By rule of thumb: fives, fifteens, pairs and touching cards help whoever has the crib."""
    worth = sum({5: 1.8, 11: 0.3, 13: -0.3}.get(card.rank, 0.0) for card in cards)
    for a, b in itertools.combinations(cards, 2):
        worth += {0: 1.8, 1: 1.0, 2: 0.4}.get(abs(a.rank - b.rank), 0.0)
        worth += 1.5 * (cribbage.total([a, b]) == 15) + 0.8 * (cribbage.total([a, b]) == 5)
    return worth


def _lay_away(decision: Decision, hand: list[cx.Card]) -> cx.Action:
    status = decision.view.status
    sides = 3 if len(status.scores) == 3 else 2
    is_ours = status.components.need(cx.Dealer).seat % sides == decision.seat % sides
    unseen = [card for card in _PACK if card not in hand]
    # A starter's suit is worth a point at most, so one card stands for each rank.
    by_rank = {card.rank: card for card in decision.chance.shuffled(unseen)}
    starters = Counter(by_rank[card.rank] for card in unseen)

    def worth(away: tuple[cx.Card, ...]) -> float:
        kept = [card for card in hand if card not in away]
        return _average(kept, starters) + _worth_in_a_crib(away) * (1 if is_ours else -1)

    best = max(itertools.combinations(hand, len(hand) - 4), key=worth)
    return cx.PickCards(tuple(card.code for card in best))


def _points(play: list[cx.Card]) -> int:
    return sum(cribbage.pegged(play).values()) if cribbage.total(play) <= 31 else 0


def _peg(decision: Decision, hand: list[cx.Card]) -> cx.Action:
    play = _seen(decision, "play")
    seen = {held.card for pile in decision.view.piles for held in pile.cards}
    unseen = [card for card in _PACK if card not in seen]
    rival = f"hand-{(decision.seat + 1) % len(decision.view.status.scores)}"
    held = len(decision.view[rival].cards)
    replies, counts = {card.rank: card for card in unseen}, Counter(card.rank for card in unseen)

    def worth(card: cx.Card) -> float:
        """Its points, less the likely reply's, but for what the rest of the hand would win back."""
        after, rest = [*play, card], [other for other in hand if other != card]
        gain, odds = float(_points(after)), 1.0
        for reply in sorted(replies.values(), key=lambda reply: -_points([*after, reply])):
            if points := _points([*after, reply]):
                chance = 1 - (1 - counts[reply.rank] / len(unseen)) ** held
                back = max((_points([*after, reply, mine]) for mine in rest), default=0)
                gain -= odds * chance * (points - 0.8 * back)
                odds *= 1 - chance
        # Low cards are kept for the go.
        return gain + 0.02 * cribbage.total([card])

    plays = {action.card: action for action in decision.actions if isinstance(action, cx.Play)}
    return plays[max((card for card in hand if card.code in plays), key=worth).code]


def _claim(decision: Decision) -> cx.Action:
    (starter,), is_crib = _seen(decision, "stock"), not decision.view["crib"].cards
    found = cribbage.counted(_seen(decision, "play"), starter, is_crib)
    return cx.Answer(sum(points for _, points, _ in found))


def club_player(decision: Decision) -> cx.Action:
    """Keeps the four cards that count most on average, and pegs with an eye to the reply."""
    hand = _seen(decision, f"hand-{decision.seat}")
    if isinstance(decision.actions[0], cx.Answer):
        return _claim(decision)
    return _lay_away(decision, hand) if len(hand) > 4 else _peg(decision, hand)
