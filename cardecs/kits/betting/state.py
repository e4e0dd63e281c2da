"""Where a hand's betting stands. The money itself is only in the piles of chips."""

from dataclasses import dataclass, fields
from decimal import Decimal
from operator import add, attrgetter
from typing import TYPE_CHECKING, Literal, Self

import cardecs as cx

if TYPE_CHECKING:
    from cardecs.bots import View

Seats = tuple[int, ...]
Amounts = tuple[int, ...]
"""Chips, listed by seat."""
Limit = Literal["none", "pot", "fixed"]


@dataclass(frozen=True)
class Pot:
    """The main pot or a side pot, and the seats that may win it, or that did."""

    amount: int
    seats: Seats


@dataclass(frozen=True)
class Settled:
    """On the table: the hand is over, and these are the pots and what each seat `won` of them.

    Winnings lie on their seat's bet pile until the next hand.
    """

    pots: tuple[Pot, ...]
    won: Amounts


@dataclass(frozen=True, kw_only=True, slots=True)
class BettingState:
    """On the table: who is in the hand, who has yet to act, and at what price."""

    order: Seats = ()
    """The seats that were dealt in, from the dealer's left round to the dealer."""
    buy_ins: Amounts
    """The stacks with which the game began."""
    began: Amounts
    """The stacks before the antes."""
    dead: Amounts = ()
    """Antes that give their seat no claim on a side pot."""
    live: Seats = ()
    """Those of `order` that have not folded."""
    leader: int = 0
    """Made the last bet or raise, or else spoke first, and is first to show."""
    waiting: Seats = ()
    """Those that have yet to act in this round, in order."""
    acted: Seats = ()
    high: int = 0
    """The bet to match."""
    step: int = 0
    """The last full raise, and so the least for the next."""
    limit: Limit = "none"
    short: int = 0
    """At a fixed limit, what all-ins of under half a bet have added to the last full one."""
    raises_left: int | None = None
    """Bets and raises, where they are capped."""
    uncalled: tuple[int, int] | None = None
    """The last bet of the hand that went back for want of a call: its seat and amount."""
    unit: int = 0
    """The least blind or bet, by which the slider moves."""
    places: int = 0
    """Amounts are written with this many decimal places."""

    def is_full_raise(self, by: int) -> bool:
        """Whether a raise by this much reopens the betting. At a fixed limit, half a bet does."""
        return (2 * by if self.limit == "fixed" else by) >= self.step

    def spelt(self, chips: int) -> str:
        """An amount as it is shown: '1,250', or with two `places`, '12.50'."""
        return f"{Decimal(chips).scaleb(-self.places):,}".replace("-", "−")


@dataclass(frozen=True, kw_only=True)
class Betting(BettingState, cx.Derived):
    """The `BettingState` with the chips counted: `table.need(Betting)`, or `Betting.of(view)`.

    Once a hand is `Settled`, winnings count among the `stacks`.
    """

    stacks: Amounts
    bets: Amounts
    """Of this round."""
    pot: int
    """What the antes and the earlier rounds have put in."""

    @classmethod
    def of(cls, entity: "cx.Table | View") -> Self:
        """Count the chips on a table, or in a bot's view of one."""
        if isinstance(entity, cx.Table):
            state, settled = entity.need(BettingState), entity.get(Settled)
            stacks, bets = entity.chips("stack"), entity.chips("bet")
            pot = entity["pot"].chips
        else:
            shared = entity.status.components
            state, settled, pot = shared.need(BettingState), shared.get(Settled), _in(entity, "pot")
            stacks = tuple([_in(entity, f"stack-{seat}") for seat in range(len(state.began))])
            bets = tuple([_in(entity, f"bet-{seat}") for seat in range(len(state.began))])
        if settled is not None:
            stacks, bets = tuple(map(add, stacks, bets)), (0,) * len(bets)
        held = dict(zip(_STATE, _read_state(state), strict=True))
        return cls(**held, stacks=stacks, bets=bets, pot=pot)

    def to_call(self, seat: int) -> int:
        """What a call would cost, which is never more than the seat has."""
        return min(self.high - self.bets[seat], self.stacks[seat])

    def all_in(self, seat: int) -> int:
        """The bet that takes the seat's last chip."""
        return self.stacks[seat] + self.bets[seat]

    def least(self, seat: int) -> int:
        """The smallest raise that the seat may make, as a total for the round."""
        return min(self.high - self.short + self.step, self.all_in(seat))

    def most(self, seat: int) -> int:
        """The largest raise that the limit and the seat's chips allow, as a total for the round."""
        return raises(self, seat, self.stacks, self.bets, self.pot, ())[-1]

    def pot_raise(self, seat: int, share: float = 1) -> int:
        """The legal raise nearest to this share of the pot, as the pot would be after a call."""
        return raises(self, seat, self.stacks, self.bets, self.pot, (share,))[0]

    def why_no_raise(self, seat: int) -> str | None:
        """The reason that the seat may not bet or raise at all, if there is one."""
        return why_no_raise(self, seat, self.stacks, self.bets)


_STATE = [field.name for field in fields(BettingState)]
_read_state = attrgetter(*_STATE)


# These two take the amounts apart, as each listing of moves would spend a third on a `Betting`.


def why_no_raise(state: BettingState, seat: int, stacks: Amounts, bets: Amounts) -> str | None:
    high = state.high
    if stacks[seat] + bets[seat] <= high:
        return "You have too few chips to raise. Call or fold."
    if state.raises_left == 0:
        return "The betting is capped. Call or fold."
    if seat in state.acted and not state.is_full_raise(high - bets[seat]):
        return "An all-in for less than a full raise does not reopen the betting. Call or fold."
    for other in state.live:
        if other != seat and stacks[other] + bets[other] > high:
            return None
    return "Nobody has chips left to call a raise."


def raises(
    state: BettingState,
    seat: int,
    stacks: Amounts,
    bets: Amounts,
    pot: int,
    shares: tuple[float, ...],
) -> list[int]:
    """The legal raise nearest to each share of the pot, and last the largest."""
    high, step, most = state.high, state.step, stacks[seat] + bets[seat]
    pot += sum(bets) + high - bets[seat]
    if state.limit != "none":
        most = min(most, high + (step - state.short if state.limit == "fixed" else max(pot, step)))
    found = []
    for share in shares:
        to = high + (by if (by := int(pot * share)) > step else step)
        found.append(to if to < most else most)
    found.append(most)
    return found


def is_contested(table: cx.Table) -> bool:
    """For `If`: two or more players are still in the hand."""
    return len(table.need(BettingState).live) > 1


def is_out(table: cx.Table, player: cx.Player) -> bool:
    """For `skip=`: the player has folded, or had no chips to be dealt in with."""
    return player.seat not in table.need(BettingState).live


def one_has_every_chip(table: cx.Table) -> bool:
    """For `until=`: the last hand left only one player with chips."""
    return sum(map(bool, map(add, table.chips("stack"), table.chips("bet")))) < 2


def starting_at(seat: int, seats: Seats) -> Seats:
    at = seats.index(seat)
    return seats[at:] + seats[:at]


def chips(amount: object, what: str, least: int = 0) -> int:
    """A setting's amount, once it is known to be one."""
    if type(amount) is not int or amount < least:
        raise cx.SetupError(f"{what} cannot be {amount!r}. Give a whole number from {least} up.")
    return amount


def _in(view: "View", pile: str) -> int:
    return view[pile].components.need(cx.Chips).amount
