"""The test table's edits. They are actions, so they are undone, saved and replayed as moves are."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal, Self, TypeAlias

import cardecs as cx
from cardecs.games.goldkeeper.components import (
    LAST_TURN,
    Clock,
    Editing,
    Selected,
    Stake,
)
from cardecs.games.goldkeeper.scenario import LARGEST
from cardecs.games.goldkeeper.verbs import show_statuses
from cardecs.games.goldkeeper.zones import (
    SEATS,
    cards_in,
    coin_stacks,
    coins,
    owner_of,
    pile_of,
)

Player: TypeAlias = Literal["player-1", "player-2"]
Coins: TypeAlias = Annotated[int, range(1, LARGEST + 1)]
PLAYERS: tuple[Player, ...] = ("player-1", "player-2")


@dataclass(frozen=True)
class Edit(cx.Action):
    """Begin or end editing. Whoever edits sees every card."""

    @classmethod
    def offer(cls, table: cx.Table, seat: int) -> list[Self]:
        return [cls()] if table.options.mode == "test" else []

    def apply(self, table: cx.Table, seat: int) -> None:
        select(table, None)
        begins = table.get(Editing) is None
        if begins:
            table.set(Editing())
        else:
            table.remove(Editing)
        for deck in table.piles("deck"):
            deck.set(cx.Face(up=begins))
            table.move(deck.cards, deck)
        for card in (card for board in table.piles("board") for card in board):
            if begins:
                card.remove(cx.Private)
            else:
                show_statuses(card)

    def wording(self, table: cx.Table, seat: int) -> str:
        return "Finish editing" if table.get(Editing) else "Edit"

    def gesture(self, table: cx.Table, seat: int) -> cx.Button:
        return cx.Button(
            self.wording(table, seat), "x", style="chosen" if table.get(Editing) else "tab"
        )


class Editor(cx.Action):
    """An action that is made while editing."""

    @classmethod
    def offer(cls, table: cx.Table, seat: int) -> list[Self]:
        return list(cls.drafts(table)) if table.get(Editing) else []

    @classmethod
    def drafts(cls, table: cx.Table) -> Iterator[Self]:
        raise NotImplementedError

    def refusal(self, table: cx.Table, seat: int) -> str | None:
        return self.fault(table) if table.get(Editing) else "Press Edit on the test table first."

    def fault(self, table: cx.Table) -> str | None:
        raise NotImplementedError


@dataclass(frozen=True)
class EditDuel(Editor):
    first_coins: Coins = 10
    second_coins: Coins = 10
    starting_coins: Coins = 10
    to_act: Player = "player-1"
    turn: Annotated[int, range(1, LAST_TURN + 1)] = 1
    after_a_pass: bool = False

    @classmethod
    def drafts(cls, table: cx.Table) -> Iterator[Self]:
        first, second = (min(coins(table, seat), LARGEST) for seat in SEATS)
        clock, stake = table.get(Clock, Clock()), table.get(Stake, Stake(1)).coins
        yield cls(first, second, stake, PLAYERS[table.turn or 0], clock.turn, clock.passes > 0)

    def fault(self, table: cx.Table) -> str | None:
        purses = self.first_coins, self.second_coins, self.starting_coins
        if not all(1 <= amount <= LARGEST for amount in purses):
            return f"Coins run from 1 to {LARGEST}."
        return None if 1 <= self.turn <= LAST_TURN else f"Turns run from 1 to {LAST_TURN}."

    def apply(self, table: cx.Table, seat: int) -> None:
        for player, amount in zip(SEATS, (self.first_coins, self.second_coins), strict=True):
            pile_of(table, "purse", player).set(coin_stacks(amount))
        table.set(Stake(self.starting_coins))
        table.set(Clock(self.turn, int(self.after_a_pass)))
        table.turn = PLAYERS.index(self.to_act)

    def gesture(self, table: cx.Table, seat: int) -> cx.Form:
        return cx.Form(cx.Button("Coins, turn", style="plain"))


def selected(table: cx.Table) -> cx.TableCard | None:
    return next((c for c, _ in table.query(Selected) if isinstance(c, cx.TableCard)), None)


def place_of(card: cx.TableCard) -> int:
    return cards_in(card.table, card.pile.group, owner_of(card)).index(card) + 1


def select(table: cx.Table, card: cx.TableCard | None) -> None:
    if (old := selected(table)) is not None:
        old.remove(Selected)
        old.remove(cx.Spotlight)
    if card is not None:
        card.set(Selected())
        card.set(cx.Spotlight())
