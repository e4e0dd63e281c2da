"""The computer at Euchre: it counts likely tricks to call, and as a maker draws trumps."""

import cardecs as cx
from cardecs import kits
from cardecs.bots import Decision

TO_CALL, TO_GO_ALONE = 2.1, 3.4
"""The tricks that a hand must be worth."""
TRUMP_WORTH = {14: 1.0, 13: 0.8, 12: 0.65, 11: 0.55}
"""By strength, from the right bower down to the king. Any lower trump is worth half a trick."""
SUITS = {suit.name: suit for suit in cx.SUITS}


def club_player(decision: Decision) -> cx.Action:
    deck = cx.standard_deck(ranks=[1, *range(15 - decision.options.pack // 4, 14)])
    seen, call = kits.TrickView(decision, deck), kits.auction(decision.view).last(cx.SUITS)
    if call is None:
        return _call(decision, seen.hand)
    if seen.legal:
        return seen.playing(_card(seen, maker=call[0]))
    if isinstance(decision.actions[0], cx.PickCards):
        return cx.PickCards((_discard(seen.hand, call[1]).code,))
    return kits.Bid("alone" if _worth(seen.hand, call[1]) >= TO_GO_ALONE else "partner")


def _call(decision: Decision, hand: list[cx.Card]) -> cx.Action:
    upcard = decision.view["upcard"].cards[0].card
    dealer = decision.view.status.components.need(cx.Dealer).seat

    def worth(action: cx.Action) -> float:
        if not isinstance(action, kits.Bid) or action.bid == "pass":
            return TO_CALL
        if upcard is None:
            return _worth(hand, action.bid)
        if dealer == decision.seat:
            spare = _discard([*hand, upcard], action.bid)
            return _worth([card for card in (*hand, upcard) if card != spare], action.bid)
        gift = 0.6 if upcard.rank == cx.Rank.JACK else 0.35
        return _worth(hand, action.bid) + (gift if dealer % 2 == decision.seat % 2 else -gift)

    return max(decision.actions, key=worth)


def _ranking(trumps: str) -> kits.Ranking:
    suit = SUITS[trumps]
    same = sorted((each for each in cx.SUITS if each.same_color(suit)), key=lambda s: s != suit)
    return kits.Ranking(suit, top_trumps=tuple(cx.Card(cx.Rank.JACK, each).code for each in same))


def _worth(hand: list[cx.Card], trumps: str) -> float:
    ranking = _ranking(trumps)
    held = [TRUMP_WORTH.get(ranking.strength(c), 0.5) for c in hand if ranking.is_trump(c)]
    side = [card for card in hand if not ranking.is_trump(card)]
    aces = sum(card.rank == cx.Rank.ACE for card in side)
    voids = 3 - len({card.suit for card in side})
    return sum(held) + 0.5 * aces + 0.2 * min(voids, len(held) - 1)


def _discard(hand: list[cx.Card], trumps: str) -> cx.Card:
    strength = _ranking(trumps).strength
    return max(hand, key=lambda c: (_worth([k for k in hand if k != c], trumps), -strength(c)))


def _card(seen: kits.TrickView, maker: int) -> cx.Card:
    partner, is_trump = (seen.seat + 2) % 4, seen.ranking.is_trump
    trumps = [card for card in seen.legal if is_trump(card)]
    if not seen.trick and trumps and any(map(is_trump, seen.out)):
        if maker == seen.seat and (seen.is_master(trumps[-1]) or len(trumps) > 2):
            return trumps[-1]
        if maker == partner and not seen.play.tricks:
            return trumps[-1]
    return seen.to_win(partner)
