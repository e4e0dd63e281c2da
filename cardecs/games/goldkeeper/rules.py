"""The rule systems of a duel, and `install`, which gives a game the whole of the rules."""

import cardecs as cx
from cardecs.games.goldkeeper import events, verbs
from cardecs.games.goldkeeper.actions import Activate, Attack, Command, Earn, Pass, Play
from cardecs.games.goldkeeper.components import LAST_TURN, Busy, Clock, Stunned
from cardecs.games.goldkeeper.definitions import definition_of
from cardecs.games.goldkeeper.resolving import Resolve, resolve
from cardecs.games.goldkeeper.zones import RESOLVING, cards_in, coins, is_hidden, pile_of, strength


def install(game: cx.Game) -> None:
    for action in (Play, Attack, Activate, Earn, Pass):
        game.action(action)
    game.system(on=Resolve)(resolve)
    game.system(on=events.CharacterAttacked)(strike)
    game.system(on=cx.Acted)(discard_spent_instant)
    game.system(on=cx.Acted)(end_turn)
    game.system(on=events.TurnStarted)(draw_for_the_turn)


def strike(table: cx.Table, attack: events.CharacterAttacked) -> None:
    attacker, defender, enemy = attack.card, attack.target, 1 - attack.player
    verbs.step_forward(attacker)
    if table.watched:
        table.emit(cx.Lunge(attacker, defender or pile_of(table, "purse", enemy)))
    if defender is None:
        verbs.take_coins(attacker, enemy, strength(attacker))
        verbs.end_if_broke(table, attack.player)
        return
    blow, return_blow = strength(attacker), strength(defender)
    verbs.wound(attacker, defender, blow)
    verbs.wound(defender, attacker, return_blow)
    verbs.bury([defender, attacker])


def discard_spent_instant(table: cx.Table, acted: cx.Acted) -> None:
    for card in table[RESOLVING]:
        if table.over:
            # Nothing is announced after the end, but the card must not be lost.
            table.move(card, pile_of(table, "discard", acted.seat))
        else:
            verbs.discard(card, acted.seat, "resolved")


def end_turn(table: cx.Table, acted: cx.Acted) -> None:
    if table.over or not isinstance(acted.action, Command):
        return
    before = table.get(Clock) or Clock()
    clock = Clock(before.turn + 1, before.passes + 1 if isinstance(acted.action, Pass) else 0)
    table.set(clock)
    if is_stalemate(clock):
        verbs.end_duel(table, poorer_player(table))
        return
    row = cards_in(table, "board", acted.seat)
    for card in row:
        _wear_off_stun(card, acted.seat)
    for card in row:
        _hide_if_rested(card)
    table.pass_turn()
    table.emit(events.TurnStarted(1 - acted.seat))


def draw_for_the_turn(table: cx.Table, started: events.TurnStarted) -> None:
    verbs.draw(table, started.player)


def is_stalemate(clock: Clock) -> bool:
    return clock.passes >= 2 or clock.turn > LAST_TURN


def poorer_player(table: cx.Table) -> int | None:
    first, second = coins(table, 0), coins(table, 1)
    return None if first == second else int(second < first)


def _wear_off_stun(card: cx.TableCard, player: int) -> None:
    if (stunned := card.get(Stunned)) is None:
        return
    if stunned.turns > 1:
        card.set(Stunned(stunned.turns - 1))
        return
    card.remove(Stunned)
    verbs.show_statuses(card)
    card.table.emit(events.StunExpired(player, card))


def _hide_if_rested(card: cx.TableCard) -> None:
    definition = definition_of(card)
    if card.get(Busy):
        card.remove(Busy)
    elif definition is not None and definition.stealth and not is_hidden(card):
        verbs.hide(card)
