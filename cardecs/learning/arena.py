"""One game after another, with indices for actions and vectors for views."""

import dataclasses
import functools
import operator
import warnings
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from cardecs._util.text import quote, unknown
from cardecs.ai.score_sign import score_sign
from cardecs.authoring.catalogue import find_game
from cardecs.cards.chance import Chance
from cardecs.errors import InputError, RefusedError, SetupError
from cardecs.learning.action_list import ActionList, Choices
from cardecs.learning.features import LIMIT, Features
from cardecs.learning.meanings import Sliders
from cardecs.learning.rendering import Camera, as_text
from cardecs.learning.sight import Sight
from cardecs.learning.survey import next_to_act, survey_of
from cardecs.rules.actions import Action
from cardecs.rules.declaration import declaration_of
from cardecs.rules.engine import history_of
from cardecs.rules.game import Game
from cardecs.rules.options import read_options
from cardecs.rules.starting import start_unwatched
from cardecs.rules.table import Table
from cardecs.simulation.limits import STRETCH, limits_for, progress_of

RENDER_MODES = ["rgb_array", "ansi", "human"]
_MOST_DEALS = 1000

Reward = Literal["win", "score"] | Callable[[Table], Sequence[float]]


class Arena:
    def __init__(
        self,
        game: Game | str | Path,
        options: Mapping[str, object] | None,
        reward: Reward | None,
        max_steps: int | None,
        survey: int,
        render_mode: str | None,
        size: tuple[int, int],
    ) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise InputError(unknown("render mode", render_mode, RENDER_MODES))
        if type(survey) is not int or survey < 1:
            raise InputError(f"A survey cannot be {quote(survey)} steps long. Give 1 or more.")
        self.game = find_game(game)
        declared = declaration_of(self.game)
        self._options = {**declared.simulation_options, **(options or {})}
        self._limits = limits_for(self.game, self._options, max_steps)
        self._worth = _worth_by(reward or ("score" if declared.result else "win"))
        chosen = tuple(
            dataclasses.asdict(read_options(declared.options_class, self._options)).items()
        )
        self.actions, self.features, self._sliders, self.seats = _spaces_of(
            self.game, chosen, survey
        )
        self._render_mode, self._size = render_mode, size
        self._camera: Camera | None = None
        self._table: Table | None = None
        self._shown: Table | None = None
        self.chance = Chance()
        self.seat = 0
        """The seat to act."""
        self.legal: list[Action] = []
        self.is_cut_short = False
        self._progress: object = None
        self._choices: Choices | None = None
        self._sights: dict[int, Sight] = {}
        self._page = self._steps = 0

    @property
    def table(self) -> Table:
        if self._table is None:
            raise InputError("The environment has no game yet. Call reset() first.")
        return self._table

    @property
    def has_ended(self) -> bool:
        return not self.legal

    def require_play(self, is_playing: bool) -> None:
        if not is_playing:
            raise InputError("No game is under way. Call reset() before step().")

    def observation_space(self) -> spaces.Space[Any]:
        return spaces.Box(-LIMIT, LIMIT, (len(self.features.names),), np.float32)

    def deal(self, seed: int | None, is_ready: Callable[[], bool]) -> None:
        """A seed deals as `cardecs play --seed` does, and fixes the deals that follow.

        An episode cannot be over when it begins, so a deal that is never ready is passed over.
        """
        if seed is not None:
            seed = operator.index(seed)
            self.chance = Chance(1 << 255 | Chance(seed).seed)
        for _ in range(_MOST_DEALS):
            seed = 1 << 52 | self.chance.below(1 << 52) if seed is None else seed
            self._table, self._shown = start_unwatched(self.game, seed, self._options), None
            self._steps, self._progress, self.is_cut_short = 0, None, False
            self._look()
            self._paid = self._worth(self.table, False)
            if is_ready():
                return
            seed = None
        raise SetupError(f"In {_MOST_DEALS} deals of {self.game.name!r}, the agent had no action.")

    def observe(self, seat: int) -> NDArray[np.float32]:
        return self.features.vector(self._sight(seat))

    def choices(self, seat: int) -> dict[int, Action | None]:
        if seat != self.seat or self._table is None or not self.legal:
            return {}
        if self._choices is None:
            presets = self._sliders.presets(self.table, seat, self.legal)
            self._choices = self.actions.choices(self._sight(seat), self.legal, presets)
            if self._choices.unlisted:
                warnings.warn(
                    f"Some actions of {self.game.name!r} have no index of their own, and take "
                    "spare ones. A longer `survey` may list them.",
                    stacklevel=1,
                )
        return self.actions.on_page(self._choices, self._page)

    def mask(self, seat: int) -> NDArray[np.int8]:
        mask = np.zeros(len(self.actions.names), np.int8)
        mask[list(self.choices(seat))] = 1
        return mask

    def choose(self, given: Any) -> None:
        """Raises RefusedError, and changes nothing, if the index is masked."""
        try:
            index = operator.index(given)
        except TypeError:
            raise InputError(
                f"{quote(given)} is not an action's index. Give a whole number."
            ) from None
        names, choices = self.actions.names, self.choices(self.seat)
        if not 0 <= index < len(names):
            raise InputError(f"There is no action {index}. Give 0 to {len(names) - 1}.")
        if index not in choices:
            raise RefusedError(f"Action {index}, {names[index]}, is not legal now. See the mask.")
        if (action := choices[index]) is None:
            self._page += 1
            self.count_step()
        else:
            self.do(action)

    def do(self, action: Action) -> None:
        self.table.do(action, self.seat)
        self._look()
        self.count_step()

    def count_step(self) -> None:
        self._steps += 1
        is_circling = False
        if self._limits.stops_circling and self._steps % STRETCH == 0:
            before, self._progress = self._progress, progress_of(self.table)
            is_circling = before == self._progress
        self.is_cut_short = not self.has_ended and (
            is_circling or self._steps >= self._limits.steps
        )

    def take_rewards(self) -> list[float]:
        """What each seat has earned since this was last asked."""
        before = self._paid
        self._paid = self._worth(self.table, self.has_ended or self.is_cut_short)
        return [float(now - then) for now, then in zip(self._paid, before, strict=True)]

    def render(self, seat: int) -> str | NDArray[np.uint8] | None:
        if self._render_mode is None:
            warnings.warn("There is nothing to render. Give a render_mode.", stacklevel=3)
            return None
        # Display systems run on a second table, so that rendering cannot change an observation.
        shown = self._shown = self._shown or self.game.start(
            seed=self.table.seed, options=self._options
        )
        for entry in history_of(self.table).done[len(history_of(shown).done) :]:
            shown.do(entry.action, entry.seat)
        if self._render_mode == "ansi":
            return as_text(shown.view(seat))
        if self._render_mode == "human":
            print(as_text(shown.view(seat)), end="\n\n")
            return None
        self._camera = self._camera or Camera(shown, self._size)
        return self._camera.picture(shown)

    def show_a_person(self, seat: int) -> None:
        """In "human" mode an environment renders by itself, after each reset and step."""
        if self._render_mode == "human":
            self.render(seat)

    def close(self) -> None:
        if self._camera is not None:
            self._camera.close()
        self._camera = None

    def _look(self) -> None:
        self.seat, self.legal = next_to_act(self.table, self.chance)
        self._choices, self._sights, self._page = None, {}, 0

    def _sight(self, seat: int) -> Sight:
        table = self.table
        if seat not in self._sights:
            self._sights[seat] = Sight(table, seat)
        return self._sights[seat]


@functools.lru_cache(maxsize=8)
def _spaces_of(
    game: Game, options: tuple[tuple[str, object], ...], steps: int
) -> tuple[ActionList, Features, Sliders, int]:
    survey = survey_of(game, dict(options), steps)
    actions = ActionList(survey)
    return actions, Features(survey, actions.places), survey.sliders, survey.samples[0].sight.seats


def _worth_by(reward: Reward) -> Callable[[Table, bool], Sequence[float]]:
    """A function of the table and of whether play has stopped. Its changes are the rewards."""

    def win(table: Table, has_stopped: bool) -> Sequence[float]:
        loss = -1.0 if table.winners else 0.0
        return [1.0 if seat in table.winners else loss for seat in range(table.seats)]

    def score(table: Table, has_stopped: bool) -> Sequence[float]:
        if declaration_of(table.game).result is None:
            return [points and points * score_sign(table) for points in table.scores]
        # A declared result is written for a game's end, and may mean nothing before it.
        return declaration_of(table.game).result_of(table) if has_stopped else [0.0] * table.seats

    if callable(reward):
        return lambda table, _: list(reward(table))
    if reward not in ("win", "score"):
        raise InputError(unknown("reward", reward, ("win", "score")))
    return win if reward == "win" else score
