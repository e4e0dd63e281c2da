"""The computer's players: one way of thinking, in several temperaments."""

import math
from typing import NamedTuple

import cardecs as cx
from cardecs.bots import Decision
from cardecs.games.holdem.moves import Call, Fold, Raise, Show
from cardecs.kits import Betting, poker_bits, poker_strength

_RUNOUTS = 120
_MOST_RIVALS = 3
_CHEN_POINTS = {14: 10, 13: 8, 12: 7, 11: 6}


class Temperament(NamedTuple):
    """Each runs from 0 to 1: how weak a hand it plays, and how often it bets one or bluffs."""

    looseness: float
    aggression: float
    bluffing: float


_SHARK = Temperament(0.4, 0.85, 0.2)
_ROCK = Temperament(0.1, 0.55, 0.03)
_MANIAC = Temperament(0.85, 0.95, 0.42)
_STATION = Temperament(0.95, 0.2, 0.04)
_TRICKSTER = Temperament(0.6, 0.6, 0.33)
_BY_SEAT = (
    *(_SHARK, _TRICKSTER, _MANIAC, _SHARK, _ROCK),
    *(_STATION, _TRICKSTER, _STATION, _SHARK, _ROCK),
)


def regulars(decision: Decision) -> cx.Action:
    """A different temperament in each seat."""
    return _choose(decision, _BY_SEAT[decision.seat])


def shark(decision: Decision) -> cx.Action:
    """Plays few hands, and plays them hard."""
    return _choose(decision, _SHARK)


def rock(decision: Decision) -> cx.Action:
    """Waits for the best, and seldom bluffs."""
    return _choose(decision, _ROCK)


def maniac(decision: Decision) -> cx.Action:
    """Raises with almost anything."""
    return _choose(decision, _MANIAC)


def station(decision: Decision) -> cx.Action:
    """Calls and calls."""
    return _choose(decision, _STATION)


def equity(own: int, board: int, rivals: int, chance: cx.Chance) -> float:
    """The share of the pot that these cards win against random hands, by dealing some out."""
    unseen = [1 << place for place in range(52) if not (own | board) >> place & 1]
    to_come, won = 5 - board.bit_count(), 0.0
    for _ in range(_RUNOUTS):
        for at in range(to_come + 2 * rivals):
            other = at + chance.below(len(unseen) - at)
            unseen[at], unseen[other] = unseen[other], unseen[at]
        shared = board | sum(unseen[:to_come])
        mine = poker_strength(shared | own)
        hands = range(to_come, to_come + 2 * rivals, 2)
        theirs = [poker_strength(shared | unseen[at] | unseen[at + 1]) for at in hands]
        won += (mine >= max(theirs)) / (1 + theirs.count(mine))
    return won / _RUNOUTS


def chen_points(first: cx.Card, second: cx.Card) -> int:
    """Bill Chen's score for a starting hand, from -1 for seven-deuce to 20 for aces."""
    low, high = sorted(14 if card.rank == cx.Rank.ACE else card.rank for card in (first, second))
    points = _CHEN_POINTS.get(high, high / 2)
    if low == high:
        return math.ceil(max(5, 2 * points))
    gap = high - low - 1
    points += 2 * (first.suit == second.suit) - (0, 1, 2, 4, 5)[min(gap, 4)]
    return math.ceil(points + (gap < 2 and high < 12))


def _choose(decision: Decision, temperament: Temperament) -> cx.Action:
    if Call() not in decision.actions:
        return Show() if Show() in decision.actions else decision.actions[0]
    view, seat = decision.view, decision.seat
    betting = Betting.of(view)
    own, board = (
        [seen.card for seen in view[name].cards if seen.card is not None]
        for name in (f"hole-{seat}", "board")
    )
    think = _after_the_flop if board else _before_the_flop
    stays, share = think(decision, temperament, betting, own, board)
    if share and betting.why_no_raise(seat) is None:
        return Raise(_tidy(betting.pot_raise(seat, share), decision, betting))
    return Call() if stays or not betting.to_call(seat) else Fold()


def _before_the_flop(
    decision: Decision,
    temperament: Temperament,
    betting: Betting,
    own: list[cx.Card],
    board: list[cx.Card],
) -> tuple[bool, float]:
    """Whether to stay in, and the share of the pot to raise by, or 0."""
    luck, blind = decision.chance.random, decision.options.stakes.min_bet
    owed, behind = betting.to_call(decision.seat), len(betting.waiting) - 1
    points = (chen_points(*own) if len(own) == 2 else 0) + 2 * luck() - 1
    price = min(1.3 * math.log2(max(owed / blind, 0.25)), 6)
    wanted = 5.6 + 0.3 * behind + 0.25 * len(betting.live) - 5 * temperament.looseness + price
    is_raised = betting.high > max(decision.options.stakes.blinds)
    is_strong = points >= wanted + (4.5 if is_raised else 0.5 + 3 * (not owed))
    is_bluff = points >= wanted - 1 and luck() < temperament.bluffing / (1 + 2 * is_raised)
    raises = is_bluff or (is_strong and luck() < temperament.aggression)
    return points >= wanted, (0.55 + 0.3 * luck()) * raises


def _after_the_flop(
    decision: Decision,
    temperament: Temperament,
    betting: Betting,
    own: list[cx.Card],
    board: list[cx.Card],
) -> tuple[bool, float]:
    luck, rivals = decision.chance.random, min(len(betting.live) - 1, _MOST_RIVALS)
    owed, pot = betting.to_call(decision.seat), betting.pot + sum(betting.bets)
    # Whoever bets, and the more they bet, holds better than a random hand.
    respect = 1 + min(2 * betting.high / max(betting.pot, 1), 3) * (1.5 - temperament.looseness)
    chances = equity(poker_bits(own), poker_bits(board), rivals, decision.chance) ** respect
    is_strong = chances > (0.76 if owed else 0.72 - 0.06 * rivals)
    is_bluff = not is_strong and luck() < temperament.bluffing / rivals / (8 if owed else 1)
    raises = is_bluff or (is_strong and luck() < temperament.aggression)
    stays = chances + 0.1 * (temperament.looseness - 0.5) >= owed / max(pot + owed, 1)
    return stays, (0.4 + 0.35 * luck()) * raises


def _tidy(to: int, decision: Decision, betting: Betting) -> int:
    """A round amount, or all in rather than keep a few chips back."""
    unit, most = max(decision.options.stakes.min_bet // 2, 1), betting.most(decision.seat)
    return most if to > 0.7 * most else max(to // unit * unit, betting.least(decision.seat))
