"""The computer's Gin Rummy: keep what is likely to meld, throw what is safe, and knock early."""

import functools
from collections.abc import Iterable

import cardecs as cx
from cardecs import kits
from cardecs.bots import Decision

_RULES = kits.MeldRules()
_PLACES = {(card.rank, card.suit): card for card in cx.standard_deck()}
_LATE = 10
"""With this few cards in the stock, a rival is likely to undercut all but a low knock."""


def _pairs_for(card: cx.Card) -> list[tuple[cx.Card, cx.Card]]:
    """Each two cards that it makes a meld with."""
    a, b, c = (_PLACES[card.rank, suit] for suit in cx.SUITS if suit != card.suit)
    pairs = [(a, b), (a, c), (b, c)]
    for steps in (-2, -1), (-1, 1), (1, 2):
        low, high = (_PLACES.get((card.rank + step, card.suit)) for step in steps)  # type: ignore[arg-type]
        pairs += [(low, high)] if low and high else []
    return pairs


class _Position:
    """What a seat knows: its hand, the discards, and the cards that it has seen its rival take."""

    def __init__(self, decision: Decision) -> None:
        self._decision, view = decision, decision.view
        self.hand = [held.card for held in view[f"hand-{decision.seat}"].cards if held.card]
        self.discards = [held.card for held in view["discard"].cards if held.card]
        self.stock = len(view["stock"].cards)

    @functools.cached_property
    def theirs(self) -> set[cx.Card]:
        """What lies in the rival's hand on every imagined table is known to be there."""
        rival = f"hand-{1 - self._decision.seat}"
        guesses = ({card.card for card in self._decision.imagine()[rival]} for _ in range(4))
        return set.intersection(*guesses)

    @functools.cached_property
    def unseen(self) -> set[cx.Card]:
        return set(_PLACES.values()).difference(self.hand, self.discards, self.theirs)

    def cost(self, hand: list[cx.Card]) -> float:
        """Its deadwood, less a share of each card's for every unseen card that would meld it."""
        loose = _RULES.best(hand).deadwood
        hope, cost = 0.22 * min(1, self.stock / 24), 0.0
        for card in loose:
            pairs = (each for pair in _pairs_for(card) for each in (pair, pair[::-1]))
            outs = {wanted for held, wanted in pairs if held in loose and wanted in self.unseen}
            cost += (_RULES.value(card) + 2) * (1 - hope) ** len(outs)
        return cost

    def danger(self, card: cx.Card) -> float:
        """About how many melds of the rival's it would make."""
        odds = dict.fromkeys(self.unseen, 0.3) | dict.fromkeys(self.theirs, 1.0)
        return sum(odds.get(a, 0) * odds.get(b, 0) for a, b in _pairs_for(card))

    def without(self, card: cx.Card) -> list[cx.Card]:
        return [held for held in self.hand if held != card]

    def wants(self, card: cx.Card) -> bool:
        """Whether the top discard melds at once, or lets it knock."""
        best = _RULES.best([*self.hand, card])
        worst = max((_RULES.value(held) for held in best.deadwood if held != card), default=0)
        after, before = best.points - worst, _RULES.deadwood(self.hand)
        return after < before and (card not in best.deadwood or after <= 10 < before)


def club_player(decision: Decision) -> cx.Action:
    """Takes only a discard that melds, keeps live pairs, and knocks as soon as that is safe."""
    position, actions = _Position(decision), decision.actions
    plays = {action.card: action for action in actions if isinstance(action, cx.Play)}
    if len(position.hand) < 11:
        takes = [plays[top.code] for top in position.discards[-1:] if top.code in plays]
        if takes and position.wants(position.discards[-1]):
            return takes[0]
        return next((action for action in actions if action not in takes), actions[0])
    for call in cx.Answer("big gin"), cx.Answer("gin"):
        if call in actions:
            return call
    cards = [card for card in position.hand if card.code in plays]
    left = {card: _RULES.deadwood(position.without(card)) for card in cards}
    is_safe = position.stock > _LATE or position.stock <= 3 or min(left.values()) <= 4
    if cx.Answer("knock") in actions and is_safe:
        return cx.Answer("knock")
    if "face down" in decision.question:
        return plays[min(cards, key=left.__getitem__).code]
    return plays[_best_discard(position, cards).code]


def _best_discard(position: _Position, cards: Iterable[cx.Card]) -> cx.Card:
    return min(cards, key=lambda c: position.cost(position.without(c)) + 3 * position.danger(c))
