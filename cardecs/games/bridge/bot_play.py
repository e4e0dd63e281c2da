"""The computer's card play, by the rules of thumb that are taught to club players."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from cardecs.games.bridge.bot_cashing import Cashing, power
from cardecs.games.bridge.bot_hands import ACE, JACK, KING, SUITS, TEN, Card, Hand


@dataclass(frozen=True)
class Position:
    """What is known when a card is to be played from `hands[0]`. Seats count on from that one.

    `voids` are each `(seat, suit)` that has shown out. The side `needs` so many more tricks, to
    make or to beat the contract. Partner has bid or led the suits that are `wanted`.
    """

    hands: Mapping[int, Hand]
    unseen: Hand
    trick: tuple[Card, ...]
    trumps: str
    voids: frozenset[tuple[int, str]]
    is_declarers: bool
    needs: int
    wanted: str = ""

    @property
    def hand(self) -> Hand:
        return self.hands[0]

    @property
    def partner(self) -> Hand:
        """It is empty for a defender, who cannot see it."""
        return self.hands.get(2, Hand())

    @cached_property
    def out(self) -> Hand:
        """The cards that are not known to be the side's own."""
        hands = self.unseen, *(self.hands.get(seat, Hand()) for seat in (1, 3))
        return Hand.of((suit, rank) for hand in hands for suit in SUITS for rank in hand[suit])

    @cached_property
    def cashing(self) -> Cashing:
        return Cashing(self.hand, self.partner, self.out, self.trumps)

    def may_hold(self, seat: int, suit: str) -> tuple[int, ...]:
        if seat in self.hands:
            return self.hands[seat][suit]
        return () if (seat, suit) in self.voids else self.unseen[suit]

    def will_ruff(self, seat: int, suit: str) -> bool:
        is_short = not self.may_hold(seat, suit)
        return suit != self.trumps and is_short and bool(self.may_hold(seat, self.trumps))

    def above(self, suit: str, rank: int) -> int:
        """How many higher cards are out."""
        return sum(other > rank for other in self.out[suit])

    def cheapest_equal(self, suit: str, rank: int) -> Card:
        """Of touching cards, the lowest does the same work."""
        rivals = [*self.out[suit], *(r for s, r in self.trick if s == suit)]
        floor = max((other for other in rivals if other < rank), default=-1)
        return suit, next(own for own in self.hand[suit] if own > floor)


def card_for(at: Position) -> Card:
    if (card := _cashed(at)) is not None:
        return card
    if not at.trick:
        return _declarers_lead(at) if at.is_declarers else _defenders_lead(at)
    return _following(at) if at.hand[at.trick[0][0]] else _ruff(at) or _discard(at)


def _cashed(at: Position) -> Card | None:
    """Take winners once they settle the contract, or are all the tricks that are left."""
    best, left = None, len(at.hand)
    for tricks in range(min(at.needs, left) if at.needs > 0 else left, left + 1):
        if (card := at.cashing.first_card(tricks, at.trick)) is None:
            break
        best = card
    return best


def _winning(at: Position) -> tuple[Card, bool]:
    """The card that is winning the trick, and whether it is partner's."""
    best = max(at.trick, key=lambda card: power(card, at.trick[0][0], at.trumps))
    return best, at.trick[-2:-1] == (best,)


def _following(at: Position) -> Card:
    suit, (best, is_partners) = at.trick[0][0], _winning(at)
    ranks, low = at.hand[suit], (suit, at.hand[suit][0])
    higher = [rank for rank in ranks if best[0] == suit and rank > best[1]]
    if not higher or len(at.trick) == 3:
        return (suit, higher[0]) if higher and not is_partners else low
    behind = at.may_hold(1, suit)
    sure = [rank for rank in higher if rank > max(behind, default=-1)]
    if len(at.trick) == 1:
        return _second_hand(at, higher, sure) or low
    if is_partners and best[1] > max(behind, default=-1):
        return low
    if at.is_declarers and sure and at.above(suit, higher[0]) and len(at.out[suit]) > 2:
        # A finesse: play the lower card of a tenace, or let partner's run.
        if is_partners and at.above(suit, best[1]) == 1:
            return low
        finesses = [rank for rank in higher if rank not in sure and at.above(suit, rank) <= 2]
        if finesses and (at.above(suit, finesses[-1]) == 1 or len(at.out[suit]) > 3):
            return at.cheapest_equal(suit, finesses[-1])
    if sure:
        return suit, sure[0]
    if is_partners and (best[1] >= TEN or at.above(suit, best[1]) == at.above(suit, higher[-1])):
        return low
    return at.cheapest_equal(suit, higher[-1])


def _second_hand(at: Position, higher: list[int], sure: list[int]) -> Card | None:
    """Second hand plays low, but covers an honour, and takes a trick that might not come again."""
    suit, led = at.trick[0]
    if at.will_ruff(1, suit):
        return None
    if at.is_declarers:
        partners = at.partner[suit]
        if partners and partners[-1] > led and not at.above(suit, partners[-1]):
            return None
        can_help = bool(partners) and partners[-1] > led and at.above(suit, partners[-1]) == 1
        if sure and not (can_help and len(sure) == 1) and not at.will_ruff(2, suit):
            return suit, sure[0]
        is_guarded = len(at.hand[suit]) > 2 or can_help
        return None if is_guarded or higher[-1] < JACK else (suit, higher[-1])
    is_urgent = at.needs == 1 or len(sure) > 1 or (at.trumps in SUITS and suit != at.trumps)
    if sure and (is_urgent or led >= TEN or 1 in at.hands):
        return suit, sure[0]
    return (suit, higher[0]) if led >= TEN else None


def _ruff(at: Position) -> Card | None:
    suit, (best, is_partners) = at.trick[0][0], _winning(at)
    trumps = [rank for rank in at.hand[at.trumps] if best[0] != at.trumps or rank > best[1]]
    if not trumps:
        return None
    is_last, behind = len(at.trick) == 3, at.may_hold(1, suit)
    if is_partners and (is_last or best[0] == at.trumps or best[1] > max(behind, default=-1)):
        return None
    if len(at.trick) == 1 and at.partner[suit][-1:] > max(at.out[suit][-1:], (best[1],)):
        return None
    if not is_last and at.will_ruff(1, suit):
        trumps = [rank for rank in trumps if rank > at.may_hold(1, at.trumps)[-1]] or trumps
    return at.trumps, trumps[0]


def _discard(at: Position) -> Card:
    """Keep trumps, winners, the guards of honours, and length with the hand on show."""

    def cost(suit: str) -> float:
        ranks, out = at.hand[suit], at.out[suit]
        is_a_winner = not at.above(suit, ranks[0]) or (
            sum(not at.above(suit, rank) for rank in ranks + at.partner[suit]) >= len(out)
            and len(ranks) > len(at.partner[suit])
        )
        is_a_guard = any(0 < at.above(suit, rank) == len(ranks) - 1 for rank in ranks)
        shown = max(len(at.hands.get(seat, Hand())[suit]) for seat in (1, 3))
        keeps_length = 2 < len(ranks) == shown
        is_ruffable = bool(at.partner[at.trumps]) and len(at.partner[suit]) < len(ranks)
        kept = 100 * (suit == at.trumps) + 20 * is_a_winner + 10 * is_a_guard + 6 * keeps_length
        return kept + 2 * is_ruffable + ranks[0] / 4 - len(ranks) / 2

    suit = min((suit for suit in SUITS if at.hand[suit]), key=cost)
    return suit, at.hand[suit][0]


def _declarers_lead(at: Position) -> Card:
    """Ruff losers in the short hand, draw trumps, and then set up the most promising suit."""
    hand, partner, trumps = at.hand, at.partner, at.trumps
    sides = [suit for suit in SUITS if hand[suit] and suit != trumps]
    ruffs = [s for s in sides if not partner[s] and partner[trumps] and at.above(s, hand[s][0])]
    if ruffs and (len(partner[trumps]) <= len(hand[trumps]) or not at.out[trumps]):
        suit = max(ruffs, key=lambda suit: len(at.out[suit]))
        return suit, hand[suit][0 if at.above(suit, hand[suit][-1]) else -1]
    out, longest = at.out[trumps], max(len(hand[trumps]), len(partner[trumps]))
    is_master = len(out) == 1 and out[-1:] > max(hand[trumps][-1:], partner[trumps][-1:])
    if hand[trumps] and out and not is_master and 2 * longest > len(out) + 1:
        return _tackle(at, trumps)
    return _tackle(at, max(sides, key=lambda suit: _promise(at, suit), default=trumps))


def _promise(at: Position, suit: str) -> float:
    """The tricks that playing on the suit should add, less a little for each that it loses."""
    ours, out = sorted(at.hand[suit] + at.partner[suit]), list(at.out[suit])
    short, long = sorted([len(at.hand[suit]), len(at.partner[suit])])
    tops = min(long, sum(not at.above(suit, rank) for rank in ours))
    won, rounds = 0, len(out) // 2 + 1
    for turn in range(long):
        if turn >= rounds or not out or ours[-1] > out[-1]:
            won += 1
        else:
            out.pop()
        ours.pop()
    ruffs = (long - short) * (0 < short <= 2) * bool(at.hand[at.trumps] and at.partner[at.trumps])
    is_ruffed = at.will_ruff(1, suit) or at.will_ruff(3, suit)
    is_led_away = at.hand[suit][-1:] > at.partner[suit][-1:] and won < long
    gain = won - tops + 0.4 * min(2, ruffs) - 0.3 * (long - won) + 0.1 * (long + short)
    return gain - 2 * is_ruffed - 0.2 * is_led_away


def _tackle(at: Position, suit: str) -> Card:
    """Lead towards honours, and take top cards from the short hand first."""
    own, partners = at.hand[suit], at.partner[suit]
    above = at.above(suit, own[-1])
    if not partners:
        has_a_sequence = len(own) > 1 and at.above(suit, own[-2]) == above
        return suit, own[-1 if not above or has_a_sequence else 0]
    opposite = at.above(suit, partners[-1])
    if not above:
        is_longer = len(own) > len(partners) and not opposite
        return suit, own[0 if is_longer else -1]
    ours = sorted(own + partners)
    is_solid = sum(at.above(suit, rank) == above for rank in ours) > 1
    return suit, own[-1 if is_solid and above <= opposite + 1 and above != opposite else 0]


def _defenders_lead(at: Position) -> Card:
    suit = max((suit for suit in SUITS if at.hand[suit]), key=lambda suit: _appeal(at, suit))
    ranks = at.hand[suit]
    takes_an_ace = not at.above(suit, ranks[-1]) and (at.trumps in SUITS or at.needs == 1)
    if len(ranks) <= 2 or takes_an_ace or _has_a_sequence(at, suit):
        return suit, ranks[-1]
    return suit, ranks[max(0, len(ranks) - 4)]


def _has_a_sequence(at: Position, suit: str) -> bool:
    ranks = at.hand[suit]
    if len(ranks) < 2 or at.above(suit, ranks[-1]) != at.above(suit, ranks[-2]):
        return False
    return at.above(suit, ranks[-1]) <= 3


def _appeal(at: Position, suit: str) -> float:
    """Partner's suit, a sequence, a ruff, or at no trumps a long suit. Not away from an honour."""
    ranks, above = at.hand[suit], at.above(suit, at.hand[suit][-1])
    has_a_sequence = _has_a_sequence(at, suit)
    appeal = 3.0 * (suit in at.wanted) + (3 - 0.5 * above) * has_a_sequence
    for seat, lies_over in (1, -1), (3, 1):
        if seat in at.hands and (shown := at.hands[seat][suit]):
            # Through dummy's strength, and up to its weakness.
            appeal += lies_over * (0.8 if shown[-1] < TEN else -0.4) - 0.3 * len(shown)
    if at.trumps not in SUITS:
        is_set_up = not above and len(at.out[suit]) <= sum(not at.above(suit, r) for r in ranks)
        return appeal + len(ranks) + 4 * is_set_up
    if suit == at.trumps:
        return -2.0 * (ranks[-1] > TEN)
    ruffs = at.will_ruff(1, suit) + at.will_ruff(3, suit)
    seeks_a_ruff = len(ranks) == 1 and ranks[0] < KING and bool(at.hand[at.trumps])
    is_exposed = not has_a_sequence and (ranks[-1] == ACE or 0 < above < 3)
    appeal += 2 * seeks_a_ruff + 5 * at.will_ruff(2, suit) + 2 * (not above and len(at.hand) < 13)
    return appeal - 4 * ruffs - 1.5 * is_exposed
