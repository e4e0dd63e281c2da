"""What a card is declared from, and the catalogue of those declared."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from types import MappingProxyType
from typing import Literal, get_args

import cardecs as cx
from cardecs.games.goldkeeper.components import Kind
from cardecs.games.goldkeeper.state import FrozenList

Faction = Literal["Order", "Chaos", "Shadow", "Neutral"]
Classification = Literal["common", "elite"]


@dataclass(frozen=True, slots=True)
class Use:
    """A card at work for its player, with the targets chosen for it."""

    card: cx.TableCard
    player: int
    target: cx.TableCard | None = None
    effect_target: cx.TableCard | None = None

    @property
    def table(self) -> cx.Table:
        return self.card.table


Effect = Callable[[Use], Iterable[Use] | None]
"""Changes the table. One that summons yields each character, and waits while that one enters."""


@dataclass(frozen=True, slots=True)
class Target:
    """What a player picks for a card. `wanted` follows the word 'Choose' in a refusal.

    An `automatic` one need not be named if there is only one, and the card can be played with none.
    With `then_its_own`, the player goes on to pick the target of the picked card's own effect.
    """

    wanted: str
    candidates: Callable[[cx.Table, int], list[cx.TableCard]]
    automatic: bool = False
    then_its_own: bool = False


@dataclass(frozen=True, slots=True)
class Ability:
    """Activating it costs a charge and the turn."""

    effect: Effect
    target: Target | None = None


@dataclass(frozen=True, slots=True)
class CardDefinition:
    """A card with a `strength` is a character, and one without is an instant.

    One that `counts_down` a category loses a charge whenever another of those enters its owner's
    board, and at 0 is summoned from the deck or the hand. `art` is the path of a picture.
    """

    name: str
    faction: Faction
    categories: tuple[str, ...]
    _: KW_ONLY
    cost: int
    description: str = ""
    strength: int | None = None
    starting_charges: int | None = None
    classification: Classification = "common"
    stealth: bool = False
    target: Target | None = None
    on_play: Effect | None = None
    ability: Ability | None = None
    counts_down: str | None = None
    art: str | None = None
    ours: bool = True
    """False for the first eight cards, which are the original game's."""
    id: str = field(init=False)
    type: Literal["character", "instant"] = field(init=False)

    def __post_init__(self) -> None:
        categories = [self.categories] if isinstance(self.categories, str) else self.categories
        object.__setattr__(self, "categories", FrozenList(categories))
        object.__setattr__(self, "id", cx.Card(title=self.name).id)
        object.__setattr__(self, "type", "instant" if self.strength is None else "character")
        if fault := self._fault():
            raise cx.SetupError(f"The card {self.name!r} {fault}.")

    def _fault(self) -> str | None:
        for name, choices in (("faction", Faction), ("classification", Classification)):
            if (value := getattr(self, name)) not in get_args(choices):
                return f"has the {name} {value!r}. Give one of {', '.join(get_args(choices))}"
        for name, least in (("cost", 0), ("strength", 1), ("starting_charges", 0)):
            value = getattr(self, name)
            if (value is not None or name == "cost") and (type(value) is not int or value < least):
                return f"has the {name} {value!r}. Give a whole number from {least} up"
        if self.strength is None and (self.stealth or self.ability or self.counts_down):
            return "has what only a character can use. Give it a strength"
        if (self.ability or self.counts_down) and not self.starting_charges:
            return "spends charges and has none. Give it starting_charges"
        return None


_catalogue: dict[str, CardDefinition] = {}
CARD_DEFINITIONS: Mapping[str, CardDefinition] = MappingProxyType(_catalogue)


def add_card(definition: CardDefinition) -> CardDefinition:
    """Put a card in `CARD_DEFINITIONS`, under its name in lower case with hyphens."""
    if definition.id in _catalogue:
        raise cx.SetupError(f"There is already a card {definition.id!r}. Choose another name.")
    _catalogue[definition.id] = definition
    return definition


def definition_of(card: cx.TableCard) -> CardDefinition | None:
    """None for an opaque card, which can be drawn and held but does nothing."""
    kind = card.get(Kind)
    return None if kind is None else _catalogue[kind.definition_id]


def is_a(category: str, card: cx.TableCard) -> bool:
    definition = definition_of(card)
    return definition is not None and category in definition.categories
