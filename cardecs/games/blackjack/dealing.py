"""What the dealer does: deal, peek, draw, settle and clear."""

from dataclasses import replace

import cardecs as cx
from cardecs.games.blackjack.common import dollars, reshuffle, state
from cardecs.games.blackjack.kept import Bank, Rules
from cardecs.games.blackjack.layout import place_hands
from cardecs.games.blackjack.round import Dealer, Hand, Result, Round
from cardecs.games.blackjack.showing import show, show_dealers_turn
from cardecs.games.blackjack.totals import (
    MINIMUM_BET,
    SHIFTS,
    TIP,
    is_natural,
    is_soft,
    natural_wins,
    needs_shuffling,
    total,
    values_of,
)

_RESHUFFLED = "The shoe is reshuffled."


def new_dealer(table: cx.Table) -> None:
    table.set(Dealer(table.pick(dict.fromkeys(SHIFTS, 1)) or SHIFTS[0]))


def stake(table: cx.Table, amount: int, pile: str | None) -> None:
    """Put money at risk. With no pile, its chips are already on the spot."""
    bank = state(table, Bank)
    table.set(replace(bank, balance=bank.balance - amount, at_stake=bank.at_stake + amount))
    if pile is not None:
        table.pay("purse", pile, amount)


def put_up(table: cx.Table, bet: int) -> None:
    change = bet - table["bet-0"].chips
    table.set(replace(state(table, Round), bet=bet))
    table.pay(*(("purse", "bet-0") if change > 0 else ("bet-0", "purse")), abs(change))


def draw(table: cx.Table, pile: str, *, face_up: bool = True) -> None:
    if not table["shoe"]:
        reshuffle(table)
        table.set(replace(state(table, Round), notice=_RESHUFFLED))
    table.deal("shoe", pile, face_up=face_up)


def deal(table: cx.Table) -> None:
    round_ = state(table, Round)
    notice, left = round_.notice, len(table["shoe"])
    if is_due := needs_shuffling(left, left + len(table["discards"])):
        notice = f"{notice} {_RESHUFFLED}".strip()
    table.set(Round("playing", round_.bet, (Hand(0, round_.bet),), notice=notice))
    stake(table, round_.bet, None)
    show(table)
    if is_due:
        reshuffle(table)
    for pile in ("hand-0", "hand-0", "dealer"):
        draw(table, pile)
    draw(table, "dealer", face_up=False)
    if up_card(table) == 1 and state(table, Bank).balance >= round_.bet // 2:
        table.set(replace(state(table, Round), phase="insurance"))
    else:
        peek(table)


def up_card(table: cx.Table) -> int:
    return values_of(table["dealer"])[0]


def peek(table: cx.Table) -> None:
    round_ = replace(state(table, Round), phase="playing")
    table.set(round_)
    if is_natural(values_of(table["dealer"])):
        settle(table)
        return
    if round_.insurance:
        table.pay("insurance", "house", round_.insurance)
        table.set(replace(round_, notice="No blackjack, so the insurance is lost."))
    if is_natural(round_.hand.values(table)):
        settle(table)


def play_on(table: cx.Table, *, stands: bool) -> None:
    """Go on to the first hand that has a decision to make, or else settle."""
    while True:
        round_ = state(table, Round)
        if len(round_.hand.values(table)) == 1:
            draw(table, f"hand-{round_.hand.spot}")
        values = round_.hand.values(table)
        is_a_split_ace = len(round_.hands) > 1 and values[0] == 1
        if not (stands or is_a_split_ace or total(values) >= 21):
            return
        if round_.active + 1 == len(round_.hands):
            settle(table)
            return
        table.set(replace(state(table, Round), active=round_.active + 1))
        stands = False


def settle(table: cx.Table) -> None:
    round_, rules, cards = state(table, Round), state(table, Rules), table["dealer"]
    show_dealers_turn(table)
    table.flip(cards.cards[1], face_up=True)
    is_unsplit = len(round_.hands) == 1
    has_natural = is_unsplit and is_natural(round_.hand.values(table))
    is_live = any(not hand.result and total(hand.values(table)) <= 21 for hand in round_.hands)
    while is_live and not has_natural and _dealer_hits(values_of(cards), rules):
        show_dealers_turn(table)
        draw(table, "dealer")

    dealer = values_of(cards)
    hands = tuple(_judged(h, h.values(table), dealer, rules, has_natural) for h in round_.hands)
    insured = 3 * round_.insurance * is_natural(dealer)
    returned = sum(hand.returned for hand in hands) + insured
    bank, is_paid = state(table, Bank), hands[0].result == "blackjack"
    net, balance = returned - bank.at_stake, bank.balance + returned
    table.emit(cx.Sound("fanfare" if is_paid else "win" if net > 0 else "lose" if net else "push"))
    table.set(
        Bank(
            balance,
            bank.bankroll,
            rounds=bank.rounds + 1,
            wins=bank.wins + (net > 0),
            losses=bank.losses + (net < 0),
            pushes=bank.pushes + (net == 0),
            blackjacks=bank.blackjacks + is_paid,
            biggest_win=max(bank.biggest_win, net),
            peak=max(bank.peak, balance),
        )
    )
    shift = state(table, Dealer)
    table.set(replace(shift, rounds_left=shift.rounds_left - 1, has_earned_a_tip=False))
    notice = f"Insurance pays {dollars(2 * round_.insurance)}." if insured else ""
    if _RESHUFFLED in state(table, Round).notice:
        notice = f"{_RESHUFFLED} {notice}".strip()
    table.set(Round("tipping", round_.bet, hands, net=net, notice=notice))
    if not (shift.has_earned_a_tip and balance >= TIP):
        end_round(table)
    show(table)
    for hand in hands:
        spot, won = f"bet-{hand.spot}", hand.returned - hand.bet
        table.pay(*(("house", spot) if won > 0 else (spot, "house")), abs(won))
    if insured:
        table.pay("house", "insurance", 2 * round_.insurance)
        table.pay("insurance", "purse", insured)


def end_round(table: cx.Table) -> None:
    round_, bank = state(table, Round), state(table, Bank)
    bet, notice = round_.bet if round_.bet <= bank.balance else 0, round_.notice
    if bank.balance < MINIMUM_BET:
        notice = f"You are out of chips, so the house refills you to {dollars(bank.bankroll)}."
        table.set(replace(bank, balance=bank.bankroll))
        table.pay("house", "purse", bank.bankroll - bank.balance)
    table.set(replace(round_, phase="settled", bet=bet, notice=notice))


def collect_chips(table: cx.Table) -> None:
    for spot in table.piles("bet"):
        table.pay(spot, "purse", spot.chips)


def clear(table: cx.Table) -> None:
    """Sweep up a settled round, and change dealers if it is time."""
    round_ = state(table, Round)
    if round_.phase != "settled":
        return
    is_changing = state(table, Dealer).rounds_left <= 0
    table.set(Round(bet=round_.bet, notice="Changing dealers…" * is_changing))
    show(table)
    table.move(
        [card for pile in (*table.piles("hand"), table["dealer"]) for card in pile], "discards"
    )
    for spot in table.piles("bet")[1:]:
        table.pay(spot, "purse", spot.chips)
    put_up(table, round_.bet)
    if len(round_.hands) > 1:
        place_hands(table)
    if is_changing:
        new_dealer(table)
        draw(table, "discards", face_up=False)


def _dealer_hits(values: list[int], rules: Rules) -> bool:
    return total(values) < 17 + (rules.hits_soft_17 and is_soft(values))


def _judged(
    hand: Hand, values: list[int], dealer: list[int], rules: Rules, has_natural: bool
) -> Hand:
    def ending(result: Result, returned: int) -> Hand:
        return replace(hand, result=result, returned=returned)

    mine, theirs = total(values), total(dealer)
    if hand.result == "surrender":
        return ending("surrender", hand.bet // 2)
    if mine > 21:
        return ending("bust", 0)
    if has_natural and not is_natural(dealer):
        return ending("blackjack", hand.bet + natural_wins(hand.bet, rules.pays))
    if mine > theirs or theirs > 21:
        return ending("win", 2 * hand.bet)
    return ending("push", hand.bet) if mine == theirs else ending("lose", 0)
