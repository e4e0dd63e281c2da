"""Watching a game's random play, to learn what its actions and its views can hold."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cardecs.cards.card import Card
from cardecs.cards.chance import Chance
from cardecs.errors import SetupError
from cardecs.learning.meanings import Presets, Sliders
from cardecs.learning.sight import Sight
from cardecs.rules.actions import Action
from cardecs.rules.game import Game
from cardecs.rules.table import Table

_SEED = 1 << 40
_FEWEST_GAMES = 10


class Sample(NamedTuple):
    sight: Sight
    actions: Sequence[Action]
    presets: Presets


@dataclass
class Survey:
    samples: list[Sample] = field(default_factory=list)
    cards: dict[str, Card] = field(default_factory=dict)
    """Every card that came into any game, by its code."""
    sliders: Sliders = field(default_factory=Sliders)


def survey_of(game: Game, options: Mapping[str, object], steps: int) -> Survey:
    """Its seeds are fixed, so the same rules give the same spaces on every machine."""
    survey, chance = Survey(), Chance(_SEED)
    for deal in range(steps):
        table = game._start_unwatched(_SEED + 1 + deal, options)
        for _ in range(max(1, steps // _FEWEST_GAMES)):
            seat, actions = next_to_act(table, chance)
            presets = survey.sliders.presets(table, seat, actions)
            survey.samples.append(Sample(Sight(table.view(seat)), actions, presets))
            if not actions or len(survey.samples) >= steps:
                break
            # Each kind is as likely as another, or the kind with most choices would be all we saw.
            kinds = list(dict.fromkeys(map(type, actions)))
            kind = kinds[chance.below(len(kinds))]
            choices = [action for action in actions if type(action) is kind]
            table.do(choices[chance.below(len(choices))], seat)
        survey.cards.update(
            {card.code: card.card for card in table._cards.values() if card.get(Card)}
        )
        if len(survey.samples) >= steps:
            break
    if not any(sample.actions for sample in survey.samples):
        raise SetupError(f"{game.name!r} offers no action to learn. Give it a legal one.")
    return survey


def next_to_act(table: Table, chance: Chance) -> tuple[int, list[Action]]:
    """A seat and its legal actions, of which there are none once play has ended."""
    if table.turn is not None:
        return table.turn, table.legal_actions(table.turn)
    for seat in chance.shuffled(range(table.seats)):
        if actions := table.legal_actions(seat):
            return seat, actions
    return 0, []
