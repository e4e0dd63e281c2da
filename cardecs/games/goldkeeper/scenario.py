"""A position as a TOML file. A wrong one is refused by the name of the entry at fault."""

import difflib
import json
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import cardecs as cx
from cardecs.formats import parse_toml
from cardecs.games.goldkeeper.components import LAST_TURN
from cardecs.games.goldkeeper.definitions import CARD_DEFINITIONS
from cardecs.games.goldkeeper.engine import STARTING_COINS
from cardecs.games.goldkeeper.snapshots import fresh_card
from cardecs.games.goldkeeper.state import CardState, DuelState, PlayerState
from cardecs.games.goldkeeper.zones import SEATS, ZONES

FORMAT = 1
MOST_CARDS = 200
LARGEST = 999
LONGEST_STUN = 9
_LONGEST_QUOTE = 50
_TOP_KEYS = ("format", "starting_coins", "active_player", "turn", "passes", "players")
_CARD_KEYS = ("card", "strength", "charges", "hidden", "stunned_turns")


def read_scenario(text: str) -> DuelState:
    """The position in a scenario's text. Each card's id is its place, such as 'hand-0#2'."""
    document = _parsed(text)
    version = document.get("format", FORMAT)
    if type(version) is int and version > FORMAT:
        raise _fault("format", f"is {version}, and this cardecs reads up to {FORMAT}. Upgrade it")
    _require_keys(document, "", _TOP_KEYS)
    _number(document, "", "format", FORMAT, 1, FORMAT)
    stake = _number(document, "", "starting_coins", STARTING_COINS, 1, LARGEST)
    written = document.get("players")
    if not isinstance(written, list) or len(written) != len(SEATS):
        raise _fault("players", "must be two. Begin each with a line [[players]]")
    cards: dict[str, CardState] = {}
    return DuelState(
        stake,
        _number(document, "", "active_player", 0, 0, 1),
        [_player(written[seat], seat, stake, cards) for seat in SEATS],
        cards,
        _number(document, "", "turn", 1, 1, LAST_TURN + 1),
        _number(document, "", "passes", 0, 0, 2),
    )


def write_scenario(state: DuelState) -> str:
    """One card to a line, with only what differs from its print."""
    lines = ["# A Goldkeeper scenario. A deck is listed from its top, and a board from its left."]
    lines += [f"format = {FORMAT}", *(f"{key} = {getattr(state, key)}" for key in _TOP_KEYS[1:-1])]
    for player in state.players:
        lines += ["", "[[players]]", f"coins = {player.coins}"]
        for zone in ZONES:
            entries = [f"    {_entry(state, name)}," for name in getattr(player, zone)]
            lines += [f"{zone} = [", *entries, "]"] if entries else [f"{zone} = []"]
    return "\n".join(lines) + "\n"


def card_fault(card: CardState, zone: str) -> tuple[str, str] | None:
    """The field that this card cannot have in this zone, and why."""
    definition = CARD_DEFINITIONS[card.definition_id]
    name, is_instant = definition.name, definition.type == "instant"
    if is_instant and zone == "board":
        return "card", f"{name} is an instant, and a board holds only characters"
    if is_instant and card.strength is not None:
        return "strength", f"{name} is an instant, and has no strength"
    if card.strength is not None and card.strength < 1 and zone != "discard":
        return "strength", f"{name} would be dead. Outside the discard, give a strength from 1 up"
    if card.charges is not None and definition.starting_charges is None:
        return "charges", f"{name} has no charges"
    for field in ("hidden", "stunned_turns"):
        if getattr(card, field) and (is_instant or zone in ("deck", "hand")):
            return field, "Only a character on a board or in a discard has statuses"
    return None


def _entry(state: DuelState, name: str) -> str:
    if (card := state.cards.get(name)) is None:
        raise cx.InputError(f"The card {name!r} has no definition, so no scenario can hold it.")
    fresh, values = fresh_card(card.definition_id), {"card": card.definition_id}
    for key in _CARD_KEYS[1:]:
        if getattr(card, key) not in (None, getattr(fresh, key)):
            values[key] = getattr(card, key)
    # For strings, whole numbers and truth, JSON is TOML.
    parts = {key: json.dumps(value, ensure_ascii=False) for key, value in values.items()}
    fields = ", ".join(f"{key} = {value}" for key, value in parts.items())
    return parts["card"] if len(parts) == 1 else f"{{ {fields} }}"


def _parsed(text: str) -> dict[str, Any]:
    try:
        document = parse_toml(text)
    except cx.InputError as error:
        raise cx.InputError(f"The scenario cannot be read. {error}") from None
    if not document:
        raise cx.InputError("The scenario is empty. Save one from the test table to begin from.")
    return document


def _player(written: object, seat: int, stake: int, cards: dict[str, CardState]) -> PlayerState:
    where = f"players[{seat}]"
    if not isinstance(written, dict):
        raise _fault(where, f"is {_quoted(written)}. Begin each player with a line [[players]]")
    _require_keys(written, f"{where}.", ("coins", *ZONES))
    zones = []
    for zone in ZONES:
        entries = written.get(zone, [])
        if not isinstance(entries, list):
            raise _fault(f"{where}.{zone}", f'is {_quoted(entries)}. Give a list: ["cook"]')
        if len(cards) + len(entries) > MOST_CARDS:
            raise _fault(f"{where}.{zone}", f"takes it past {MOST_CARDS} cards. Remove some")
        read = {
            f"{zone}-{seat}#{index}": _card(entry, f"{where}.{zone}[{index}]", zone)
            for index, entry in enumerate(entries)
        }
        cards.update(read)
        zones.append(list(read))
    return PlayerState(_number(written, f"{where}.", "coins", stake, 0, LARGEST), *zones)


def _card(entry: object, where: str, zone: str) -> CardState:
    fields: dict[str, Any] = entry if isinstance(entry, dict) else {"card": entry}
    _require_keys(fields, f"{where}.", _CARD_KEYS)
    name = fields.get("card")
    if not isinstance(name, str) or not name.strip():
        raise _fault(where, 'names no card. Write "cook", or { card = "cook", strength = 2 }')
    if (card_id := cx.Card(title=name).id) not in CARD_DEFINITIONS:
        raise _fault(
            where, f"is {_quoted(name)}, which is no card. {_mend(name, CARD_DEFINITIONS)}"
        )
    if type(hidden := fields.get("hidden", False)) is not bool:
        raise _fault(f"{where}.hidden", f"is {_quoted(hidden)}. Give true or false")
    spans = {"strength": (-LARGEST, LARGEST), "charges": (0, LARGEST)}
    spans["stunned_turns"] = (0, LONGEST_STUN)
    numbers: dict[str, Any] = {
        key: _number(fields, f"{where}.", key, 0, *span)
        for key, span in spans.items()
        if key in fields
    }
    card = replace(fresh_card(card_id), hidden=hidden, **numbers)
    if fault := card_fault(card, zone):
        raise _fault(
            where if fault[0] == "card" else f"{where}.{fault[0]}", f"is wrong. {fault[1]}"
        )
    return card


def _number(table: dict[str, Any], prefix: str, key: str, default: int, low: int, high: int) -> int:
    value = table.get(key, default)
    if type(value) is not int or not low <= value <= high:
        raise _fault(prefix + key, f"is {_quoted(value)}. Give a whole number from {low} to {high}")
    return value


def _require_keys(table: dict[str, Any], prefix: str, known: tuple[str, ...]) -> None:
    for key in table:
        if key not in known:
            raise _fault(prefix + _quoted(key).strip("'"), f"is unknown. {_mend(key, known)}")


def _mend(given: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(given[:_LONGEST_QUOTE].lower(), list(known), 1)
    return f"Did you mean {close[0]!r}?" if close else f"Use one of {', '.join(known)}"


def _quoted(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    shown = "huge" if isinstance(value, int) and abs(value) > 10**18 else repr(value)
    return shown if len(shown) <= _LONGEST_QUOTE else f"{shown[:_LONGEST_QUOTE]}..."


def _fault(entry: str, problem: str) -> cx.InputError:
    return cx.InputError(f"In the scenario, {entry} {problem}{'' if problem[-1] == '?' else '.'}")
