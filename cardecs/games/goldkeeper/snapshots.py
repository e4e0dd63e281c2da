"""Setting a `DuelState` out on a table, and reading one back."""

from collections import Counter

import cardecs as cx
from cardecs.games.goldkeeper.components import (
    Charges,
    Clock,
    Hidden,
    IdsTaken,
    Instance,
    Kind,
    Stake,
    Strength,
    Stunned,
)
from cardecs.games.goldkeeper.definitions import CARD_DEFINITIONS
from cardecs.games.goldkeeper.faces import printed
from cardecs.games.goldkeeper.rules import is_stalemate, poorer_player
from cardecs.games.goldkeeper.state import CardState, DuelState, PlayerState
from cardecs.games.goldkeeper.verbs import show_statuses
from cardecs.games.goldkeeper.zones import SEATS, ZONES, cards_in, coin_stacks, coins, pile_of

_OPAQUE = cx.Card(title="That card")


def fresh_card(definition_id: str) -> CardState:
    if not isinstance(definition_id, str) or definition_id not in CARD_DEFINITIONS:
        known = ", ".join(CARD_DEFINITIONS)
        raise cx.InputError(f"There is no card definition {definition_id!r}. Use one of {known}.")
    definition = CARD_DEFINITIONS[definition_id]
    return CardState(definition_id, definition.strength, definition.starting_charges)


def require_sound(state: DuelState) -> None:
    if type(state.starting_coins) is not int or state.starting_coins < 1:
        raise cx.InputError(
            f"The starting coins are {state.starting_coins!r}. Give a whole number from 1 up."
        )
    if type(state.active_player) is not int or state.active_player not in SEATS:
        raise cx.InputError(f"There is no player {state.active_player!r} to start. Give 0 or 1.")
    if len(state.players) != len(SEATS):
        raise cx.InputError(f"A duel has two players, each with a deck, not {len(state.players)}.")
    ids = [name for player in state.players for zone in ZONES for name in getattr(player, zone)]
    for name in (*ids, *state.cards):
        if not isinstance(name, str):
            raise cx.InputError(f"{name!r} cannot be an instance id. Give a string.")
    for name, count in Counter(ids).items():
        if count > 1:
            raise cx.InputError(f"The instance id {name!r} is used twice. Give each card its own.")


def set_out(table: cx.Table, state: DuelState, *, with_ids: bool = True) -> None:
    """Replace all that is on the table. It is finished at once if the duel is over."""
    table.remove_cards([card for pile in table.piles() for card in pile])
    clock = Clock(state.turn, state.passes)
    table.set(clock)
    table.set(Stake(state.starting_coins))
    table.turn = state.active_player
    taken = set(state.cards)
    for seat, player in enumerate(state.players):
        pile_of(table, "purse", seat).set(coin_stacks(max(0, player.coins)))
        for zone in ZONES:
            ids = getattr(player, zone)[:: -1 if zone == "deck" else 1]
            taken.update(ids)
            cards = [_card(state.cards.get(name), name if with_ids else None) for name in ids]
            if zone == "board":
                # Covered from the first, or both seats would count as having seen it.
                cards = [c.having(cx.Private()) if Hidden() in c.components else c for c in cards]
            for card in table.add_cards(cards, pile_of(table, zone, seat)):
                if zone == "board":
                    show_statuses(card)
    if with_ids:
        table.set(IdsTaken(frozenset(taken)))
    if is_stalemate(clock) or any(player.coins <= 0 for player in state.players):
        loser = poorer_player(table)
        table.finish([] if loser is None else [1 - loser])


def state_of(table: cx.Table) -> DuelState:
    """The whole truth, secrets and all. A card with no instance id goes by its `ref`."""
    players, cards = [], {}
    for seat in SEATS:
        zones = {zone: cards_in(table, zone, seat) for zone in ZONES}
        ids = {zone: [id_of(card) for card in held] for zone, held in zones.items()}
        players.append(PlayerState(coins(table, seat), *ids.values()))
        for zone in ZONES:
            for name, card in zip(ids[zone], zones[zone], strict=True):
                if (read := card_state(card)) is not None:
                    cards[name] = read
    clock, stake = table.get(Clock, Clock()), table.get(Stake, Stake(1))
    return DuelState(stake.coins, table.turn or 0, players, cards, clock.turn, clock.passes)


def id_of(card: cx.TableCard) -> str:
    instance = card.get(Instance)
    return card.ref if instance is None else instance.id


def card_state(card: cx.TableCard) -> CardState | None:
    if (kind := card.get(Kind)) is None:
        return None
    strength, charges, stunned = card.get(Strength), card.get(Charges), card.get(Stunned)
    return CardState(
        kind.definition_id,
        None if strength is None else strength.value,
        None if charges is None else charges.left,
        card.get(Hidden) is not None,
        None if stunned is None else stunned.turns,
    )


def _card(state: CardState | None, name: str | None) -> cx.Card:
    parts: list[object] = [] if name is None else [Instance(name)]
    if state is None:
        return _OPAQUE.having(*parts)
    fresh = fresh_card(state.definition_id)
    if state.strength is not None and fresh.strength is not None:
        parts.append(Strength(state.strength))
    if state.charges is not None:
        parts.append(Charges(state.charges))
    if state.hidden:
        parts.append(Hidden())
    if state.stunned_turns:
        parts.append(Stunned(state.stunned_turns))
    return printed(state.definition_id).having(*parts)
