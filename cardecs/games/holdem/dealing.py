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
from cardecs.games.holdem.options import Stakes, stakes_at
from cardecs.games.holdem.pots import settle
from cardecs.games.holdem.ranking import bits_of, strength

PRIVATE = cx.Private()


class Step(cx.Event):
    """Part of the dealer's work is done. The table shows it before the next part begins."""

    def wording(self, seat: int) -> str:
        return ""


@dataclass(frozen=True)
class HandBegun(Step):
    """The antes and blinds are in."""


@dataclass(frozen=True)
class RoundEnded(Step):
    """The bets are in the pot."""


@dataclass(frozen=True)
class HandsShown(Step):
    """Each seat that is left has shown or mucked."""


@dataclass(frozen=True)
class HandEnded(Step):
    """The pots are won."""


def hole(table: cx.Table, seat: int) -> cx.Pile:
    return table[f"hole-{seat}"]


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


def next_hand(table: cx.Table) -> None:
    """Gather and shuffle the cards, and move the button on."""
    hand, stacks = table.need(Hand), table.need(Betting).stacks
    holes = [hole(table, seat) for seat in table.need(Betting).live]
    table.move([card for pile in (*holes, table["board"], table["muck"]) for card in pile], "deck")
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
    for seat in table.need(Hand).order:
        # A written position may have given the seat its cards.
        pile = hole(table, seat)
        table.deal("deck", pile, min(max(2 - len(pile), 0), len(table["deck"])))
    go_on(table, table.need(Betting))


def go_on(table: cx.Table, betting: Betting) -> None:
    """Give the turn to the next seat, or else return any uncalled bet and collect the rest."""
    if betting.waiting:
        table.turn = betting.waiting[0]
        return
    hand, (*_, called, high) = table.need(Hand), sorted(betting.bets)
    bettor, uncalled = betting.bets.index(high), high - called
    paid = tuple(map(add, hand.paid, plus(betting.bets, bettor, -uncalled)))
    stacks = plus(betting.stacks, bettor, uncalled)
    table.set(Hand(hand.number, hand.order, hand.began, paid, hand.dead))
    table.set(Betting(stacks, (0,) * len(paid), betting.live, (), (), 0, betting.leader))
    table.emit(RoundEnded())


def after_a_round(table: cx.Table, event: RoundEnded) -> None:
    betting, stakes = table.need(Betting), stakes_at(table)
    live, stacks = betting.live, betting.stacks
    if len(live) == 1:
        _pay_out(table, {live[0]: 0})
    elif len(table["board"]) == 5 or sum([stacks[seat] > 0 for seat in live]) < 2:
        first = starting_at(betting.leader, table.need(Hand).order)
        _call_the_showdown(table, tuple([seat for seat in first if seat in live]))
    elif _deal_street(table):
        _open_round(table, betting, stakes)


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
        while len(board) < 5:
            if not _deal_street(table):
                return
        shared = bits_of(board)
        claims.update({seat: strength(shared | bits_of(hole(table, seat))) for seat in holding})
    _pay_out(table, claims)


def _next_order(order: Seats, stacks: Amounts) -> Seats:
    left = tuple([seat for seat in order if stacks[seat]])
    if len(left) == 2 < len(order) and order[1] in left:
        # As play comes down to two, nobody has the big blind twice running.
        return starting_at(order[1], left)[::-1]
    return left[1:] + left[:1]


def _open_round(table: cx.Table, last: Betting, stakes: Stakes) -> None:
    betting = new_round(last.stacks, last.bets, last.live, last.live[0], stakes.min_bet)
    table.set(betting)
    go_on(table, betting)


def _deal_street(table: cx.Table) -> bool:
    """False if the deck has run out, as that of a history which breaks off does."""
    count = 1 if table["board"] else 3
    if is_enough := len(table["deck"]) >= count:
        table.deal("deck", "board", count)
    return is_enough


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
    table.set(Betting(stacks, betting.bets, betting.live, (), (), 0, betting.leader))
    for seat in hand.order:
        if stacks[seat] != hand.began[seat]:
            table.score(stacks[seat] - hand.began[seat], seat=seat)
    table.turn = 0
    table.emit(HandEnded())


def finish_after_the_last_hand(table: cx.Table, event: HandEnded) -> None:
    is_won = not table.options.rebuy and sum(map(bool, table.need(Betting).stacks)) < 2
    if is_won or table.need(Hand).number >= table.options.hands:
        scores = table.scores
        table.finish(seat for seat, score in enumerate(scores) if score == max(scores))
