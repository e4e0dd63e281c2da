"""What the dealer does: deal, peek, draw, settle and clear."""

import cardecs as cx
from cardecs.games.blackjack.common import dollars, reshuffle
from cardecs.games.blackjack.kept import Bank, Rules
from cardecs.games.blackjack.layout import place_hands
from cardecs.games.blackjack.round import Dealer, Hand, Round, Session
from cardecs.games.blackjack.showing import show, show_dealers_turn
from cardecs.games.blackjack.totals import (
    MINIMUM_BET,
    MOST_AT_STAKE,
    SHIFTS,
    TIP,
    is_natural,
    is_soft,
    natural_wins,
    needs_shuffling,
    total,
    value_of,
    values_of,
)

_RESHUFFLED = "The shoe is reshuffled."
_FRESH = Session()


def new_dealer(table: cx.Table) -> None:
    table.set(Dealer(table.pick(dict.fromkeys(SHIFTS, 1)) or SHIFTS[0]))


def stake(table: cx.Table, amount: int, pile: str | None) -> None:
    """Put money at risk. With no pile, its chips are already on the spot."""
    bank = table.need(Bank)
    table.update(Bank, balance=bank.balance - amount, at_stake=bank.at_stake + amount)
    if pile is not None:
        table.pay("purse", pile, amount)


def put_up(table: cx.Table, bet: int) -> None:
    change = bet - table["bet-0"].chips
    if bet != table.need(Round).bet:
        table.update(Round, bet=bet)
    if change:
        table.pay(*(("purse", "bet-0") if change > 0 else ("bet-0", "purse")), abs(change))


def draw(table: cx.Table, pile: cx.Pile | str, *, face_up: bool = True) -> None:
    if not (shoe := table["shoe"]):
        reshuffle(table)
        table.update(Round, notice=_RESHUFFLED)
    table.deal(shoe, pile, face_up=face_up)


def deal(table: cx.Table) -> None:
    round_ = table.need(Round)
    notice, left = round_.notice, len(table["shoe"])
    if is_due := needs_shuffling(left, left + len(table["discards"])):
        notice = f"{notice} {_RESHUFFLED}".strip()
    table.update(Round, phase="playing", hands=(Hand(0, round_.bet),), notice=notice)
    stake(table, round_.bet, None)
    show(table)
    if is_due:
        reshuffle(table)
    # A quarter of even one deck is enough for these.
    table.deal("shoe", "hand-0", 2, face_up=True)
    table.deal("shoe", "dealer", face_up=True)
    table.deal("shoe", "dealer", face_up=False)
    if up_card(table) == 1 and table.need(Bank).balance >= round_.bet // 2:
        table.update(Round, phase="insurance")
    else:
        peek(table)


def up_card(table: cx.Table) -> int:
    return value_of(table["dealer"].cards[0])


def peek(table: cx.Table) -> None:
    round_ = table.need(Round)
    if is_natural(values_of(table["dealer"])):
        settle(table)
        return
    if round_.insurance:
        table.pay("insurance", "house", round_.insurance)
        table.update(Round, notice="No blackjack, so the insurance is lost.")
    if is_natural(round_.hand.values(table)):
        settle(table)


def play_on(table: cx.Table, *, stands: bool) -> None:
    """Go on to the first hand that has a decision to make, or else settle."""
    while True:
        round_ = table.need(Round)
        if len(cards := round_.hand.cards(table)) == 1:
            draw(table, cards)
        values = values_of(cards)
        is_a_split_ace = len(round_.hands) > 1 and values[0] == 1
        if not (stands or is_a_split_ace or total(values) >= 21):
            return
        if round_.active + 1 == len(round_.hands):
            settle(table)
            return
        table.update(Round, active=round_.active + 1)
        stands = False


def settle(table: cx.Table) -> None:
    round_, rules, cards = table.need(Round), table.need(Rules), table["dealer"]
    show_dealers_turn(table)
    table.flip(cards.cards[1], face_up=True)
    held = [(hand, hand.values(table)) for hand in round_.hands]
    has_natural = len(held) == 1 and is_natural(held[0][1])
    live = [hand for hand, values in held if not hand.result and total(values) <= 21]
    dealer = values_of(cards)
    while live and not has_natural and _dealer_hits(dealer, rules):
        show_dealers_turn(table)
        draw(table, cards)
        dealer = values_of(cards)

    hands = tuple([_judged(hand, values, dealer, rules, has_natural) for hand, values in held])
    insured = 3 * round_.insurance * is_natural(dealer)
    returned = sum([hand.returned for hand in hands]) + insured
    bank, is_paid = table.need(Bank), hands[0].result == "blackjack"
    net, balance = returned - bank.at_stake, bank.balance + returned
    if table.watched:
        table.emit(
            cx.Sound("fanfare" if is_paid else "win" if net > 0 else "lose" if net else "push")
        )
    table.update(
        Bank,
        balance=balance,
        at_stake=0,
        rounds=bank.rounds + 1,
        wins=bank.wins + (net > 0),
        losses=bank.losses + (net < 0),
        pushes=bank.pushes + (net == 0),
        blackjacks=bank.blackjacks + is_paid,
        biggest_win=max(bank.biggest_win, net),
        peak=max(bank.peak, balance),
    )
    shift = table.need(Dealer)
    table.update(Dealer, rounds_left=shift.rounds_left - 1, has_earned_a_tip=False)
    notice = f"Insurance pays {dollars(2 * round_.insurance)}." if insured else ""
    if _RESHUFFLED in table.need(Round).notice:
        notice = f"{_RESHUFFLED} {notice}".strip()
    table.update(Round, phase="tipping", hands=hands, active=0, insurance=0, net=net, notice=notice)
    if rules.rounds:
        table.set(Session(table.get(Session, _FRESH).played + 1))
        table.score(net)
    if not (shift.has_earned_a_tip and balance >= TIP):
        end_round(table)
    show(table)
    for hand in hands:
        spot, won = f"bet-{hand.spot}", hand.returned - hand.bet
        table.pay(*(("house", spot) if won > 0 else (spot, "house")), abs(won))
    if insured:
        table.pay("house", "insurance", 2 * round_.insurance)
        table.pay("insurance", "purse", insured)
    if rules.rounds and table.need(Session).played >= rules.rounds:
        table.finish([0] if table.scores[0] > 0 else [])


def end_round(table: cx.Table) -> None:
    round_, bank = table.need(Round), table.need(Bank)
    bet, notice = round_.bet if round_.bet <= bank.balance else 0, round_.notice
    if bank.balance < least_balance(table):
        short = "out of" if bank.balance < MINIMUM_BET else "short of"
        notice = f"You are {short} chips, so the house refills you to {dollars(bank.bankroll)}."
        table.update(Bank, balance=bank.bankroll)
        table.pay("house", "purse", bank.bankroll - bank.balance)
    table.update(Round, phase="settled", bet=bet, notice=notice)


def least_balance(table: cx.Table) -> int:
    """Below this, the house refills the purse. A flat bettor can always split and double."""
    return MOST_AT_STAKE if table.need(Rules).rounds else MINIMUM_BET


def collect_chips(table: cx.Table) -> None:
    for spot in table.piles("bet"):
        table.pay(spot, "purse", spot.chips)


def clear(table: cx.Table) -> None:
    """Sweep up a settled round, and change dealers if it is time."""
    round_ = table.need(Round)
    if round_.phase != "settled":
        return
    is_changing = table.need(Dealer).rounds_left <= 0
    notice = "Changing dealers…" * is_changing
    table.update(Round, phase="betting", hands=(), net=0, advice="", notice=notice)
    show(table)
    for pile in (*table.piles("hand")[: len(round_.hands)], table["dealer"]):
        table.move(pile, "discards")
    for spot in table.piles("bet")[1 : len(round_.hands)]:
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
    mine, theirs = total(values), total(dealer)
    spot, bet = hand.spot, hand.bet
    if hand.result == "surrender":
        return Hand(spot, bet, "surrender", bet // 2)
    if mine > 21:
        return Hand(spot, bet, "bust")
    if has_natural and not is_natural(dealer):
        return Hand(spot, bet, "blackjack", bet + natural_wins(bet, rules.pays))
    if mine > theirs or theirs > 21:
        return Hand(spot, bet, "win", 2 * bet)
    return Hand(spot, bet, "push", bet) if mine == theirs else Hand(spot, bet, "lose")
