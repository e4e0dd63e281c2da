"""The dealer's work: blinds, cards, collecting bets, the showdown and paying the winners."""

from dataclasses import dataclass, replace
from operator import add

import cardecs as cx
from cardecs.games.holdem.betting import (
    Amounts,
    Betting,
    Hand,
    Seats,
    Settled,
    Showdown,
    new_round,
    plus,
    starting_at,
)
from cardecs.games.holdem.options import MOST_SEATS, stakes_at
from cardecs.games.holdem.pots import settle
from cardecs.games.holdem.ranking import bits_of, strength

PRIVATE = cx.Private()
_HOLES = [f"hole-{seat}" for seat in range(MOST_SEATS)]


class Step(cx.Event):
    """Part of the dealer's work is done. The table shows it before the next part begins."""

    def wording(self, seat: int) -> str:
        return ""


@dataclass(frozen=True)
class HandBegun(Step):
    """The antes and blinds are in."""


@dataclass(frozen=True)
class Wagered(Step):
    """A seat has folded, called or raised. Only a watched table is told."""

    action: cx.Action
    seat: int


@dataclass(frozen=True)
class BetsMatched(Step):
    """Nobody is left to act in this round."""


@dataclass(frozen=True)
class RoundEnded(Step):
    """The bets are in the pot."""


@dataclass(frozen=True)
class HandsShown(Step):
    """Each seat that is left has shown or mucked."""


@dataclass(frozen=True)
class HandEnded(Step):
    """The pots are won."""


@dataclass(frozen=True)
class PauseEnded(Step):
    """It is time for another hand."""


def hole(table: cx.Table, seat: int) -> cx.Pile:
    return table[_HOLES[seat]]


def by_position(amounts: Amounts, players: int) -> Amounts:
    """Heads-up the button posts the small blind, and the big blind sits to its left."""
    return amounts[1::-1] if players == 2 else amounts[:players]


def begin_hand(table: cx.Table, number: int, order: Seats, stacks: Amounts) -> None:
    stakes = stakes_at(table)
    left, antes, bets = list(stacks), [0] * len(stacks), [0] * len(stacks)
    forced = by_position(stakes.antes, len(order)), by_position(stakes.blinds, len(order))
    for seat, ante, blind in zip(order, *forced, strict=True):
        if ante or blind:
            antes[seat] = min(ante, left[seat])
            bets[seat] = min(blind, left[seat] - antes[seat])
            left[seat] -= antes[seat] + bets[seat]
    paid = tuple(antes) if stakes.shared else (0,) * len(stacks)
    table.set(Hand(number, order, stacks, paid, sum(antes) - sum(paid)))
    last_blind = max(reversed(order), key=bets.__getitem__)
    first = starting_at(last_blind, order)[1]
    table.set(new_round(tuple(left), tuple(bets), order, first, stakes.min_bet))
    table.emit(HandBegun())


def next_hand(table: cx.Table, event: PauseEnded) -> None:
    """Gather and shuffle the cards, and move the button on."""
    hand, stacks = table.need(Hand), table.need(Betting).stacks
    for pile in (*table.piles("hole"), table["board"], table["muck"]):
        table.move(pile, "deck")
    table.shuffle("deck")
    if not table.options.face_up:
        for seat in table.get(Showdown, Showdown(())).shown:
            hole(table, seat).set(PRIVATE)
    table.remove(Showdown)
    table.remove(Settled)
    if table.options.rebuy:
        stacks = tuple(
            [now or fresh for now, fresh in zip(stacks, stakes_at(table).stacks, strict=True)]
        )
    begin_hand(table, hand.number + 1, _next_order(hand.order, stacks), stacks)


def deal_hole_cards(table: cx.Table, event: HandBegun) -> None:
    deck = table["deck"]
    for seat in table.need(Hand).order:
        # A written position may have given the seat its cards.
        if not (pile := hole(table, seat)):
            table.deal(deck, pile, 2)
    go_on_betting(table)


def go_on_betting(table: cx.Table) -> None:
    if waiting := table.need(Betting).waiting:
        table.turn = waiting[0]
    else:
        table.emit(BetsMatched())


def collect_the_bets(table: cx.Table, event: BetsMatched) -> None:
    """What nobody has called goes back."""
    betting = table.need(Betting)
    bettor, uncalled = betting.bets.index(betting.high), betting.high - sorted(betting.bets)[-2]
    paid = tuple(map(add, table.need(Hand).paid, plus(betting.bets, bettor, -uncalled)))
    table.update(Hand, paid=paid)
    stacks = plus(betting.stacks, bettor, uncalled)
    table.update(Betting, stacks=stacks, bets=(0,) * len(paid), high=0)
    table.emit(RoundEnded())


def after_a_round(table: cx.Table, event: RoundEnded) -> None:
    betting = table.need(Betting)
    live, stacks = betting.live, betting.stacks
    if len(live) == 1:
        _pay_out(table, {live[0]: 0})
    elif len(table["board"]) == 5 or sum([stacks[seat] > 0 for seat in live]) < 2:
        first = starting_at(betting.leader, table.need(Hand).order)
        _call_the_showdown(table, tuple([seat for seat in first if seat in live]))
    elif _deal_board(table, 1 if table["board"] else 3):
        table.set(new_round(stacks, betting.bets, live, live[0], stakes_at(table).min_bet))
        go_on_betting(table)


def go_on_showing(table: cx.Table, showdown: Showdown) -> None:
    is_contested = len(showdown.waiting) + len(showdown.shown) > 1
    table.set(showdown if is_contested else replace(showdown, waiting=()))
    if showdown.waiting and is_contested:
        table.turn = showdown.waiting[0]
    else:
        table.emit(HandsShown())


def after_the_showdown(table: cx.Table, event: HandsShown) -> None:
    showdown, board = table.need(Showdown), table["board"]
    # A side pot that all its players give up goes to the last of them.
    claims = {seat: place - table.seats for place, seat in enumerate(showdown.mucked)}
    holding = [seat for seat in table.need(Betting).live if seat not in claims]
    if len(holding) == 1:
        claims[holding[0]] = 0
    else:
        if not _deal_board(table, 5 - len(board)):
            return
        shared = bits_of(board)
        claims.update({seat: strength(shared | bits_of(hole(table, seat))) for seat in holding})
    _pay_out(table, claims)


def is_last_hand(table: cx.Table) -> bool:
    is_won = not table.options.rebuy and sum(map(bool, table.need(Betting).stacks)) < 2
    return is_won or bool(table.need(Hand).number >= table.options.hands)


def finish(table: cx.Table) -> None:
    scores = table.scores
    table.finish(seat for seat, score in enumerate(scores) if score == max(scores))


def finish_a_single_hand(table: cx.Table, event: HandEnded) -> None:
    """A longer game pauses first, so that its last showdown is seen."""
    if table.options.hands == 1:
        finish(table)


def _next_order(order: Seats, stacks: Amounts) -> Seats:
    left = tuple([seat for seat in order if stacks[seat]])
    if len(left) == 2 < len(order) and order[1] in left:
        # As play comes down to two, nobody has the big blind twice running.
        return starting_at(order[1], left)[::-1]
    return left[1:] + left[:1]


def _deal_board(table: cx.Table, count: int) -> bool:
    """False if the deck has run out, as that of a history which breaks off does."""
    deck = table["deck"]
    left = len(deck)
    table.deal(deck, "board", min(count, left))
    return left >= count


def _call_the_showdown(table: cx.Table, seats: Seats) -> None:
    if table.options.ask_to_show:
        go_on_showing(table, Showdown(seats))
        return
    for seat in seats:
        hole(table, seat).remove(cx.Private)
    go_on_showing(table, Showdown((), seats))


def _pay_out(table: cx.Table, claims: dict[int, int]) -> None:
    hand, betting = table.need(Hand), table.need(Betting)
    settled = settle(hand, claims)
    stacks = tuple(map(add, betting.stacks, settled.won))
    table.set(settled)
    table.update(Betting, stacks=stacks)
    for seat in hand.order:
        if stacks[seat] != hand.began[seat]:
            table.score(stacks[seat] - hand.began[seat], seat=seat)
    table.turn = 0
    table.emit(HandEnded())
