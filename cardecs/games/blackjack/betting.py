"""What the player does between rounds."""

from dataclasses import asdict, dataclass
from typing import Self

import cardecs as cx
from cardecs.games.blackjack.common import ONWARD, change_shoe, dollars
from cardecs.games.blackjack.dealing import clear, deal, put_up
from cardecs.games.blackjack.kept import Bank, Bankroll, Decks, Pays, Rules
from cardecs.games.blackjack.round import Round
from cardecs.games.blackjack.totals import CHIPS, FLAT_BET, MINIMUM_BET

_SECONDS_ON_SHOW = 3
_UNFINISHED = "Finish this round first."
_FLAT = f"A set number of rounds is played at {dollars(FLAT_BET)} each, by the same rules."


class _BetweenRounds(cx.Action):
    @classmethod
    def offer(cls, table: cx.Table, seat: int) -> list[Self]:
        takes_any_bet = not table.need(Rules).rounds and table.need(Round).takes_bets
        return cls.ways(table) if takes_any_bet else []

    @classmethod
    def ways(cls, table: cx.Table) -> list[Self]:
        return [cls()]

    def refusal(self, table: cx.Table, seat: int) -> str | None:
        if table.need(Rules).rounds:
            return _FLAT
        return None if table.need(Round).takes_bets else _UNFINISHED


def _beyond_the_balance(table: cx.Table, bet: int) -> str | None:
    balance = table.need(Bank).balance
    return f"You cannot bet {dollars(bet)}: you have {dollars(balance)}." if bet > balance else None


@dataclass(frozen=True)
class AddChip(_BetweenRounds):
    chip: int = CHIPS[0]

    @classmethod
    def ways(cls, table: cx.Table) -> list[Self]:
        return [cls(chip) for chip in CHIPS]

    def refusal(self, table: cx.Table, seat: int) -> str | None:
        if self.chip not in CHIPS:
            return (
                f"There is no {dollars(self.chip)} chip. They are {', '.join(map(dollars, CHIPS))}."
            )
        bet = table.need(Round).bet + self.chip
        return super().refusal(table, seat) or _beyond_the_balance(table, bet)

    def gesture(self, table: cx.Table, seat: int) -> tuple[cx.Button, cx.Tap]:
        key = str(CHIPS.index(self.chip) + 1)
        button = cx.Button(f"+{dollars(self.chip)}", key, style="plain")
        return button, cx.Tap(table[f"chip-{self.chip}"])

    def apply(self, table: cx.Table, seat: int) -> None:
        clear(table)
        put_up(table, table.need(Round).bet + self.chip)


@dataclass(frozen=True)
class ClearBet(_BetweenRounds):
    def refusal(self, table: cx.Table, seat: int) -> str | None:
        has_bet = table.need(Round).bet > 0
        return super().refusal(table, seat) or (None if has_bet else "There is no bet to clear.")

    def gesture(self, table: cx.Table, seat: int) -> tuple[cx.Button, cx.Key]:
        return cx.Button("Clear", "c", style="plain"), cx.Key("backspace")

    def apply(self, table: cx.Table, seat: int) -> None:
        clear(table)
        put_up(table, 0)


@dataclass(frozen=True)
class Deal(_BetweenRounds):
    """A program may name its `bet`, in place of putting up chips."""

    bet: int | None = None

    @classmethod
    def offer(cls, table: cx.Table, seat: int) -> list[Self]:
        if not table.need(Round).takes_bets:
            return []
        return [cls(FLAT_BET if table.need(Rules).rounds else None)]

    def refusal(self, table: cx.Table, seat: int) -> str | None:
        if not table.need(Round).takes_bets:
            return _UNFINISHED
        if table.need(Rules).rounds:
            return None if self.bet == FLAT_BET else _FLAT
        bet = table.need(Round).bet if self.bet is None else self.bet
        too_small = f"Bet at least {dollars(MINIMUM_BET)} first." if bet < MINIMUM_BET else None
        return too_small or _beyond_the_balance(table, bet)

    def gesture(self, table: cx.Table, seat: int) -> tuple[cx.Button | cx.Key, ...]:
        return cx.Button("Deal"), *ONWARD

    def apply(self, table: cx.Table, seat: int) -> None:
        # A change of dealers that the player has already been told of is old news.
        if table.need(Round).notice:
            table.update(Round, notice="")
        clear(table)
        if self.bet is not None and self.bet != table.need(Round).bet:
            put_up(table, self.bet)
        deal(table)


@dataclass(frozen=True)
class ClearTable(cx.Action):
    def refusal(self, table: cx.Table, seat: int) -> str | None:
        if table.need(Rules).rounds:
            return "The next deal clears the table."
        return None if table.need(Round).phase == "settled" else "There is no round to clear."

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
    def ways(cls, table: cx.Table) -> list[Self]:
        rules = asdict(table.need(Rules))
        del rules["rounds"]
        return [cls(bankroll=table.need(Bank).bankroll, **rules)]

    def wording(self, table: cx.Table, seat: int) -> str:
        return "A new bankroll resets your balance and statistics. A new shoe is shuffled afresh."

    def gesture(self, table: cx.Table, seat: int) -> cx.Form:
        return cx.Form(cx.Button("Table rules", "o", style="plain"))

    def apply(self, table: cx.Table, seat: int) -> None:
        clear(table)
        rules, bank = asdict(self), table.need(Bank)
        if rules.pop("bankroll") != bank.bankroll:
            put_up(table, 0)
            table.set(Bank(self.bankroll, self.bankroll, peak=self.bankroll))
            table.pay("purse", "house", bank.balance)
            table.pay("house", "purse", self.bankroll)
        if self.decks != table.need(Rules).decks:
            change_shoe(table, self.decks)
        table.set(Rules(**rules))
