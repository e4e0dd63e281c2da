"""Which moves the hand in play has."""

import cardecs as cx
from cardecs.games.blackjack.common import KEYS, dollars
from cardecs.games.blackjack.kept import Bank, Rules
from cardecs.games.blackjack.round import Round
from cardecs.games.blackjack.totals import MOST_HANDS, is_pair, values_of

NO_HAND = "There is no hand to play now."


def against_the_rules(table: cx.Table, move: str) -> str | None:
    round_ = table.need(Round)
    if round_.phase != "playing":
        return NO_HAND
    if move in ("hit", "stand"):
        return None
    rules = table.need(Rules)
    if move == "surrender" and not rules.surrender:
        return "This table has no surrender."
    cards, is_split = round_.hand.cards(table), len(round_.hands) > 1
    if len(cards) > 2:
        return f"You can {move} only on a hand's first two cards."
    if is_split and (move == "surrender" or (move == "double" and not rules.double_after_split)):
        return f"You cannot {move} after a split at this table."
    if move == "split" and not is_pair(values_of(cards)):
        return "Only two cards of the same value can be split."
    if move == "split" and len(round_.hands) == MOST_HANDS:
        return f"You can split to {MOST_HANDS} hands at most."
    return None


def beyond_the_purse(table: cx.Table, move: str) -> str | None:
    if move not in ("double", "split"):
        return None
    cost, balance = table.need(Round).hand.bet, table.need(Bank).balance
    if cost > balance:
        return f"It costs {dollars(cost)} to {move}, and you have {dollars(balance)}."
    return None


def legal_moves(table: cx.Table) -> list[str]:
    return [m for m in KEYS if not (against_the_rules(table, m) or beyond_the_purse(table, m))]
