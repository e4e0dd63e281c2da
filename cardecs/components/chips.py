"""Money on the table."""

from dataclasses import KW_ONLY, dataclass

from cardecs._util.text import counted, quote
from cardecs.components.checks import is_color
from cardecs.errors import SetupError
from cardecs.geometry.chips import USUAL_DENOMINATIONS

MOST_STACKS = 7
_LONGEST_LEGEND = 6
_LARGEST = 2**63 - 1


def require_whole(value: object, what: str) -> None:
    if type(value) is not int:
        raise SetupError(
            f"{what} is {quote(value)}. Money is exact, so give an int: round with //, not /."
        )


@dataclass(frozen=True, slots=True)
class Chips:
    """Makes a pile hold money in place of cards. Move it with `table.pay`.

    It is drawn in the `denominations`, as at most `stacks` stacks. Each has the usual casino
    colour, unless `colors` gives a '#rrggbb' for each. A `bank` never runs out: it goes below
    zero instead, so that the table's total never changes. It is drawn as a tray.
    A `legend` of a few letters makes plain tokens of them, such as a dealer's button.
    """

    amount: int = 0
    _: KW_ONLY
    denominations: tuple[int, ...] = USUAL_DENOMINATIONS
    colors: tuple[str, ...] = ()
    stacks: int = 3
    bank: bool = False
    legend: str = ""

    def __post_init__(self) -> None:
        require_whole(self.amount, "An amount of chips")
        if abs(self.amount) > _LARGEST:
            raise SetupError(f"A pile cannot hold more chips than {_LARGEST:,}.")
        if self.amount < 0 and not self.bank:
            raise SetupError(
                f"A pile cannot hold {self.amount} in chips. Only Chips(bank=True) goes below zero."
            )
        if type(self.stacks) is not int or not 1 <= self.stacks <= MOST_STACKS:
            raise SetupError(
                f"Chips cannot stand in {quote(self.stacks)} stacks. Give 1 to {MOST_STACKS}."
            )
        if not isinstance(self.legend, str) or len(self.legend) > _LONGEST_LEGEND:
            raise SetupError(
                f"A chip has no room for {quote(self.legend)}. "
                f"Give a legend of at most {_LONGEST_LEGEND} letters."
            )
        values, colors = self._as_tuple("denominations"), self._as_tuple("colors")
        are_whole = all(type(value) is int and 0 < value <= _LARGEST for value in values)
        if not values or not are_whole or len(set(values)) < len(values):
            raise SetupError(
                f"The denominations are {quote(values)}. "
                "Give different whole numbers from 1 up, such as (5, 25, 100)."
            )
        if not all(map(is_color, colors)) or len(colors) not in (0, len(values)):
            raise SetupError(
                f"The chips' colors are {quote(colors)}, for "
                f"{counted(len(values), 'denomination')}. Give one '#rrggbb' for each."
            )

    def _as_tuple(self, field: str) -> tuple[object, ...]:
        given = getattr(self, field)
        items = tuple(given) if isinstance(given, tuple | list | range) else (given,)
        object.__setattr__(self, field, items)
        return items
