"""Tricks that can be cashed however the unseen cards lie: for making and judging claims."""

from collections.abc import Iterator, Sequence

from cardecs.games.bridge.bot_hands import SUITS, Card, Hand

_MOST_POSITIONS = 400
_NO_CARD = 0, 0


def power(card: Card | None, led: str, trumps: str) -> tuple[int, int]:
    """Of two cards in a trick, the one with more wins."""
    return _NO_CARD if card is None else (2 * (card[0] == trumps) + (card[0] == led), card[1])


class Cashing:
    """A search for winners to take one after another, from a `hand` and its `partner`.

    It supposes that one opponent has all of `theirs` in whichever suit is led, and can ruff while
    any trump is out. So its answer rests on no hidden card, and tells of none.
    """

    def __init__(self, hand: Hand, partner: Hand, theirs: Hand, trumps: str) -> None:
        self._hands, self._theirs, self._trumps = (hand, partner), theirs, trumps

    def first_card(self, tricks: int, trick: Sequence[Card] = ()) -> Card | None:
        """The hand's play that starts a run of so many, if one is found. `trick` is under way."""
        self._failed: set[object] = set()
        hand, partner = self._hands
        if not trick:
            return self._lead(hand, partner, self._theirs, tricks)
        led = trick[0][0]
        threat = max(power(card, led, self._trumps) for card in trick[::-2])
        if len(trick) < 3:
            threat = max(threat, self._threat(self._theirs, led))
        played = trick[-2:-1]
        for card in self._choices(hand, led, threat):
            for reply in played or self._choices(partner, led, threat):
                if self._goes_on((hand, partner), (card, reply), self._theirs, led, threat, tricks):
                    return card
        return None

    def _lead(self, hand: Hand, partner: Hand, theirs: Hand, tricks: int) -> Card | None:
        key = hand.suits, partner.suits, theirs.suits
        if key in self._failed or len(self._failed) > _MOST_POSITIONS:
            return None
        if self._most(hand, partner, theirs) < tricks:
            return None
        for led in sorted(SUITS, key=lambda suit: suit != self._trumps or not theirs[suit]):
            threat = self._threat(theirs, led)
            rest = theirs.without((led, theirs[led][0])) if theirs[led] else theirs
            for card in self._choices(hand, led, threat) if hand[led] else ():
                for reply in self._choices(partner, led, threat):
                    if self._goes_on((hand, partner), (card, reply), rest, led, threat, tricks):
                        return card
        self._failed.add(key)
        return None

    def _goes_on(
        self,
        hands: tuple[Hand, Hand],
        cards: tuple[Card | None, Card | None],
        theirs: Hand,
        led: str,
        threat: tuple[int, int],
        tricks: int,
    ) -> bool:
        own, partners = (power(card, led, self._trumps) for card in cards)
        if max(own, partners) <= threat:
            return False
        rest = [hand.without(card) for hand, card in zip(hands, cards, strict=True)]
        leader, other = rest if own > partners else rest[::-1]
        return tricks <= 1 or self._lead(leader, other, theirs, tricks - 1) is not None

    def _threat(self, theirs: Hand, led: str) -> tuple[int, int]:
        tops = [(suit, theirs[suit][-1]) for suit in (led, self._trumps) if theirs[suit]]
        return max([(0, 99), *(power(card, led, self._trumps) for card in tops)])

    def _choices(self, hand: Hand, led: str, threat: tuple[int, int]) -> Iterator[Card | None]:
        """The lowest card, the cheapest winner and the highest, of each suit that may be played."""
        if not len(hand):
            yield None
        for suit in [led] if hand[led] else sorted(SUITS, key=lambda s: s == self._trumps):
            ranks = hand[suit]
            winners = [rank for rank in ranks if power((suit, rank), led, self._trumps) > threat]
            for rank in dict.fromkeys([*ranks[:1], *winners[:1], *winners[-1:]]):
                yield suit, rank

    def _most(self, hand: Hand, partner: Hand, theirs: Hand) -> int:
        """A quick count of top cards and trumps, which spares a hopeless search."""
        total = len(hand[self._trumps]) + len(partner[self._trumps])
        for suit in SUITS.replace(self._trumps, ""):
            top = max(theirs[suit], default=-1)
            winners = sum(rank > top for rank in hand[suit] + partner[suit])
            longest = max(len(hand[suit]), len(partner[suit]))
            total += longest if winners >= len(theirs[suit]) else min(winners, longest)
        return total
