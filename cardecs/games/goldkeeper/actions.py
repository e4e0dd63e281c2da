"""The five things that a player may do with a turn.

A card is named by its `ref`, such as 'hand-0#2', or by its definition's id.
"""

import functools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

import cardecs as cx
from cardecs.games.goldkeeper import events, verbs
from cardecs.games.goldkeeper.aiming import Choice, aim_refusal, aims, own_target, picked
from cardecs.games.goldkeeper.components import Editing, Stake, Strength, Stunned
from cardecs.games.goldkeeper.definitions import Ability, CardDefinition, Target, Use, definition_of
from cardecs.games.goldkeeper.events import counted
from cardecs.games.goldkeeper.resolving import Resolve
from cardecs.games.goldkeeper.zones import (
    RESOLVING,
    cards_in,
    charges,
    coins,
    is_hidden,
    named,
    pile_of,
    visible_enemies,
)


class Command(cx.Action):
    """An action that uses the turn. None can be made while the test table is being edited."""

    @classmethod
    def offer(cls, table: cx.Table, seat: int) -> Iterable[Self]:
        return () if table.get(Editing) else cls.choices(table, seat)

    @classmethod
    def choices(cls, table: cx.Table, seat: int) -> Iterable[Self]:
        return [cls()]

    def refusal(self, table: cx.Table, seat: int) -> str | None:
        return "Finish editing first." if table.get(Editing) else self.fault(table, seat)

    def fault(self, table: cx.Table, seat: int) -> str | None:
        raise NotImplementedError


@dataclass(frozen=True)
class Earn(Command):
    """Take a coin, while below the starting coins."""

    def fault(self, table: cx.Table, seat: int) -> str | None:
        held, stake = coins(table, seat), _stake(table)
        if held >= stake:
            return f"You can earn only while below the starting {stake} coins, and have {held}."
        return None

    def apply(self, table: cx.Table, seat: int) -> None:
        verbs.gain_coins(table, seat, 1)
        table.emit(events.CoinEarned(seat, 1))

    def wording(self, table: cx.Table, seat: int) -> str:
        return "Earn a coin"

    def gesture(self, table: cx.Table, seat: int) -> cx.Button:
        return cx.Button("Earn a coin", "e")


@dataclass(frozen=True)
class Play(Command):
    """Fields that the card has no use for are ignored."""

    card: str
    position: int | None = None
    target: str | None = None
    effect_target: str | None = None

    @classmethod
    def choices(cls, table: cx.Table, seat: int) -> list[Self]:
        gaps, purse = len(pile_of(table, "board", seat)) + 1, coins(table, seat)
        offered: list[Self] = []
        for card in pile_of(table, "hand", seat):
            if (definition := definition_of(card)) is None:
                continue
            if definition.cost <= purse:
                for choice in aims(definition.target, table, seat):
                    offered += cls._in_each_gap(
                        card.ref, gaps if definition.strength else 0, choice
                    )
            elif table.watched:
                # So that a player who picks it is told what it costs.
                offered.append(cls(card.ref))
        return offered

    @classmethod
    @functools.lru_cache(maxsize=4096)
    def _in_each_gap(cls, card: str, gaps: int, choice: Choice) -> tuple[Self, ...]:
        """Kept, since a bot is offered the same few hundred again and again."""
        return tuple(cls(card, position, *choice) for position in range(gaps) or (None,))

    def fault(self, table: cx.Table, seat: int) -> str | None:
        if (card := named(cards_in(table, "hand", seat), self.card)) is None:
            return "That card is not in your hand."
        if (definition := definition_of(card)) is None:
            return "That card has no definition, so it cannot be played."
        if definition.cost > (purse := coins(table, seat)):
            return f"{card.spoken} costs {counted(definition.cost, 'coin')}, and you have {purse}."
        row = len(pile_of(table, "board", seat))
        is_placed = type(self.position) is int and 0 <= self.position <= row
        if definition.type == "character" and not is_placed:
            return f"{card.spoken} needs a position in your row: a whole number from 0 to {row}."
        return aim_refusal(definition.target, table, seat, (self.target, self.effect_target))

    def apply(self, table: cx.Table, seat: int) -> None:
        card, definition = _own(table, "hand", seat, self.card)
        use = _aimed(card, seat, definition.target, self.target, self.effect_target)
        verbs.spend_coins(table, seat, definition.cost)
        table.emit(events.CoinsPaid(seat, card, definition.cost))
        verbs.end_if_broke(table, seat)
        if table.over:
            return
        position = self.position if definition.type == "character" else None
        if position is None:
            table.move(card, RESOLVING)
        else:
            verbs.place(card, seat, position)
        table.emit(events.CardPlayed(seat, card, position))
        if position is None:
            table.emit(cx.Flash(card))
        table.emit(Resolve(use))

    def wording(self, table: cx.Table, seat: int) -> str:
        card, definition = _own(table, "hand", seat, self.card)
        use = _aimed(card, seat, definition.target, self.target, self.effect_target)
        words = f"Play {card.spoken}"
        if self.position is not None and (row := cards_in(table, "board", seat)):
            beside = row[max(0, self.position - 1) :][:1] or row[-1:]
            words += f" {'right' if self.position else 'left'} of {beside[0].spoken}"
        targets = [target.spoken for target in (use.target, use.effect_target) if target]
        return f"{words} on {', then '.join(targets)}" if targets else words

    def warning(self, table: cx.Table, seat: int) -> str | None:
        card, definition = _own(table, "hand", seat, self.card)
        if definition.cost < coins(table, seat):
            return None
        return f"Paying for {card.spoken} spends your last coin, and you lose. Play it anyway?"

    def gesture(self, table: cx.Table, seat: int) -> cx.Aim:
        steps: list[cx.TableCard | cx.Slot] = []
        if self.position is not None:
            steps.append(cx.Slot(pile_of(table, "board", seat), self.position))
        card, definition = _own(table, "hand", seat, self.card)
        use = _aimed(card, seat, definition.target, self.target, self.effect_target)
        for name, target in ((self.target, use.target), (self.effect_target, use.effect_target)):
            if name is not None and target is not None:
                steps.append(target)
        return cx.Aim(card, *steps)


@dataclass(frozen=True)
class Attack(Command):
    """With no `target`, it is aimed at the enemy player."""

    card: str
    target: str | None = None

    @classmethod
    def choices(cls, table: cx.Table, seat: int) -> Iterable[Self]:
        mine, theirs = (len(pile_of(table, "board", player)) for player in (seat, 1 - seat))
        return cls._between(seat, mine, theirs)

    @classmethod
    @functools.lru_cache(maxsize=256)
    def _between(cls, seat: int, mine: int, theirs: int) -> tuple[Self, ...]:
        """A ref names a place, so the offer depends only on the lengths of the two rows."""
        targets = [*(f"board-{1 - seat}#{place}" for place in range(theirs)), None]
        return tuple(cls(f"board-{seat}#{n}", target) for n in range(mine) for target in targets)

    def fault(self, table: cx.Table, seat: int) -> str | None:
        card = named(cards_in(table, "board", seat), self.card)
        if card is None or card.get(Strength) is None:
            return "The attacker is not a character on your board."
        if card.get(Stunned):
            return f"{card.spoken} is stunned, and cannot attack."
        enemies = visible_enemies(table, seat)
        if self.target is not None and named(enemies, self.target) is None:
            return "That is not a legal target. Attack a visible enemy character."
        if self.target is None and enemies and not is_hidden(card):
            return "A visible enemy shields that player. Only a hidden attacker gets past."
        return None

    def apply(self, table: cx.Table, seat: int) -> None:
        card, _ = _own(table, "board", seat, self.card)
        table.emit(events.CharacterAttacked(seat, card, self._victim(table, seat)))

    def wording(self, table: cx.Table, seat: int) -> str:
        card, _ = _own(table, "board", seat, self.card)
        victim = self._victim(table, seat)
        aim = victim.spoken if victim else "a hidden character" if self.target else "the player"
        return f"Attack {aim} with {card.spoken}"

    def gesture(self, table: cx.Table, seat: int) -> cx.Aim | tuple[cx.Aim, ...]:
        card, _ = _own(table, "board", seat, self.card)
        if self.target is not None:
            return cx.Aim(card, table.card(self.target))
        return tuple(cx.Aim(card, pile_of(table, zone, 1 - seat)) for zone in ("purse", "hand"))

    def _victim(self, table: cx.Table, seat: int) -> cx.TableCard | None:
        return None if self.target is None else named(visible_enemies(table, seat), self.target)


@dataclass(frozen=True)
class Activate(Command):
    """Spend a charge on a character's ability."""

    card: str
    target: str | None = None
    effect_target: str | None = None

    @classmethod
    def choices(cls, table: cx.Table, seat: int) -> Iterator[Self]:
        for card in cards_in(table, "board", seat):
            definition = definition_of(card)
            if definition is not None and definition.ability is not None and charges(card) > 0:
                for choice in aims(definition.ability.target, table, seat):
                    yield cls(card.ref, *choice)

    def fault(self, table: cx.Table, seat: int) -> str | None:
        if (card := named(cards_in(table, "board", seat), self.card)) is None:
            return "That card is not on your board."
        if (definition := definition_of(card)) is None or definition.ability is None:
            return f"{card.spoken} has no ability to activate."
        if card.get(Stunned):
            return f"{card.spoken} is stunned, and cannot activate."
        if charges(card) < 1:
            return f"{card.spoken} has no charge left."
        choice = self.target, self.effect_target
        return aim_refusal(definition.ability.target, table, seat, choice)

    def apply(self, table: cx.Table, seat: int) -> None:
        use, ability = self._use(table, seat)
        table.emit(events.AbilityActivated(seat, use.card))
        verbs.step_forward(use.card)
        verbs.remove_charge(use.card)
        table.emit(Resolve(use, ability.effect))

    def wording(self, table: cx.Table, seat: int) -> str:
        use, _ = self._use(table, seat)
        return f"Activate {use.card.spoken}" + (f" on {use.target.spoken}" if use.target else "")

    def gesture(self, table: cx.Table, seat: int) -> cx.Aim | cx.Button | tuple[()]:
        use, ability = self._use(table, seat)
        if use.target is not None:
            return cx.Aim(use.card, *(card for card in (use.target, use.effect_target) if card))
        if ability.target is not None and not ability.target.automatic:
            return ()
        place = use.card.pile.cards.index(use.card) + 1
        return cx.Button(f"Activate {use.card.spoken} ({place})", style="plain")

    def _use(self, table: cx.Table, seat: int) -> tuple[Use, Ability]:
        card, definition = _own(table, "board", seat, self.card)
        ability = definition.ability
        assert ability is not None
        return _aimed(card, seat, ability.target, self.target, self.effect_target), ability


@dataclass(frozen=True)
class Pass(Command):
    """Allowed only when nothing else is."""

    @classmethod
    def choices(cls, table: cx.Table, seat: int) -> list[Self]:
        return [] if _has_a_move(table, seat) else [cls()]

    def fault(self, table: cx.Table, seat: int) -> str | None:
        is_stuck = not _has_a_move(table, seat)
        return None if is_stuck else "You may pass only when you can do nothing else."

    def apply(self, table: cx.Table, seat: int) -> None:
        table.emit(events.TurnPassed(seat))

    def gesture(self, table: cx.Table, seat: int) -> cx.Button:
        return cx.Button("Pass", "p")


def _stake(table: cx.Table) -> int:
    stake = table.get(Stake)
    return 0 if stake is None else stake.coins


def _has_a_move(table: cx.Table, seat: int) -> bool:
    if coins(table, seat) < _stake(table):
        return True
    offered = (move for kind in (Attack, Play, Activate) for move in kind.offer(table, seat))
    return any(move.refusal(table, seat) is None for move in offered)


def _own(table: cx.Table, zone: str, seat: int, name: str) -> tuple[cx.TableCard, CardDefinition]:
    """For an action that was offered or allowed."""
    card = named(cards_in(table, zone, seat), name)
    definition = None if card is None else definition_of(card)
    if card is None or definition is None:
        raise cx.InputError(f"There is no card {name!r} in your {zone}.")
    return card, definition


def _aimed(
    card: cx.TableCard, seat: int, rule: Target | None, first: str | None, second: str | None
) -> Use:
    target = picked(rule, card.table, seat, first)
    following = None if rule is None else own_target(rule, target)
    return Use(card, seat, target, picked(following, card.table, seat, second))
