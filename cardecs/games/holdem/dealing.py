"""The dealer's work: the cards, the showdown and paying the winners."""

from collections.abc import Iterable
from dataclasses import dataclass

import cardecs as cx
from cardecs import kits
from cardecs.games.holdem.betting import Showdown, Undecided
from cardecs.games.holdem.options import MOST_SEATS
from cardecs.games.holdem.stored import play_by_old_blinds
from cardecs.games.holdem.winnings import less_the_rake, settle_unseen
from cardecs.kits import Betting, BettingState, Settled, poker_bits, poker_name, poker_strength

PRIVATE = cx.Private()
_HOLES = [f"hole-{seat}" for seat in range(MOST_SEATS)]


@dataclass(frozen=True)
class Dealt(cx.Event):
    """A hand has begun. Only a watched table is told."""

    def wording(self, seat: int) -> str:
        return ""


def hole(table: cx.Table, seat: int) -> cx.Pile:
    return table[_HOLES[seat]]


def shuffle(table: cx.Table) -> None:
    """The setup shuffles for the first hand, so that a written position may stack the deck."""
    if table.round == 1:
        return
    for pile in (*table.piles("hole"), table["board"], table["muck"]):
        table.move(pile, "deck")
    table.shuffle("deck")
    if (showdown := table.get(Showdown)) is not None:
        for seat in () if table.options.face_up else showdown.shown:
            hole(table, seat).set(PRIVATE)
        table.remove(Showdown)


def deal_hole_cards(table: cx.Table) -> None:
    if table.options.old_blinds:
        play_by_old_blinds(table)
    if table.watched:
        table.emit(Dealt())
    for seat in table.need(BettingState).order:
        # A written position may have given the seat its cards.
        if not (pile := hole(table, seat)):
            table.deal("deck", pile, 2)


def is_betting_over(table: cx.Table) -> bool:
    stacks = table.chips("stack")
    able = [seat for seat in table.need(BettingState).live if stacks[seat]]
    return len(able) < 2 or len(table["board"]) == 5


def deal_a_street(table: cx.Table) -> None:
    _deal_board(table, 1 if table["board"] else 3)


def call_the_showdown(table: cx.Table) -> None:
    state = table.need(BettingState)
    if len(state.live) == 1:
        return
    at = state.order.index(state.leader)
    seats = tuple([seat for seat in state.order[at:] + state.order[:at] if seat in state.live])
    if table.options.ask_to_show:
        table.set(Showdown(seats))
        return
    for seat in seats:
        hole(table, seat).remove(cx.Private)
    table.set(Showdown((), seats))


def next_to_show(table: cx.Table) -> int | None:
    showdown = table.get(Showdown)
    return showdown.waiting[0] if showdown and showdown.waiting else None


def pay_the_winners(table: cx.Table) -> None:
    showdown, board = table.get(Showdown, _NO_SHOWDOWN), table["board"]
    # A side pot that all its players give up goes to the last of them.
    claims = {seat: place - table.seats for place, seat in enumerate(showdown.mucked)}
    holding = [seat for seat in table.need(BettingState).live if seat not in claims]
    settled: Settled | None
    if len(holding) == 1:
        settled = _by_claims(table, {**claims, holding[0]: 0})
    elif not _deal_board(table, 5 - len(board)):
        return
    elif showdown.hidden or (table.options.unknown and not is_known(board)):
        strengths = {seat: strength_of(table, seat) for seat in holding}
        settled = settle_unseen(table, claims, strengths, showdown.shown)
    else:
        shared = poker_bits(board)
        claims.update(
            {seat: poker_strength(shared | poker_bits(hole(table, seat))) for seat in holding}
        )
        settled = _by_claims(table, claims)
    if settled is None:
        table.set(Undecided())
        return
    values = shown_hands(table) if table.watched else {}
    kits.pay_pots(table, settled, {seat: poker_name(value) for seat, value in values.items()})
    # A longer game pauses first, so that its last showdown is seen.
    if table.options.hands == 1:
        table.turn = 0
        finish(table)


def pause(table: cx.Table) -> None:
    table.set(_INTERMISSION)


def is_known(cards: Iterable[cx.TableCard]) -> bool:
    """A card that a history does not give lies face down."""
    return all(card.face_up for card in cards)


def strength_of(table: cx.Table, seat: int) -> int | None:
    cards = [*table["board"], *hole(table, seat)]
    return poker_strength(cards) if is_known(cards) else None


def shown_hands(table: cx.Table) -> dict[int, int]:
    """The strength of each hand that was shown down, once the board is dealt."""
    shown = table.get(Showdown, _NO_SHOWDOWN).shown if len(table["board"]) == 5 else ()
    return {seat: value for seat in shown if (value := strength_of(table, seat)) is not None}


def is_last_hand(table: cx.Table) -> bool:
    is_won = not table.options.rebuy and kits.one_has_every_chip(table)
    return is_won or bool(table.round >= table.options.hands)


def finish(table: cx.Table) -> None:
    scores = dict(enumerate(table.scores))
    if table.need(Betting).pot:
        # Those who split a raked pot may each have lost more than one who folded.
        scores = {seat: score for seat, score in scores.items() if table.need(Settled).won[seat]}
    table.finish(seat for seat, score in scores.items() if score == max(scores.values()))


_NO_SHOWDOWN, _INTERMISSION = Showdown(()), cx.Intermission()


def _deal_board(table: cx.Table, count: int) -> bool:
    """A deck that runs out, as that of a history which breaks off does, leaves the hand unpaid."""
    deck, board = table["deck"], table["board"]
    left = len(deck)
    if table.options.unknown:
        for place in range(len(board), len(board) + min(count, left)):
            table.deal(deck, board, face_up=not table.options.is_unknown("board", place))
    else:
        table.deal(deck, board, min(count, left))
    if left < count:
        table.end_phase("hand")
    return left >= count


def _by_claims(table: cx.Table, claims: dict[int, int]) -> Settled:
    settled = kits.divide_pots(table, claims)
    return less_the_rake(table, settled) if table.options.stakes.winnings else settled
