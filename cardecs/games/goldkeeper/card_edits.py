"""The test table's edits of cards: adding, selecting, moving, changing and removing."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Literal, Self, TypeAlias

import cardecs as cx
from cardecs.games.goldkeeper.cards import STOCK_CARDS
from cardecs.games.goldkeeper.components import (
    Charges,
    Hidden,
    Strength,
    Stunned,
)
from cardecs.games.goldkeeper.editing import PLAYERS, Editor, Player, place_of, select, selected
from cardecs.games.goldkeeper.faces import printed
from cardecs.games.goldkeeper.scenario import LARGEST, LONGEST_STUN, MOST_CARDS, card_fault
from cardecs.games.goldkeeper.snapshots import card_state, fresh_card
from cardecs.games.goldkeeper.state import CardState
from cardecs.games.goldkeeper.verbs import show_statuses
from cardecs.games.goldkeeper.zones import (
    SEATS,
    ZONES,
    Zone,
    named,
    owner_of,
    pile_of,
)

CardId: TypeAlias = Literal[tuple(card.id for card in STOCK_CARDS)]  # type: ignore[valid-type]


@dataclass(frozen=True)
class AddCard(Editor):
    card: CardId = "novice"
    player: Player = "player-1"
    zone: Zone = "hand"

    @classmethod
    def drafts(cls, table: cx.Table) -> Iterator[Self]:
        yield cls(player=PLAYERS[table.turn or 0])

    def fault(self, table: cx.Table) -> str | None:
        if sum(map(len, table.piles())) >= MOST_CARDS:
            return f"A scenario holds at most {MOST_CARDS} cards."
        return _sentence(card_fault(fresh_card(self.card), self.zone))

    def apply(self, table: cx.Table, seat: int) -> None:
        pile = pile_of(table, self.zone, PLAYERS.index(self.player))
        select(table, table.add_cards([printed(self.card)], pile)[0])

    def gesture(self, table: cx.Table, seat: int) -> cx.Form:
        return cx.Form(cx.Button("Add card", style="plain"))


@dataclass(frozen=True)
class Select(Editor):
    """A button steps through the cards that lie under others."""

    card: str

    @classmethod
    def drafts(cls, table: cx.Table) -> Iterator[Self]:
        return (cls(card.ref) for pile in table.piles() for card in pile)

    def fault(self, table: cx.Table) -> str | None:
        return None if _found(table, self.card) else "There is no card there."

    def apply(self, table: cx.Table, seat: int) -> None:
        select(table, _found(table, self.card))

    def gesture(self, table: cx.Table, seat: int) -> tuple[cx.Tap | cx.Button, ...]:
        card, chosen = table.card(self.card), selected(table)
        if chosen is None or chosen is card or chosen.pile is not card.pile:
            return (cx.Tap(card),)
        if card.pile.group in ("deck", "discard") and place_of(card) == (
            place_of(chosen) % len(card.pile) + 1
        ):
            return cx.Tap(card), cx.Button("Next in pile", style="plain")
        return (cx.Tap(card),)


@dataclass(frozen=True)
class Shift(Editor):
    """Drag a card to the end of any zone. It arrives as printed if it must."""

    card: str
    to: str

    @classmethod
    def drafts(cls, table: cx.Table) -> Iterator[Self]:
        zones = [pile_of(table, zone, seat) for zone in ZONES for seat in SEATS]
        for pile in zones:
            for card in pile.cards[-1:] if pile.group in ("deck", "discard") else pile:
                yield from (cls(card.ref, other.name) for other in zones if other is not pile)

    def fault(self, table: cx.Table) -> str | None:
        if (card := _found(table, self.card)) is None:
            return "There is no card there."
        if card.pile.group in ("deck", "discard") and card is not card.pile.top:
            return "That card lies under another. Select it, and use Change card."
        if self.to not in table or table[self.to].group not in ZONES or self.to == card.pile.name:
            return "A card goes to another deck, hand, board or discard."
        return _sentence(card_fault(fresh_card(_state(card).definition_id), table[self.to].group))

    def apply(self, table: cx.Table, seat: int) -> None:
        card, pile = _found(table, self.card), table[self.to]
        assert card is not None
        state = _state(card)
        if card_fault(state, pile.group):
            state = replace(fresh_card(state.definition_id), charges=state.charges)
        table.move(card, pile)
        _restate(card, state)
        select(table, card)

    def gesture(self, table: cx.Table, seat: int) -> cx.Drag:
        return cx.Drag((table.card(self.card),), table[self.to])


@dataclass(frozen=True)
class ChangeCard(Editor):
    """Of the selected card. `place` counts from 1, and a number that it lacks is ignored."""

    player: Player = "player-1"
    zone: Zone = "hand"
    place: Annotated[int, range(1, LARGEST + 1)] = 1
    strength: Annotated[int, range(-LARGEST, LARGEST + 1)] = 0
    charges: Annotated[int, range(LARGEST + 1)] = 0
    stunned_turns: Annotated[int, range(LONGEST_STUN + 1)] = 0
    hidden: bool = False

    @classmethod
    def drafts(cls, table: cx.Table) -> Iterator[Self]:
        if (card := selected(table)) is not None:
            state, zone = _state(card), next(z for z in ZONES if z == card.pile.group)
            strength = max(-LARGEST, min(state.strength or 0, LARGEST))
            numbers = place_of(card), strength, state.charges or 0, state.stunned_turns or 0
            yield cls(PLAYERS[owner_of(card)], zone, *numbers, bool(state.hidden))

    def fault(self, table: cx.Table) -> str | None:
        if (card := selected(table)) is None:
            return "Select a card first."
        are_small = abs(self.strength) <= LARGEST and 0 <= self.charges <= LARGEST
        if not (are_small and self.place >= 1 and 0 <= self.stunned_turns <= LONGEST_STUN):
            return "One of those numbers is out of its range."
        return _sentence(card_fault(self._changed(card), self.zone))

    def apply(self, table: cx.Table, seat: int) -> None:
        card, pile = selected(table), pile_of(table, self.zone, PLAYERS.index(self.player))
        assert card is not None
        others = len(pile) - (card.pile is pile)
        index = min(self.place - 1, others)
        table.move(card, pile, at=others - index if self.zone == "deck" else index)
        _restate(card, self._changed(card))
        select(table, card)

    def wording(self, table: cx.Table, seat: int) -> str:
        card = selected(table)
        return "Change card" if card is None else card.spoken

    def gesture(self, table: cx.Table, seat: int) -> cx.Form:
        return cx.Form(cx.Button("Change card"))

    def _changed(self, card: cx.TableCard) -> CardState:
        old = _state(card)
        strength = None if old.strength is None else self.strength
        charges = None if old.charges is None else self.charges
        return CardState(old.definition_id, strength, charges, self.hidden, self.stunned_turns)


@dataclass(frozen=True)
class RemoveCard(Editor):
    @classmethod
    def drafts(cls, table: cx.Table) -> Iterator[Self]:
        if selected(table):
            yield cls()

    def fault(self, table: cx.Table) -> str | None:
        return None if selected(table) else "Select a card first."

    def apply(self, table: cx.Table, seat: int) -> None:
        card = selected(table)
        assert card is not None
        table.remove_cards(card)

    def gesture(self, table: cx.Table, seat: int) -> cx.Button:
        return cx.Button("Remove", "delete", style="plain")


def _found(table: cx.Table, ref: str) -> cx.TableCard | None:
    pile = ref.partition("#")[0]
    return named(table[pile].cards, ref) if pile in table else None


def _state(card: cx.TableCard) -> CardState:
    state = card_state(card)
    assert state is not None
    return state


def _restate(card: cx.TableCard, state: CardState) -> None:
    for kind in (Hidden, Stunned, cx.Private, cx.Badge):
        card.remove(kind)
    for number, make in ((state.strength, Strength), (state.charges, Charges)):
        if number is not None:
            card.set(make(number))
    if state.stunned_turns:
        card.set(Stunned(state.stunned_turns))
    if state.hidden:
        card.set(Hidden())
    if card.pile.group == "board":
        show_statuses(card)
        card.remove(cx.Private)


def _sentence(fault: tuple[str, str] | None) -> str | None:
    return None if fault is None else f"{fault[1]}."
