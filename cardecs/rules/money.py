"""Paying chips from pile to pile, and keeping chips and cards apart."""

from typing import NoReturn

from cardecs.components.chips import Chips, require_whole
from cardecs.errors import SetupError
from cardecs.rules.changing import with_amount
from cardecs.rules.entities import Pile
from cardecs.rules.events import Paid
from cardecs.rules.transaction import Transaction


def pay(transaction: Transaction, payer: Pile, payee: Pile, amount: int) -> None:
    paying, paid = payer._store.get(Chips), payee._store.get(Chips)
    if paying is None or paid is None or payer is payee or type(amount) is not int:
        _refuse_payment(payer, payee, amount)
    if amount < 0 or (amount > paying.amount and not paying.bank):
        _refuse_payment(payer, payee, amount)
    if amount:
        # The stage reads a payment from its beat, so earlier writes get their own.
        transaction.end_mix()
        transaction.end_beat("none")
        left = with_amount(paying, paying.amount - amount)
        gained = with_amount(paid, paid.amount + amount)
        payer._replace(Chips, left)
        payee._replace(Chips, gained)
        event = Paid(amount, payer, payee) if transaction.is_news(Paid) else None
        transaction.end_beat("pay", event)


def _refuse_payment(source: Pile, target: Pile, amount: int) -> NoReturn:
    require_whole(amount, "The amount to pay")
    for pile in (source, target):
        if pile.get(Chips) is None:
            raise SetupError(f"{pile!r} cannot pay or be paid. Declare it with Chips(0).")
    if source is target:
        raise SetupError(f"{source!r} cannot pay itself. Name another pile.")
    if amount < 0:
        raise SetupError(f"Cannot pay {amount}. Swap the two piles, and pay {-amount}.")
    raise SetupError(
        f"Cannot pay {amount} from {source.name!r}, which holds {source.chips}. "
        "Check pile.chips first."
    )


def refuse_cards(pile: Pile) -> NoReturn:
    what = "is an anchor" if pile.get(Chips) is None else "holds chips"
    raise SetupError(f"{pile!r} {what}, so it takes no cards. Use another pile.")
