"""What the player does between rounds."""

from dataclasses import asdict, dataclass, replace
from typing import Self

import cardecs as cx
from cardecs.games.blackjack.common import ONWARD, change_shoe, dollars, state
from cardecs.games.blackjack.dealing import clear, deal, put_up
from cardecs.games.blackjack.kept import Bank, Bankroll, Decks, Pays, Rules
from cardecs.games.blackjack.round import Round
from cardecs.games.blackjack.totals import CHIPS, MINIMUM_BET

_SECONDS_ON_SHOW = 3


class _BetweenRounds(cx.Action):
    @classmethod
    def offer(cls, table: cx.Table, seat: int) -> list[Self]:
        return [cls()] if state(table, Round).takes_bets else []

    def refusal(self, table: cx.Table, seat: int) -> str | None:
        return None if state(table, Round).takes_bets else "Finish this round first."


def _beyond_the_balance(table: cx.Table, bet: int) -> str | None:
    balance = state(table, Bank).balance
    return f"You cannot bet {dollars(bet)}: you have {dollars(balance)}." if bet > balance else None


@dataclass(frozen=True)
class AddChip(_BetweenRounds):
    chip: int = CHIPS[0]

    @classmethod
    def offer(cls, table: cx.Table, seat: int) -> list[Self]:
        return [cls(chip) for chip in CHIPS if state(table, Round).takes_bets]

    def refusal(self, table: cx.Table, seat: int) -> str | None:
        if self.chip not in CHIPS:
            return (
                f"There is no {dollars(self.chip)} chip. They are {', '.join(map(dollars, CHIPS))}."
            )
        bet = state(table, Round).bet + self.chip
        return super().refusal(table, seat) or _beyond_the_balance(table, bet)

    def gesture(self, table: cx.Table, seat: int) -> tuple[cx.Button, cx.Tap]:
        key = str(CHIPS.index(self.chip) + 1)
        return cx.Button(f"+{dollars(self.chip)}", key, "plain"), cx.Tap(table[f"chip-{self.chip}"])

    def apply(self, table: cx.Table, seat: int) -> None:
        clear(table)
        put_up(table, state(table, Round).bet + self.chip)


@dataclass(frozen=True)
class ClearBet(_BetweenRounds):
    def refusal(self, table: cx.Table, seat: int) -> str | None:
        has_bet = state(table, Round).bet > 0
        return super().refusal(table, seat) or (None if has_bet else "There is no bet to clear.")

    def gesture(self, table: cx.Table, seat: int) -> tuple[cx.Button, cx.Key]:
        return cx.Button("Clear", "c", "plain"), cx.Key("backspace")

    def apply(self, table: cx.Table, seat: int) -> None:
        clear(table)
        put_up(table, 0)


@dataclass(frozen=True)
class Deal(_BetweenRounds):
    """A program may name its `bet`, in place of putting up chips."""

    bet: int | None = None

    def refusal(self, table: cx.Table, seat: int) -> str | None:
        bet = state(table, Round).bet if self.bet is None else self.bet
        too_small = f"Bet at least {dollars(MINIMUM_BET)} first." if bet < MINIMUM_BET else None
        return super().refusal(table, seat) or too_small or _beyond_the_balance(table, bet)

    def gesture(self, table: cx.Table, seat: int) -> tuple[cx.Button | cx.Key, ...]:
        return cx.Button("Deal"), *ONWARD

    def apply(self, table: cx.Table, seat: int) -> None:
        # A change of dealers that the player has already been told of is old news.
        table.set(replace(state(table, Round), notice=""))
        clear(table)
        if self.bet is not None:
            put_up(table, self.bet)
        deal(table)


@dataclass(frozen=True)
class ClearTable(cx.Action):
    def refusal(self, table: cx.Table, seat: int) -> str | None:
        return None if state(table, Round).phase == "settled" else "There is no round to clear."

    def gesture(self, table: cx.Table, seat: int) -> cx.After:
        return cx.After(_SECONDS_ON_SHOW)

    def apply(self, table: cx.Table, seat: int) -> None:
        clear(table)


@dataclass(frozen=True)
class SetRules(_BetweenRounds):
    decks: Decks = Rules.decks
    bankroll: Bankroll = Bank.bankroll
    pays: Pays = Rules.pays
    hits_soft_17: bool = Rules.hits_soft_17
    double_after_split: bool = Rules.double_after_split
    surrender: bool = Rules.surrender

    @classmethod
    def offer(cls, table: cx.Table, seat: int) -> list[Self]:
        if not state(table, Round).takes_bets:
            return []
        return [cls(bankroll=state(table, Bank).bankroll, **asdict(state(table, Rules)))]

    def wording(self, table: cx.Table, seat: int) -> str:
        return "A new bankroll resets your balance and statistics. A new shoe is shuffled afresh."

    def gesture(self, table: cx.Table, seat: int) -> cx.Form:
        return cx.Form(cx.Button("Table rules", "o", "plain"))

    def apply(self, table: cx.Table, seat: int) -> None:
        clear(table)
        rules, bank = asdict(self), state(table, Bank)
        if rules.pop("bankroll") != bank.bankroll:
            put_up(table, 0)
            table.set(Bank(self.bankroll, self.bankroll, peak=self.bankroll))
            table.pay("purse", "house", bank.balance)
            table.pay("house", "purse", self.bankroll)
        if self.decks != state(table, Rules).decks:
            change_shoe(table, self.decks)
        table.set(Rules(**rules))
