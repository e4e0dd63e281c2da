"""What a seat can do."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

import cardecs as cx
from cardecs.games.holdem.betting import STREETS, Betting, Hand, Settled, Showdown
from cardecs.games.holdem.dealing import go_on_showing, hole, next_hand
from cardecs.games.holdem.options import stakes_at

_SECONDS_BETWEEN_HANDS = 1.8
_SECONDS_TO_READ_A_SHOWDOWN = 5.0


def why_no_betting(table: cx.Table) -> str:
    if table.get(Settled):
        return "The hand is over."
    if table.get(Showdown):
        return "The betting is over."
    return f"The {STREETS[len(table['board'])]} has not been dealt."


def share_of_pot(hand: Hand, betting: Betting, seat: int, share: float) -> int:
    """The legal raise that is nearest to that share of the pot, as it would be after a call."""
    high = max(betting.bets)
    pot = hand.pot + sum(betting.bets) + high - betting.bets[seat]
    return min(high + max(int(pot * share), betting.step), betting.most(seat))


@dataclass(frozen=True)
class Fold(cx.Action):
    """Offered only in the face of a bet, though it is never against the rules."""

    @classmethod
    def offer(cls, table: cx.Table, seat: int) -> Iterable[Self]:
        bets = table.need(Betting).bets
        return (cls(),) if bets[seat] < max(bets) else ()

    def refusal(self, table: cx.Table, seat: int) -> str | None:
        return None if table.need(Betting).waiting else why_no_betting(table)

    def apply(self, table: cx.Table, seat: int) -> None:
        table.move(hole(table, seat).cards, "muck")
        table.set(table.need(Betting).folded(seat))

    def gesture(self, table: cx.Table, seat: int) -> cx.Button:
        return cx.Button("Fold", "f", "plain")


@dataclass(frozen=True)
class Call(cx.Action):
    """Match the highest bet, or as much of it as the seat has. With nothing to call, check."""

    @classmethod
    def offer(cls, table: cx.Table, seat: int) -> Iterable[Self]:
        return (cls(),) if table.need(Betting).waiting else ()

    def refusal(self, table: cx.Table, seat: int) -> str | None:
        return None if table.need(Betting).waiting else why_no_betting(table)

    def apply(self, table: cx.Table, seat: int) -> None:
        table.set(table.need(Betting).called(seat))

    def wording(self, table: cx.Table, seat: int) -> str:
        owed = table.need(Betting).to_call(seat)
        return f"Call {stakes_at(table).spelt(owed)}" if owed else "Check"

    def gesture(self, table: cx.Table, seat: int) -> cx.Button:
        return cx.Button(self.wording(table, seat), "c")


@dataclass(frozen=True)
class Raise(cx.Action):
    """Bet, or raise `to` a total for the round. Half the pot, the pot and all in are offered."""

    to: int

    @classmethod
    def offer(cls, table: cx.Table, seat: int) -> Iterable[Self]:
        betting = table.need(Betting)
        if not betting.waiting or betting.why_no_raise(seat):
            return ()
        hand = table.need(Hand)
        half, pot = share_of_pot(hand, betting, seat, 0.5), share_of_pot(hand, betting, seat, 1)
        return map(cls, dict.fromkeys((half, pot, betting.most(seat))))

    def refusal(self, table: cx.Table, seat: int) -> str | None:
        betting = table.need(Betting)
        if not betting.waiting:
            return why_no_betting(table)
        if reason := betting.why_no_raise(seat):
            return reason
        least, most = betting.least(seat), betting.most(seat)
        if type(self.to) is not int:
            return "A bet is a whole number of chips."
        if least <= self.to <= most:
            return None
        spelt = stakes_at(table).spelt
        if self.to > most:
            return f"You have only {spelt(most)} to bet, not {spelt(self.to)}."
        what = "raise is to" if any(betting.bets) else "bet is"
        return f"The least {what} {spelt(least)}, not {spelt(self.to)}."

    def apply(self, table: cx.Table, seat: int) -> None:
        table.set(table.need(Betting).raised(seat, self.to))

    def wording(self, table: cx.Table, seat: int) -> str:
        return f"{_raise_or_bet(table)} {stakes_at(table).spelt(self.to)}"

    def gesture(self, table: cx.Table, seat: int) -> cx.Amount:
        hand, betting, stakes = table.need(Hand), table.need(Betting), stakes_at(table)
        least, most = betting.least(seat), betting.most(seat)
        shares = (("½ pot", 0.5), ("Pot", 1.0))
        presets = (
            ("Min", least),
            *((label, share_of_pot(hand, betting, seat, share)) for label, share in shares),
            ("All in", most),
        )
        step = min(blind for blind in (*stakes.blinds, stakes.min_bet) if blind)
        return cx.Amount(cx.Button(_raise_or_bet(table), "b"), "to", least, most, step, presets)


@dataclass(frozen=True)
class Show(cx.Action):
    """At a showdown, with the option `ask_to_show`: show the cards, or `muck` and lose.

    After an all-in the cards are tabled, so mucking is not offered.
    """

    muck: bool = False

    @classmethod
    def offer(cls, table: cx.Table, seat: int) -> Iterable[Self]:
        if not table.get(Showdown) or table.get(Settled):
            return ()
        betting = table.need(Betting)
        is_all_in = not all(betting.stacks[other] for other in betting.live)
        return (cls(),) if is_all_in and _is_known(table, seat) else (cls(muck=True), cls())

    def refusal(self, table: cx.Table, seat: int) -> str | None:
        if table.get(Settled):
            return "The hand is over."
        if (showdown := table.get(Showdown)) is None:
            return "The betting is not over."
        if not showdown.waiting:
            return "Every hand has been shown or mucked."
        return None if self.muck or _is_known(table, seat) else "Those cards are not known."

    def apply(self, table: cx.Table, seat: int) -> None:
        showdown = table.need(Showdown)
        if self.muck:
            table.move(hole(table, seat).cards, "muck")
            showdown = replace(showdown, mucked=(*showdown.mucked, seat))
        else:
            hole(table, seat).remove(cx.Private)
            showdown = replace(showdown, shown=(*showdown.shown, seat))
        go_on_showing(table, replace(showdown, waiting=showdown.waiting[1:]))

    def wording(self, table: cx.Table, seat: int) -> str:
        return "Muck" if self.muck else "Show"

    def gesture(self, table: cx.Table, seat: int) -> cx.Button:
        return cx.Button("Muck", "f", "plain") if self.muck else cx.Button("Show", "c")


@dataclass(frozen=True)
class NextHand(cx.Action):
    """Seat 0 ends the pause between hands, or lets it run out."""

    @classmethod
    def offer(cls, table: cx.Table, seat: int) -> Iterable[Self]:
        return (cls(),) if table.get(Settled) else ()

    def refusal(self, table: cx.Table, seat: int) -> str | None:
        return None if table.get(Settled) else "This hand is not over."

    def apply(self, table: cx.Table, seat: int) -> None:
        next_hand(table)

    def gesture(self, table: cx.Table, seat: int) -> tuple[cx.Button, cx.After]:
        pause = _SECONDS_TO_READ_A_SHOWDOWN if table.get(Showdown) else _SECONDS_BETWEEN_HANDS
        return cx.Button("Next hand", "space"), cx.After(pause)


def _is_known(table: cx.Table, seat: int) -> bool:
    """A card that a history does not give lies face down."""
    return all(card.face_up for card in hole(table, seat))


def _raise_or_bet(table: cx.Table) -> str:
    return "Raise to" if any(table.need(Betting).bets) else "Bet"
