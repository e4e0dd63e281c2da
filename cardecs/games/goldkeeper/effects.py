"""The parts that cards are declared from: targets, whom an effect reaches, conditions, effects."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import cardecs as cx
from cardecs.games.goldkeeper import events, verbs
from cardecs.games.goldkeeper.components import IdsTaken, Instance, Kind, Strength
from cardecs.games.goldkeeper.definitions import Effect, Target, Use, is_a
from cardecs.games.goldkeeper.faces import printed
from cardecs.games.goldkeeper.zones import (
    RESOLVING,
    Zone,
    cards_in,
    characters_in,
    pile_of,
    strength,
    visible_enemies,
)

__all__ = [
    "DISCARDED_CHARACTER",
    "STRONGEST_ENEMY",
    "VISIBLE_ENEMY",
    "Boost",
    "Both",
    "Copy",
    "Damage",
    "Draw",
    "GainCoins",
    "If",
    "Stun",
    "SummonKin",
    "TakeCoins",
    "Target",
    "Use",
    "any_discarded_character",
    "every_enemy",
    "its_neighbours",
    "itself",
    "outnumbered",
    "stronger_ally",
    "the_target",
    "the_target_and_its_neighbours",
]

Whom = Callable[[Use], list[cx.TableCard]]
Condition = Callable[[Use], bool]


def _strongest_enemies(table: cx.Table, seat: int) -> list[cx.TableCard]:
    enemies = visible_enemies(table, seat)
    most = max(map(strength, enemies), default=0)
    return [card for card in enemies if strength(card) == most]


VISIBLE_ENEMY = Target("a visible enemy character", visible_enemies)
STRONGEST_ENEMY = Target("one of the strongest visible enemies", _strongest_enemies, automatic=True)
DISCARDED_CHARACTER = Target(
    "a character in your discard",
    lambda table, seat: characters_in(table, "discard", seat),
    then_its_own=True,
)


def itself(use: Use) -> list[cx.TableCard]:
    """The card at work."""
    return [use.card]


def the_target(use: Use) -> list[cx.TableCard]:
    """The card that was picked, if one was."""
    return [] if use.target is None else [use.target]


def its_neighbours(use: Use) -> list[cx.TableCard]:
    """The cards beside the one at work."""
    return [card for card in _around(use.card) if card is not use.card]


def the_target_and_its_neighbours(use: Use) -> list[cx.TableCard]:
    """The card that was picked, and those beside it."""
    return [] if use.target is None else _around(use.target)


def every_enemy(use: Use) -> list[cx.TableCard]:
    """Hidden or not: an effect that picks no target reaches them all."""
    return characters_in(use.table, "board", 1 - use.player)


def outnumbered(use: Use) -> bool:
    """Whether the enemy's board holds more cards."""
    mine, theirs = (pile_of(use.table, "board", seat) for seat in (use.player, 1 - use.player))
    return len(theirs) > len(mine)


def any_discarded_character(use: Use) -> bool:
    """Whether the player's discard holds a character."""
    return bool(characters_in(use.table, "discard", use.player))


def stronger_ally(category: str) -> Condition:
    """A condition: an ally of this category is stronger than the card at work."""

    def holds(use: Use) -> bool:
        allies = cards_in(use.table, "board", use.player)
        return any(strength(ally) > strength(use.card) and is_a(category, ally) for ally in allies)

    return holds


@dataclass(frozen=True, slots=True)
class If:
    """The effect, when the condition holds."""

    condition: Condition
    effect: Effect

    def __call__(self, use: Use) -> Iterator[Use]:
        if self.condition(use):
            yield from self.effect(use) or ()


@dataclass(frozen=True, slots=True)
class Both:
    """One effect, and then the other."""

    first: Effect
    second: Effect

    def __call__(self, use: Use) -> Iterator[Use]:
        yield from self.first(use) or ()
        yield from self.second(use) or ()


@dataclass(frozen=True, slots=True)
class Damage:
    """With no return blow. With no `amount`, it is the card's own strength."""

    amount: int | None = None
    to: Whom = the_target

    def __call__(self, use: Use) -> None:
        amount = strength(use.card) if self.amount is None else self.amount
        victims = _on_a_board(self.to(use))
        for victim in victims:
            verbs.wound(use.card, victim, amount)
        verbs.bury(victims)


@dataclass(frozen=True, slots=True)
class Boost:
    """Add strength to characters on a board."""

    amount: int
    to: Whom = itself

    def __call__(self, use: Use) -> None:
        for card in _on_a_board(self.to(use)):
            verbs.boost(card, self.amount)


@dataclass(frozen=True, slots=True)
class Stun:
    """Stun characters on a board."""

    turns: int
    to: Whom = the_target

    def __call__(self, use: Use) -> None:
        for card in _on_a_board(self.to(use)):
            verbs.stun(card, self.turns)


@dataclass(frozen=True, slots=True)
class Draw:
    """The player draws."""

    count: int

    def __call__(self, use: Use) -> None:
        for _ in range(self.count):
            verbs.draw(use.table, use.player)


@dataclass(frozen=True, slots=True)
class GainCoins:
    """Unlike earning, this may go past the starting coins."""

    amount: int

    def __call__(self, use: Use) -> None:
        verbs.gain_coins(use.table, use.player, self.amount)
        use.table.emit(events.CoinsGained(use.player, use.card, self.amount))


@dataclass(frozen=True, slots=True)
class TakeCoins:
    """The enemy player loses them."""

    amount: int

    def __call__(self, use: Use) -> None:
        verbs.take_coins(use.card, 1 - use.player, self.amount)
        verbs.end_if_broke(use.table, use.player)


@dataclass(frozen=True, slots=True)
class SummonKin:
    """Summon every card of this card's name from these zones, to line up on its right."""

    zones: tuple[Zone, ...]

    def __call__(self, use: Use) -> Iterator[Use]:
        board, kind, last = pile_of(use.table, "board", use.player), use.card.get(Kind), use.card
        called = [
            (card, card.pile)
            for zone in self.zones
            for card in characters_in(use.table, zone, use.player)
            if card is not use.card and card.get(Kind) == kind
        ]
        for card, pile in called:
            # One that came before it may have summoned it already.
            if card.pile is pile:
                position = board.cards.index(last) + 1 if last.pile is board else len(board)
                verbs.summon(card, use.player, position)
                yield Use(card, use.player)
            last = card


@dataclass(frozen=True, slots=True)
class Copy:
    """A new card like the target enters at the right end, with this strength."""

    strength: int

    def __call__(self, use: Use) -> Iterator[Use]:
        if use.target is None or (kind := use.target.get(Kind)) is None:
            return
        table, position = use.table, len(pile_of(use.table, "board", use.player))
        (copy,) = table.add_cards([printed(kind.definition_id)], RESOLVING)
        copy.set(Strength(self.strength))
        _name_after(use.card, copy)
        table.emit(events.CopyCreated(use.player, use.target, copy))
        verbs.place(copy, use.player, position)
        table.emit(events.CharacterSummoned(use.player, copy, "copy", position))
        yield Use(copy, use.player, use.effect_target)


def _name_after(maker: cx.TableCard, copy: cx.TableCard) -> None:
    if (instance := maker.get(Instance)) is not None:
        taken = copy.table.get(IdsTaken, IdsTaken()).ids
        ids = (f"{instance.id}:copy:{n}" for n in itertools.count(1))
        fresh = next(name for name in ids if name not in taken)
        copy.set(Instance(fresh))
        copy.table.set(IdsTaken(taken | {fresh}))


def _around(card: cx.TableCard) -> list[cx.TableCard]:
    row = card.pile.cards
    index = row.index(card)
    return row[max(0, index - 1) : index + 2]


def _on_a_board(cards: list[cx.TableCard]) -> list[cx.TableCard]:
    """An earlier part of the same effect may have killed one."""
    return [c for c in cards if c.pile.group == "board" and c.get(Strength) is not None]
