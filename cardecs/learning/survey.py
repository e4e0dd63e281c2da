"""Watching a game's random play, to learn what its actions and its views can hold."""

import dataclasses
import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cardecs.cards.card import Card
from cardecs.cards.chance import Chance
from cardecs.errors import SetupError
from cardecs.learning.meanings import Presets, Sliders
from cardecs.learning.sight import Sight
from cardecs.rules.actions import Action
from cardecs.rules.declaration import declaration_of
from cardecs.rules.engine import engine_of
from cardecs.rules.game import Game
from cardecs.rules.seating import any_seat
from cardecs.rules.starting import start_unwatched
from cardecs.rules.table import Table

_SEED = 1 << 40
_FEWEST_GAMES = 10
_CARDS_A_STRIDE = 100
_SECOND_THOUGHTS = 4


class Sample(NamedTuple):
    sight: Sight
    actions: Sequence[Action]
    presets: Presets


@dataclass
class Survey:
    samples: list[Sample] = field(default_factory=list)
    cards: dict[str, Card] = field(default_factory=dict)
    """Every card that came into any game, by its code."""
    plain_kinds: list[str] = field(default_factory=list)
    """The actions that have no fields, which are listed however rare they are."""
    sliders: Sliders = field(default_factory=Sliders)


def survey_of(game: Game, options: Mapping[str, object], steps: int) -> Survey:
    """Its seeds are fixed, so the same rules give the same spaces on every machine."""
    survey, chance = Survey(), Chance(_SEED)
    kinds: Mapping[str, Any] = declaration_of(game).actions
    survey.plain_kinds = [name for name, kind in kinds.items() if not dataclasses.fields(kind)]
    left, met = steps, set[str]()
    for deal in itertools.count(1):
        table = start_unwatched(game, _SEED + deal, options)
        tastes = {kind: 0.01 + chance.random() ** 3 for kind in kinds.values()}
        # The view of a six-deck shoe is dear, and changes little in a step.
        stride = 1 + len(engine_of(table).pieces.cards) // _CARDS_A_STRIDE
        for step in range(min(left, max(1, steps // _FEWEST_GAMES))):
            left -= 1
            seat, actions = next_to_act(table, chance)
            if step % stride == 0 or not actions or not met.issuperset(map(repr, actions)):
                presets = survey.sliders.presets(table, seat, actions)
                survey.samples.append(Sample(Sight(table, seat), actions, presets))
                met.update(map(repr, actions if stride > 1 else ()))
            if not actions:
                break
            action = _to_taste(actions, tastes, chance)
            # Random play often loses at once, and would never see a late game.
            for _ in range(_SECOND_THOUGHTS * (deal % 2)):
                if not _would_end(table, action, seat):
                    break
                action = _to_taste(actions, {}, chance)
            table.do(action, seat)
        cards = (held.get(Card) for held in engine_of(table).pieces.cards.values())
        survey.cards.update({card.code: card for card in cards if card})
        if not left:
            break
    if not any(sample.actions for sample in survey.samples):
        raise SetupError(f"{game.name!r} offers no action to learn. Give it a legal one.")
    return survey


def next_to_act(table: Table, chance: Chance) -> tuple[int, list[Action]]:
    """A seat and its legal actions, of which there are none once play has ended."""
    if table.turn is not None:
        return table.turn, table.legal_actions(table.turn)
    seat, actions = any_seat(table.seats, chance, lambda seat: table.legal_actions(seat) or None)
    return seat, actions or []


def _to_taste(actions: Sequence[Action], tastes: Mapping[type, float], chance: Chance) -> Action:
    """The kind comes first, or the one with most choices would crowd out the rest."""
    kind = chance.pick({type(action): tastes.get(type(action), 1.0) for action in actions})
    choices = [action for action in actions if type(action) is kind]
    return choices[chance.below(len(choices))]


def _would_end(table: Table, action: Action, seat: int) -> bool:
    beats = engine_of(table).attempt(action, seat)
    is_over = table.over
    engine_of(table).revert(beats)
    return is_over
