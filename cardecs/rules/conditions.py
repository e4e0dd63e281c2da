"""Rules about one card, or a card and the one under it, that compose with &, | and ~."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Any

from cardecs.cards.card import Rank, Suit
from cardecs.errors import SetupError
from cardecs.rules.entities import TableCard
from cardecs.text import quote


class Rule:
    """A test, with the words that finish 'The card must be ...'.

    The test takes `(card)`, or `(card, under)` to compare it with the card that it would lie on:
    `Rule("even", lambda card: card.rank % 2 == 0)`.
    """

    def __init__(self, wording: str, test: Callable[..., object]) -> None:
        needed = required_arguments(test)
        if needed not in (1, 2):
            raise SetupError(f"The test of rule {wording!r} must take (card) or (card, under).")
        self.wording = wording
        self._compares = needed == 2
        self._holds: Callable[[TableCard, Any], object] = (
            test if self._compares else lambda card, _: test(card)
        )

    def __and__(self, other: Rule) -> Rule:
        mine, theirs = self._holds, require_rule(other, "&")._holds
        return self._joined(
            other, "and", lambda card, under: mine(card, under) and theirs(card, under)
        )

    def __or__(self, other: Rule) -> Rule:
        mine, theirs = self._holds, require_rule(other, "|")._holds
        return self._joined(
            other, "or", lambda card, under: mine(card, under) or theirs(card, under)
        )

    def __invert__(self) -> Rule:
        opposite = Rule(
            f"anything but {self.wording}", lambda card, under: not self._holds(card, under)
        )
        opposite._compares = self._compares
        return opposite

    def __bool__(self) -> bool:
        raise SetupError("Join rules with &, | and ~. Python's and, or and not would drop one.")

    def __repr__(self) -> str:
        return f"Rule({self.wording!r})"

    def _joined(self, other: Rule, word: str, test: Callable[..., object]) -> Rule:
        is_mixed = any(joiner in self.wording for joiner in {" and ", " or "} - {f" {word} "})
        joined = Rule(f"{self.wording}{',' * is_mixed} {word} {other.wording}", test)
        joined._compares = self._compares or other._compares
        return joined


def required_arguments(function: Callable[..., object]) -> int:
    parameters = inspect.signature(function).parameters.values()
    return sum(parameter.default is parameter.empty for parameter in parameters)


def require_rule(rule: object, taker: str) -> Rule:
    if not isinstance(rule, Rule):
        raise SetupError(
            f"{taker} was given {quote(rule)}, which is not a Rule. "
            "Wrap a function with its wording: Rule('even', lambda card: card.rank % 2 == 0)."
        )
    return rule


def of_rank(rank: int) -> Rule:
    name = Rank(rank).name.lower()
    return Rule(f"{'an' if name[0] in 'ae' else 'a'} {name}", lambda card: card.rank == rank)


def of_suit(suit: Suit) -> Rule:
    return Rule(f"one of the {suit.name}", lambda card: card.suit == suit)


def ace_of(suit: Suit) -> Rule:
    return Rule(f"the ace of {suit.name}", lambda card: card.rank == Rank.ACE and card.suit == suit)


def _one_above(high: TableCard, low: TableCard) -> bool:
    # A joker's rank is 0, but it is not the card below an ace.
    return high.rank - 1 == low.rank != Rank.NONE


any_card = Rule("any card", lambda card: True)
ace = of_rank(Rank.ACE)
king = of_rank(Rank.KING)
one_up = Rule("one rank higher", _one_above)
one_down = Rule("one rank lower", lambda card, under: _one_above(under, card))
same_rank = Rule("the same rank", lambda card, under: card.rank == under.rank)
same_suit = Rule("the same suit", lambda card, under: card.suit == under.suit)
same_color = Rule("the same colour", lambda card, under: card.suit.same_color(under.suit))
other_color = Rule(
    "the other colour", lambda card, under: None is not card.color != under.color is not None
)
