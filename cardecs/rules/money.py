"""What a payment leaves in each pile, and what keeps chips and cards apart."""

from dataclasses import replace

from cardecs.components.chips import Chips, require_whole
from cardecs.errors import SetupError
from cardecs.rules.entities import Pile


def after_paying(source: Pile, target: Pile, amount: int) -> tuple[Chips, Chips]:
    require_whole(amount, "The amount to pay")
    paying, paid = _chips_of(source), _chips_of(target)
    if source is target:
        raise SetupError(f"{source!r} cannot pay itself. Name another pile.")
    if amount < 0:
        raise SetupError(f"Cannot pay {amount}. Swap the two piles, and pay {-amount}.")
    if amount > paying.amount and not paying.bank:
        raise SetupError(
            f"Cannot pay {amount} from {source.name!r}, which holds {paying.amount}. "
            "Check pile.chips first."
        )
    return (
        replace(paying, amount=paying.amount - amount),
        replace(paid, amount=paid.amount + amount),
    )


def require_no_chips(pile: Pile) -> None:
    if pile.get(Chips) is not None:
        raise SetupError(f"{pile!r} holds chips, so it takes no cards. Use another pile.")


def _chips_of(pile: Pile) -> Chips:
    if (chips := pile.get(Chips)) is None:
        raise SetupError(f"{pile!r} cannot pay or be paid. Declare it with Chips(0).")
    return chips
