"""The player's decisions within a round."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

import cardecs as cx
from cardecs.games.blackjack.choices import (
    NO_HAND,
    against_the_rules,
    beyond_the_purse,
    legal_moves,
)
from cardecs.games.blackjack.common import KEYS, dollars
from cardecs.games.blackjack.dealing import (
    collect_chips,
    draw,
    end_round,
    peek,
    play_on,
    settle,
    stake,
    up_card,
)
from cardecs.games.blackjack.kept import Bank, Rules
from cardecs.games.blackjack.layout import place_hands
from cardecs.games.blackjack.round import Dealer, Hand, Round
from cardecs.games.blackjack.strategy import best_move
from cardecs.games.blackjack.totals import TIP

_ACCURACY_A_TIP = 5


class Decision(cx.Action):
    move: ClassVar[str]

    def refusal(self, table: cx.Table, seat: int) -> str | None:
        return None if table.need(Round).phase == "playing" else NO_HAND

    def gesture(self, table: cx.Table, seat: int) -> cx.Button | cx.Key:
        if against_the_rules(table, self.move):
            return cx.Key(KEYS[self.move])
        return cx.Button(self.move.title(), KEYS[self.move])

    def apply(self, table: cx.Table, seat: int) -> None:
        round_ = table.need(Round)
        if round_.advice == self.move and table.need(Dealer).advised_well:
            table.update(Dealer, has_earned_a_tip=True)
        if round_.advice or round_.notice:
            round_ = table.update(Round, advice="", notice="")
        self.play(table, round_, round_.hand)

    def play(self, table: cx.Table, round_: Round, hand: Hand) -> None:
        raise NotImplementedError


class _Opening(Decision):
    """A move that only some hands have."""

    def refusal(self, table: cx.Table, seat: int) -> str | None:
        return against_the_rules(table, self.move) or beyond_the_purse(table, self.move)


def _replace_hand(table: cx.Table, round_: Round, *hands: Hand) -> None:
    before, after = round_.hands[: round_.active], round_.hands[round_.active + 1 :]
    table.update(Round, hands=(*before, *hands, *after))


@dataclass(frozen=True)
class Hit(Decision):
    move = "hit"

    def play(self, table: cx.Table, round_: Round, hand: Hand) -> None:
        draw(table, hand.cards(table))
        play_on(table, stands=False)


@dataclass(frozen=True)
class Stand(Decision):
    move = "stand"

    def play(self, table: cx.Table, round_: Round, hand: Hand) -> None:
        play_on(table, stands=True)


@dataclass(frozen=True)
class Double(_Opening):
    move = "double"

    def play(self, table: cx.Table, round_: Round, hand: Hand) -> None:
        _replace_hand(table, round_, Hand(hand.spot, 2 * hand.bet))
        stake(table, hand.bet, f"bet-{hand.spot}")
        draw(table, hand.cards(table))
        play_on(table, stands=True)


@dataclass(frozen=True)
class Split(_Opening):
    move = "split"

    def play(self, table: cx.Table, round_: Round, hand: Hand) -> None:
        spot = len(round_.hands)
        _replace_hand(table, round_, hand, Hand(spot, hand.bet))
        place_hands(table)
        table.deal(f"hand-{hand.spot}", f"hand-{spot}")
        stake(table, hand.bet, f"bet-{spot}")
        play_on(table, stands=False)


@dataclass(frozen=True)
class Surrender(_Opening):
    move = "surrender"

    def play(self, table: cx.Table, round_: Round, hand: Hand) -> None:
        _replace_hand(table, round_, replace(hand, result="surrender"))
        settle(table)


@dataclass(frozen=True)
class Ask(cx.Action):
    def refusal(self, table: cx.Table, seat: int) -> str | None:
        if table.need(Rules).rounds:
            return "The dealer gives no advice in a set number of rounds."
        has_asked = bool(table.need(Round).advice)
        return "The dealer has already answered." if has_asked else against_the_rules(table, "hit")

    def gesture(self, table: cx.Table, seat: int) -> cx.Button | cx.Key:
        is_playing = table.need(Round).phase == "playing" and not table.need(Rules).rounds
        return cx.Button("Ask the Dealer", "a", style="plain") if is_playing else cx.Key("a")

    def apply(self, table: cx.Table, seat: int) -> None:
        round_, dealer, legal = table.need(Round), table.need(Dealer), legal_moves(table)
        best = best_move(round_.hand.values(table), up_card(table), table.need(Rules), legal)
        is_right = bool(table.pick({True: dealer.accuracy, False: 100 - dealer.accuracy}))
        wrong = table.pick({move: 1 for move in legal if move != best})
        table.set(replace(dealer, advised_well=is_right))
        table.set(replace(round_, advice=best if is_right else str(wrong), notice=""))


@dataclass(frozen=True)
class Insure(cx.Action):
    takes: bool

    @classmethod
    def offer(cls, table: cx.Table, seat: int) -> list[Self]:
        return [cls(True), cls(False)] if table.need(Round).phase == "insurance" else []

    def refusal(self, table: cx.Table, seat: int) -> str | None:
        return None if table.need(Round).phase == "insurance" else "No insurance is on offer."

    def gesture(self, table: cx.Table, seat: int) -> cx.Button:
        cost = dollars(table.need(Round).bet // 2)
        return (
            cx.Button(f"Insure for {cost}", "y") if self.takes else cx.Button("No insurance", "n")
        )

    def apply(self, table: cx.Table, seat: int) -> None:
        round_ = table.need(Round)
        cost = round_.bet // 2 * self.takes
        table.update(Round, phase="playing", insurance=cost, notice="")
        stake(table, cost, "insurance")
        peek(table)


@dataclass(frozen=True)
class Tip(cx.Action):
    gives: bool

    @classmethod
    def offer(cls, table: cx.Table, seat: int) -> list[Self]:
        return [cls(True), cls(False)] if table.need(Round).phase == "tipping" else []

    def refusal(self, table: cx.Table, seat: int) -> str | None:
        return None if table.need(Round).phase == "tipping" else "The dealer has asked for no tip."

    def gesture(self, table: cx.Table, seat: int) -> cx.Button:
        return cx.Button(f"Tip {dollars(TIP)}", "y") if self.gives else cx.Button("No tip", "n")

    def apply(self, table: cx.Table, seat: int) -> None:
        dealer, bank = table.need(Dealer), table.need(Bank)
        accuracy = dealer.accuracy + (_ACCURACY_A_TIP if self.gives else -_ACCURACY_A_TIP)
        table.set(replace(dealer, accuracy=max(0, min(accuracy, 100))))
        if self.gives:
            if table["purse"].chips < TIP:
                collect_chips(table)
            table.set(replace(bank, balance=bank.balance - TIP))
            table.pay("purse", "house", TIP)
        end_round(table)
