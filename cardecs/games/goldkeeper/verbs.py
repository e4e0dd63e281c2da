"""The changes that actions, systems and effects are all made of. Each announces itself."""

from collections.abc import Iterable

import cardecs as cx
from cardecs.games.goldkeeper import events
from cardecs.games.goldkeeper.components import Busy, Charges, Hidden, Strength, Stunned
from cardecs.games.goldkeeper.definitions import definition_of
from cardecs.games.goldkeeper.zones import (
    BANK,
    charges,
    coins,
    is_hidden,
    owner_of,
    pile_of,
    strength,
)

_FEW_COINS = 3
_EYE = cx.Badge("", icon="eye")


def draw(table: cx.Table, player: int) -> None:
    """An empty deck gives nothing and costs nothing."""
    if (card := pile_of(table, "deck", player).top) is not None:
        table.deal(card.pile, pile_of(table, "hand", player))
        table.emit(events.CardDrawn(player, card))


def gain_coins(table: cx.Table, player: int, amount: int) -> None:
    table.pay(BANK, pile_of(table, "purse", player), amount)
    show_coins(table, player)


def spend_coins(table: cx.Table, player: int, amount: int) -> None:
    table.pay(pile_of(table, "purse", player), BANK, amount)
    show_coins(table, player)


def take_coins(source: cx.TableCard, player: int, amount: int) -> None:
    """Coins stop at 0, and nobody receives them."""
    table = source.table
    lost = max(0, min(amount, coins(table, player)))
    _shake(pile_of(table, "purse", player), lost)
    spend_coins(table, player, lost)
    table.emit(events.CoinsLost(player, source, lost))


def end_duel(table: cx.Table, loser: int | None) -> None:
    winner = None if loser is None else 1 - loser
    table.emit(events.DuelEnded(loser, winner))
    table.finish([] if winner is None else [winner])


def end_if_broke(table: cx.Table, actor: int) -> None:
    """If both players are out of coins, the one who acted loses."""
    for player in (actor, 1 - actor):
        if not table.over and coins(table, player) <= 0:
            end_duel(table, player)


def place(card: cx.TableCard, player: int, position: int) -> None:
    """Put a character on a board. One with stealth is covered before it leaves its pile."""
    definition = definition_of(card)
    if definition is not None and definition.stealth:
        card.set(Hidden())
    if is_hidden(card):
        card.set(cx.Private())
    card.table.move(card, pile_of(card.table, "board", player), at=position)
    show_statuses(card)


def summon(card: cx.TableCard, player: int, position: int) -> None:
    """From one of the player's zones, at printed strength, with its charges and no statuses."""
    definition, origin = definition_of(card), card.pile.group
    if definition is not None and definition.strength is not None:
        card.set(Strength(definition.strength))
    card.remove(Stunned)
    card.remove(Hidden)
    place(card, player, position)
    card.table.emit(events.CharacterSummoned(player, card, origin, position))


def discard(card: cx.TableCard, player: int, reason: str) -> None:
    for kind in (cx.Private, cx.Badge, Busy):
        card.remove(kind)
    card.table.move(card, pile_of(card.table, "discard", player))
    card.table.emit(events.CardDiscarded(player, card, reason))


def wound(source: cx.TableCard, victim: cx.TableCard, amount: int) -> None:
    """The victim stays where it is, so that all of one blow lands before `bury`."""
    victim.set(Strength(strength(victim) - amount))
    _shake(victim, amount)
    victim.table.emit(events.DamageDealt(source, victim, amount))


def bury(wounded: Iterable[cx.TableCard]) -> None:
    for card in wounded:
        if strength(card) <= 0:
            discard(card, owner_of(card), "defeated")


def boost(card: cx.TableCard, amount: int) -> None:
    card.set(Strength(strength(card) + amount))
    _glow(card, f"+{amount}")
    card.table.emit(events.StrengthBoosted(owner_of(card), card, amount))


def stun(card: cx.TableCard, turns: int) -> None:
    """Stuns do not add up: the longer stands."""
    card.set(Stunned(max(turns, card.get(Stunned, Stunned(0)).turns)))
    show_statuses(card)
    if not is_hidden(card):
        card.table.emit(cx.Flash(card, "shake"))
    card.table.emit(events.CharacterStunned(owner_of(card), card, turns))


def remove_charge(card: cx.TableCard) -> None:
    card.set(Charges(charges(card) - 1))
    card.table.emit(events.ChargeRemoved(owner_of(card), card, charges(card)))


def hide(card: cx.TableCard) -> None:
    card.set(Hidden())
    show_statuses(card)
    card.table.emit(events.CharacterHidden(owner_of(card), card))


def step_forward(card: cx.TableCard) -> None:
    """Attacking or activating reveals a character, and keeps stealth from hiding it this turn."""
    card.set(Busy())
    if is_hidden(card):
        card.remove(Hidden)
        show_statuses(card)
        card.table.emit(events.CharacterRevealed(owner_of(card), card))


def show_statuses(card: cx.TableCard) -> None:
    """For a card on a board. A stun is on its face, for those who can see the card."""
    if is_hidden(card):
        card.set(cx.Private())
        card.set(_EYE)
        return
    card.remove(cx.Private)
    card.remove(cx.Badge)


def show_coins(table: cx.Table, player: int) -> None:
    """Called with each payment, since a system would run only after the moves that follow it."""
    if table.watched:
        held = coins(table, player)
        color = "#ff8a7a" if held <= _FEW_COINS else "#ffd75e"
        badge = cx.Badge(events.counted(held, "coin"), color, side="below", size=20)
        pile_of(table, "purse", player).set(badge)


def _shake(what: cx.TableCard | cx.Pile, loss: int) -> None:
    if what.table.watched:
        what.table.emit(cx.Flash(what, "shake", f"−{loss}"))


def _glow(card: cx.TableCard, text: str) -> None:
    # A hidden card that glowed would tell the enemy which effect it has.
    if not is_hidden(card):
        card.table.emit(cx.Flash(card, "glow", text))
