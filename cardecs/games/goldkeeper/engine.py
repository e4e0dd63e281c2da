"""The duel as pure functions: each sets a frozen state out on a table, and asks the rules there."""

import dataclasses
import functools
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import cardecs as cx
from cardecs.games.goldkeeper import rules
from cardecs.games.goldkeeper.actions import Activate, Attack, Command, Earn, Pass, Play
from cardecs.games.goldkeeper.aiming import own_target
from cardecs.games.goldkeeper.components import Instance
from cardecs.games.goldkeeper.definitions import definition_of
from cardecs.games.goldkeeper.events import DuelEvent
from cardecs.games.goldkeeper.snapshots import fresh_card, id_of, require_sound, set_out, state_of
from cardecs.games.goldkeeper.state import (
    DuelState,
    Event,
    FrozenDict,
    FrozenList,
    PlayableCard,
    PlayerState,
)
from cardecs.games.goldkeeper.zones import SEATS, cards_in, coins, declare_piles

STARTING_COINS = 10
OPENING_HAND = 4
_COMMANDS: dict[str, Any] = {
    kind.__name__.lower(): kind for kind in (Play, Attack, Activate, Earn, Pass)
}
_CARD_FIELDS = ("card", "source", "target", "effect_target")


class Resolution(NamedTuple):
    next_state: DuelState
    events: Sequence[Event]


def create_duel(
    starting_coins: int = STARTING_COINS,
    starting_player: int = 0,
    decks: Sequence[Sequence[str]] = ((), ()),
    cards: Mapping[str, str] | None = None,
) -> DuelState:
    """Deal from two decks of instance ids, top first. Nothing is shuffled, and no deck is checked.

    `cards` maps instance ids to definition ids. A card that it leaves out cannot be played.
    """
    players = []
    for seat, deck in enumerate(decks):
        if isinstance(deck, str):
            raise cx.InputError(f"{deck!r} is not a deck. Give two lists of instance ids.")
        ids, drawn = list(deck), OPENING_HAND + (seat == starting_player)
        players.append(PlayerState(starting_coins, deck=ids[drawn:], hand=ids[:drawn]))
    known = {name: fresh_card(definition_id) for name, definition_id in (cards or {}).items()}
    state = DuelState(starting_coins, starting_player, players, known)
    require_sound(state)
    return state


def resolve_command(state: DuelState, command: Mapping[str, object]) -> Resolution:
    """The state after a command, and its events in order. Raises RefusedError with the reason."""
    table = _table_for(state)
    if table.over:
        raise cx.RefusedError("The duel is over.")
    if not isinstance(command, Mapping):
        raise cx.RefusedError(
            f"{command!r} is not a command. Give a dict with a type and a player."
        )
    player = command.get("player")
    if type(player) is not int or player != state.active_player:
        raise cx.RefusedError(
            f"It is not player {player!r}'s turn: the active player is {state.active_player}."
        )
    table.do(_action(command, table), player)
    after = state_of(table)
    # Cards that are in no zone were never on the table.
    next_state = dataclasses.replace(after, cards={**state.cards, **after.cards})
    return Resolution(next_state, FrozenList(table.get(_Transcript, _Transcript()).events()))


def get_playable_cards(state: DuelState, player: int) -> Sequence[PlayableCard]:
    """The cards that the player may play now, in hand order. Empty out of turn and at the end."""
    table = _table_for(state)
    if type(player) is not int or player not in SEATS:
        return FrozenList()
    legal = {action.card for action in table.legal_actions(player) if isinstance(action, Play)}
    hand = cards_in(table, "hand", player)
    return FrozenList(_playable(card, player) for card in hand if card.ref in legal)


def _playable(card: cx.TableCard, player: int) -> PlayableCard:
    table, definition = card.table, definition_of(card)
    assert definition is not None
    left, rule = coins(table, player) - definition.cost, definition.target
    if rule is None:
        return PlayableCard(id_of(card), left)
    targets = rule.candidates(table, player)
    further = FrozenDict[Sequence[str]](
        (id_of(target), FrozenList(map(id_of, following.candidates(table, player))))
        for target in targets
        if (following := own_target(rule, target))
    )
    return PlayableCard(id_of(card), left, FrozenList(map(id_of, targets)), further or None)


def _action(command: Mapping[str, object], table: cx.Table) -> Command:
    name = command.get("type")
    if not isinstance(name, str) or name not in _COMMANDS:
        raise cx.RefusedError(f"There is no command type {name!r}. Use {', '.join(_COMMANDS)}.")
    on_table = {instance.id: card for card, instance in table.query(Instance)}

    def ref(instance_id: object) -> str:
        card = on_table.get(instance_id) if isinstance(instance_id, str) else None
        return card.ref if isinstance(card, cx.TableCard) else ""

    values: dict[str, object] = {}
    for field in dataclasses.fields(_COMMANDS[name]):
        if field.name not in _CARD_FIELDS:
            # An action holds only plain data, so any other position becomes one that is refused.
            number = command.get(field.name)
            values[field.name] = number if number is None or type(number) is int else -1
        elif (given := command.get(f"{field.name}_id")) is not None or field.name == "card":
            values[field.name] = ref(given)
    action: Command = _COMMANDS[name](**values)
    return action


@dataclass(frozen=True, slots=True)
class _Transcript:
    lines: tuple[tuple[type, tuple[object, ...]], ...] = ()

    def events(self) -> list[Event]:
        return [_reported(kind, values) for kind, values in self.lines]


@dataclass(frozen=True)
class _SetOut(cx.Action):
    state: DuelState

    @classmethod
    def offer(cls, table: cx.Table, seat: int) -> list[Any]:
        return []

    def refusal(self, table: cx.Table, seat: int) -> None:
        return None

    def apply(self, table: cx.Table, seat: int) -> None:
        set_out(table, self.state)


_duel = cx.Game("goldkeeper-engine", seats=2)
_duel.setup(declare_piles)
_duel.action(_SetOut)


# Declared before the rules, so that an event is written down ahead of all that it sets off.
@_duel.system(on=DuelEvent)
def _transcribe(table: cx.Table, event: Any) -> None:
    values = (getattr(event, field.name) for field in dataclasses.fields(event))
    line = type(event), tuple(id_of(v) if isinstance(v, cx.TableCard) else v for v in values)
    table.set(_Transcript((*table.get(_Transcript, _Transcript()).lines, line)))


rules.install(_duel)


def _table_for(state: DuelState) -> cx.Table:
    if not isinstance(state, DuelState):
        raise cx.InputError(f"A {type(state).__name__} is not a duel. Make one with create_duel.")
    require_sound(state)
    table = _duel.start(seed=0)
    table.do(_SetOut(state))
    return table


def _reported(kind: type, values: tuple[object, ...]) -> Event:
    type_name = re.sub(r"(?<=.)(?=[A-Z])", "-", kind.__name__).lower()
    event: Event = _report_class(kind)(type_name, *values)
    return event


@functools.cache
def _report_class(kind: type) -> type:
    """An `Event` with the fields of one of the table's, and `card_id` for its `card`."""
    names = [f.name + "_id" * (f.name in _CARD_FIELDS) for f in dataclasses.fields(kind)]

    def remake(event: Event) -> tuple[object, ...]:
        return _reported, (kind, dataclasses.astuple(event)[1:])

    return dataclasses.make_dataclass(
        kind.__name__, names, bases=(Event,), frozen=True, namespace={"__reduce__": remake}
    )
