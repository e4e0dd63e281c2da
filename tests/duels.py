"""Goldkeeper positions in the shorthand of its worked cases.

An id's first letter gives its card. 'c1(2)' has strength 2, 'm[1]' one charge, 'z?' is hidden and
'z!' is stunned.
"""

import dataclasses
import re

from cardecs.games.goldkeeper import (
    CARD_DEFINITIONS,
    CardState,
    DuelState,
    PlayerState,
    resolve_command,
)

LETTERS = {
    "n": "novice",
    "g": "temple-guard",
    "m": "markander",
    "z": "zombie",
    "h": "haunt",
    "b": "book-of-ash",
    "c": "cook",
    "f": "flash-bomb",
    "t": "burglar",
    "s": "sweeper",
}
ZONES = ("deck", "hand", "board", "discard")


def duel(coins=10, enemy_coins=10, turn=1, passes=0, **piles):
    cards, players = {}, []
    for prefix, held in (("", coins), ("enemy_", enemy_coins)):
        zones = {}
        for zone in ZONES:
            zones[zone] = []
            for written in piles.pop(prefix + zone, "").split():
                name = re.match(r"[\w:-]+", written)[0]
                definition = CARD_DEFINITIONS.get(name) or CARD_DEFINITIONS[LETTERS[name[0]]]
                strength = re.search(r"\((-?\d+)\)", written)
                charges = re.search(r"\[(\d+)\]", written)
                cards[name] = CardState(
                    definition.id,
                    int(strength[1]) if strength else definition.strength,
                    int(charges[1]) if charges else definition.starting_charges,
                    "?" in written,
                    written.count("!"),
                )
                zones[zone].append(name)
        players.append(PlayerState(held, **zones))
    assert not piles
    return DuelState(10, 0, players, cards, turn, passes)


def do(state, kind, card_id=None, **fields):
    """The next state, and the events as 'paid(0, g, 3), played(0, g, 0)'."""
    command = {"type": kind, "player": state.active_player, "card_id": card_id, **fields}
    after, events = resolve_command(state, command)
    return after, ", ".join(map(short, events))


def play(state, card_id, position=None, on=None, then=None):
    return do(state, "play", card_id, position=position, target_id=on, effect_target_id=then)


def short(event):
    kind, *values = dataclasses.astuple(event)
    return f"{kind.split('-')[-1]}({', '.join(str(v) for v in values if v is not None)})"


def row(state, player=0, zone="board"):
    """The zone in shorthand, with every strength."""
    cards = ((name, state.cards[name]) for name in getattr(state.players[player], zone))
    return " ".join(
        name
        + f"({card.strength})" * (card.strength is not None)
        + "?" * bool(card.hidden)
        + "!" * (card.stunned_turns or 0)
        for name, card in cards
    )
