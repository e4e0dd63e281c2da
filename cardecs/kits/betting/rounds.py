"""A round of betting, and the three things that a player can do in one."""

import functools
import operator
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self, cast, get_args

import cardecs as cx
from cardecs.kits.betting.events import BetsCollected, Wagered
from cardecs.kits.betting.state import (
    Betting,
    BettingState,
    Limit,
    chips,
    raises,
    starting_at,
    why_no_raise,
)
from cardecs.kits.dealing import shared_pile


class BettingRound(cx.Step):
    """Players fold, call and raise in turn until the bets are level, and those then join the pot.

    `bet` is the least bet, and at the `limit` "fixed" the only one. At "pot" a raise is at most the
    pot, and at "none" it may be all in. `cap` is the most bets and raises, by default four at a
    fixed limit. `cards` names the groups of piles that a fold sends to the "muck".
    """

    def __init__(
        self,
        bet: cx.Varying[int],
        *,
        limit: cx.Varying[Limit] = "none",
        cap: cx.Varying[int | None] = None,
        first: cx.Varying[cx.Player | int] | None = None,
        cards: str | Iterable[str] = "hand",
        any_fold: cx.Varying[bool] = False,
    ) -> None:
        self._bet, self._limit, self._cap, self._first = bet, limit, cap, first
        self.cards = (cards,) if isinstance(cards, str) else tuple(cards)
        self.any_fold = any_fold

    def prepare(self, table: cx.Table) -> None:
        if "pot" not in table:
            raise cx.SetupError("A BettingRound needs chips. Put kits.Blinds() before it.")
        shared_pile(table, "muck", cx.Zone("away"), cx.Face(up=False))

    def parts(self) -> Iterable[cx.StepLike]:
        return self._open, cx.WaitFor(Fold, Call, Raise, who=_next_to_act), _collect

    def _open(self, table: cx.Table) -> None:
        now, stacks, bets = table.need(BettingState), table.chips("stack"), table.chips("bet")
        live = now.live
        if len(live) < 2:
            return
        bet = chips(cx.value_of(self._bet, table), "The bet", 1)
        limit = cx.value_of(self._limit, table)
        if limit not in _LIMITS:
            raise cx.SetupError(f"There is no limit {limit!r}. Give 'none', 'pot' or 'fixed'.")
        cap = cx.value_of(self._cap, table)
        if cap is not None or limit == "fixed":
            # The big blind is the first bet.
            cap = chips(_USUAL_CAP if cap is None else cap, "The cap", 1) - bool(now.high)
        first = now.leader if now.high else live[0]
        if self._first is not None:
            wanted = table.seat(cast("int", cx.value_of(self._first, table))).seat
            first = min(live, key=lambda seat: (seat - wanted) % table.seats)
        # A seat has no turn if it is all in, or has already bet all that any other could.
        callable_ = sorted([stacks[seat] + bets[seat] for seat in live])[-2]
        waiting = tuple([s for s in starting_at(first, live) if stacks[s] and bets[s] < callable_])
        if len(waiting) == 1 and bets[waiting[0]] == max(bets):
            waiting = ()
        table.update(
            BettingState,
            waiting=waiting,
            acted=(),
            step=bet,
            leader=first,
            limit=limit,
            unit=min(now.unit or bet, bet),
            short=0,
            raises_left=cap,
        )


_LIMITS = get_args(Limit)
_USUAL_CAP = 4
_made: Any = functools.lru_cache(maxsize=4096)(operator.call)
"""A frozen action takes four times as long to make as to look up."""


def _next_to_act(table: cx.Table) -> int | None:
    state = table.need(BettingState)
    if len(state.waiting) == 1 and state.high:
        most = max(table.chips("bet"))
        if most < state.high:
            # Nobody has made up a short blind, so the last seat need only cover the all-ins.
            table.update(BettingState, high=most)
    return state.waiting[0] if state.waiting else None


def _collect(table: cx.Table) -> None:
    """What nobody has called goes back."""
    state, piles = table.need(BettingState), table.piles("bet")
    bets = list(table.chips("bet"))
    (called, most), uncalled = sorted(bets)[-2:], state.uncalled
    if most > called:
        bettor = bets.index(most)
        table.pay(piles[bettor], table.piles("stack")[bettor], most - called)
        bets[bettor], uncalled = called, (bettor, most - called)
    for seat in state.order if called else ():
        if bets[seat]:
            table.pay(piles[seat], "pot", bets[seat])
    if state.high:
        table.update(BettingState, high=0, uncalled=uncalled)
    if table.watched:
        table.emit(BetsCollected())


def _round(table: cx.Table) -> BettingRound:
    running = table.running(BettingRound)
    if running is None:
        raise cx.SetupError("Fold, Call and Raise are made within a kits.BettingRound.")
    return running


@dataclass(frozen=True)
class Fold(cx.Action):
    """Give up the hand. With nothing to call, that needs the round's `any_fold`."""

    def refusal(self, table: cx.Table, seat: int) -> str | None:
        is_free = table.piles("bet")[seat].chips == table.need(BettingState).high
        if is_free and not cx.value_of(_round(table).any_fold, table):
            return "There is nothing to call. Check, and stay in for free."
        return None

    def apply(self, table: cx.Table, seat: int) -> None:
        for group in _round(table).cards:
            table.move(table[f"{group}-{seat}"], "muck")
        state = table.need(BettingState)
        at = state.live.index(seat)
        live = state.live[:at] + state.live[at + 1 :]
        table.update(BettingState, live=live, waiting=state.waiting[1:] if len(live) > 1 else ())
        if table.watched:
            table.emit(Wagered(seat, "fold"))

    def gesture(self, table: cx.Table, seat: int) -> cx.Button:
        return cx.Button("Fold", "f", style="plain")


@dataclass(frozen=True)
class Call(cx.Action):
    """Match the highest bet, or as much of it as the seat has. With nothing to call, check."""

    def apply(self, table: cx.Table, seat: int) -> None:
        state = table.need(BettingState)
        stack, bet = table.piles("stack")[seat], table.piles("bet")[seat]
        if owed := min(state.high - bet.chips, stack.chips):
            table.pay(stack, bet, owed)
        table.update(BettingState, waiting=state.waiting[1:], acted=(*state.acted, seat))
        if table.watched:
            table.emit(Wagered(seat, "call" if owed else "check", owed))

    def wording(self, table: cx.Table, seat: int) -> str:
        betting = Betting.of(table)
        return f"Call {betting.spelt(owed)}" if (owed := betting.to_call(seat)) else "Check"

    def gesture(self, table: cx.Table, seat: int) -> cx.Button:
        return cx.Button(self.wording(table, seat), "c")


@dataclass(frozen=True)
class Raise(cx.Action):
    """Bet, or raise `to` a total for the round. Half the pot, the pot and the most are offered."""

    to: int
    offers_are_legal = True

    @classmethod
    def offer(cls, table: cx.Table, seat: int) -> Iterable[Self]:
        state, stacks, bets = table.need(BettingState), table.chips("stack"), table.chips("bet")
        if why_no_raise(state, seat, stacks, bets):
            return ()
        half, pot, most = raises(state, seat, stacks, bets, table["pot"].chips, (0.5, 1))
        offers = [_made(cls, half)]
        if pot > half:
            offers.append(_made(cls, pot))
        if most > pot:
            offers.append(_made(cls, most))
        return offers

    def refusal(self, table: cx.Table, seat: int) -> str | None:
        betting = Betting.of(table)
        if reason := betting.why_no_raise(seat):
            return reason
        least, most, spelt = betting.least(seat), betting.most(seat), betting.spelt
        if type(self.to) is not int:
            return "A bet is a whole number of chips."
        if least <= self.to <= most:
            return None
        if self.to > most == betting.all_in(seat):
            return f"You have only {spelt(most)} to bet, not {spelt(self.to)}."
        what = "raise is to" if betting.high else "bet is"
        if betting.limit == "fixed":
            return f"The {what} {spelt(least)}, not {spelt(self.to)}."
        which, bound = ("largest", most) if self.to > most else ("least", least)
        return f"The {which} {what} {spelt(bound)}, not {spelt(self.to)}."

    def apply(self, table: cx.Table, seat: int) -> None:
        state, stacks = table.need(BettingState), table.piles("stack")
        bet = table.piles("bet")[seat]
        more, by = self.to - bet.chips, self.to - state.high + state.short
        table.pay(stacks[seat], bet, more)
        at, is_full = state.live.index(seat), state.is_full_raise(by)
        others = state.live[at + 1 :] + state.live[:at]
        table.update(
            BettingState,
            high=self.to,
            waiting=tuple([other for other in others if stacks[other].chips]),
            acted=(*state.acted, seat),
            step=by if by > state.step else state.step,
            leader=seat,
            short=by if state.limit == "fixed" and not is_full else 0,
            raises_left=state.raises_left and state.raises_left - is_full,
        )
        if table.watched:
            table.emit(Wagered(seat, "raise" if state.high else "bet", more))

    def wording(self, table: cx.Table, seat: int) -> str:
        return f"{_raise_or_bet(table)} {table.need(BettingState).spelt(self.to)}"

    def gesture(self, table: cx.Table, seat: int) -> cx.Amount | cx.Button:
        betting = Betting.of(table)
        if betting.limit == "fixed":
            return cx.Button(self.wording(table, seat), "b")
        least, most = betting.least(seat), betting.most(seat)
        half, pot = betting.pot_raise(seat, 0.5), betting.pot_raise(seat)
        presets = [("Min", least), ("½ pot", half), ("Pot", pot)]
        presets += [("All in", most)] * (most == betting.all_in(seat))
        button = cx.Button(_raise_or_bet(table), "b")
        return cx.Amount(button, "to", least, most, step=betting.unit, presets=tuple(presets))


def _raise_or_bet(table: cx.Table) -> str:
    return "Raise to" if table.need(BettingState).high else "Bet"
