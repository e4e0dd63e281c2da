"""The options, and the stakes that they spell."""

import functools
import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated

import cardecs as cx
from cardecs.formats import Recorded

MOST_SEATS = 10
MOST_PLACES = 3
MOST_DIGITS = 12
LONGEST_NAME = 40
_AMOUNT = re.compile(rf"[0-9]{{1,{MOST_DIGITS}}}(?:\.([0-9]{{1,{MOST_PLACES}}}))?")
_NAMES = ("You", "Ada", "Boone", "Cleo", "Dmitri", "Edie", "Finn", "Gus", "Hana", "Ivo")


@dataclass(frozen=True)
class Stakes:
    """The options in chips, one a seat or position. A chip is worth 10 ** -`places`.

    `blinds` and `antes` run from the small blind to the button. Antes that are not `shared` by
    all alike are dead money: they go to the main pot, whoever paid them. `posts` are live bets
    that do not change the order of play. `winnings` is empty unless a history gives them.
    """

    names: tuple[str, ...]
    stacks: tuple[int, ...]
    blinds: tuple[int, ...]
    posts: tuple[int, ...]
    antes: tuple[int, ...]
    shared: bool
    min_bet: int
    places: int
    winnings: tuple[int, ...]

    @property
    def ante(self) -> int | tuple[int, ...]:
        return self.antes[0] if self.shared else self.antes

    def amount(self, chips: int) -> Decimal:
        return Decimal(chips).scaleb(-self.places)


@dataclass(frozen=True)
class Options:
    """Lists are written with slashes, as stakes are, because a comma sweeps a simulation.

    A history sets `posts`, `winnings`, `gross_winnings` if those count an uncalled bet, and what
    is `unknown`, as in "stack-0/board-3". The first `old_blinds` hands keep the old blind rules.
    """

    seats: Annotated[int, range(2, MOST_SEATS + 1)] = 6
    hands: Annotated[int, range(1, 1_000_001)] = 100
    stacks: str = "1000"
    blinds: str = "5/10"
    antes: str = "0"
    min_bet: str = ""
    names: str = ""
    rebuy: bool = True
    ask_to_show: bool = False
    any_fold: bool = False
    face_up: bool = False
    posts: Annotated[str, Recorded] = ""
    winnings: Annotated[str, Recorded] = ""
    gross_winnings: Annotated[bool, Recorded] = False
    unknown: Annotated[str, Recorded] = ""
    old_blinds: Annotated[int, Recorded] = 0

    def __post_init__(self) -> None:
        if not self.stakes.min_bet:
            raise cx.InputError("The least bet cannot be 0. Give a big blind, or a 'min_bet'.")
        if not all(self.stakes.stacks):
            raise cx.InputError("A seat cannot start with no chips. Give 'stacks' above 0.")

    def is_unknown(self, pile: str, number: int) -> bool:
        """Whether a seat's "stack", or a card of the "board", only stands in for the real one."""
        return f"{pile}-{number}" in self.unknown.split("/")

    @functools.cached_property
    def stakes(self) -> Stakes:
        options = "stacks", "blinds", "posts", "antes", "min_bet", "winnings"
        written = [self._amounts(option) for option in options]
        places = max(len(amount.partition(".")[2]) for amounts in written for amount in amounts)
        stacks, blinds, posts, antes, least, won = (
            [int(Decimal(amount).scaleb(places)) for amount in amounts] for amounts in written
        )
        if len(stacks) not in (1, self.seats):
            raise cx.InputError(
                f"There are {len(stacks)} stacks for {self.seats} seats. "
                "Give one for each seat, or one for all."
            )
        if len(least) > 1:
            raise cx.InputError("The option 'min_bet' is one amount, such as 10.")
        names = [_tidied(name) for name in self.names.split("/")]
        names += [""] * self.seats
        padding = [0] * self.seats
        return Stakes(
            names=tuple(names[seat] or _NAMES[seat] for seat in range(self.seats)),
            stacks=tuple((stacks * self.seats)[: self.seats]),
            blinds=tuple((blinds + padding)[: self.seats]),
            posts=tuple((posts + padding)[: self.seats]),
            antes=tuple((antes * self.seats if len(antes) == 1 else antes + padding)[: self.seats]),
            shared=len(antes) == 1,
            min_bet=least[0] or max(blinds[:2]),
            places=places,
            winnings=tuple((won + padding)[: self.seats]) if any(won) else (),
        )

    def _amounts(self, option: str) -> list[str]:
        given: str = getattr(self, option)
        amounts = [amount.strip() for amount in (given.strip() or "0").split("/")]
        if len(amounts) > self.seats or not all(map(_AMOUNT.fullmatch, amounts)):
            raise cx.InputError(
                f"The option {option!r} cannot be {given[:60]!r}. Give an amount, or up to "
                f"{self.seats} with slashes between, such as 5/10 or 0.25/0.50."
            )
        return amounts


def _tidied(name: str) -> str:
    return "".join(filter(str.isprintable, " ".join(name.split())))[:LONGEST_NAME]


def stakes_at(table: cx.Table) -> Stakes:
    options: Options = table.options
    return options.stakes
