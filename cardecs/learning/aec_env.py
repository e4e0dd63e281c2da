"""A game as PettingZoo's agent-environment cycle."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pettingzoo
from gymnasium import spaces
from gymnasium.utils import EzPickle
from numpy.typing import NDArray

from cardecs.learning.arena import RENDER_MODES, Arena, Reward
from cardecs.rules.actions import Action
from cardecs.rules.game import Game
from cardecs.rules.table import Table


class AECEnv(pettingzoo.AECEnv, EzPickle):  # type: ignore[misc]
    """Seat N is the agent "player_N". An index that is masked raises RefusedError.

    `reward` is "win", "score", or a function `(table)` whose number for each seat is paid as it
    changes. `survey` is how many steps of random play are watched to size the two spaces.
    """

    def __init__(
        self,
        game: Game | str | Path,
        *,
        options: Mapping[str, object] | None = None,
        reward: Reward | None = None,
        max_steps: int | None = None,
        survey: int = 4000,
        render_mode: str | None = None,
        size: tuple[int, int] = (960, 540),
    ) -> None:
        super().__init__()
        EzPickle.__init__(
            self,
            game,
            options=options,
            reward=reward,
            max_steps=max_steps,
            survey=survey,
            render_mode=render_mode,
            size=size,
        )
        arena = self._arena = Arena(game, options, reward, max_steps, survey, render_mode, size)
        self.render_mode = render_mode
        self.metadata = {
            "name": arena.game.name,
            "render_modes": RENDER_MODES,
            "render_fps": 2,
            "is_parallelizable": False,
        }
        self.action_names = tuple(arena.actions.names)
        self.feature_names = tuple(arena.features.names)
        self.possible_agents = [f"player_{seat}" for seat in range(arena.seats)]
        self.agents: list[str] = []
        count = len(self.action_names)
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=arena.observation_space(),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in self.possible_agents
        }

    @property
    def table(self) -> Table:
        """The game under way, secrets and all. Read it, and leave the acting to `step`."""
        return self._arena.table

    def choices(self) -> dict[int, Action | None]:
        """The action that each legal index would make now. None turns to more spares."""
        return self._arena.choices(self._arena.seat)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """The features and the action mask."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """An index into `action_names`."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """`options` is not used. A game's options shape the spaces, so they are given once."""
        self._arena.deal(seed, is_ready=lambda: not self._arena.has_ended)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[self._arena.seat]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._arena.show_a_person(self._arena.seat)

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """Made from that seat's view alone."""
        seat = self.possible_agents.index(agent)
        return {"observation": self._arena.observe(seat), "action_mask": self._arena.mask(seat)}

    def step(self, action: Any) -> None:
        """Act for `agent_selection`."""
        arena = self._arena
        arena.require_play(bool(self.agents))
        if arena.has_ended or arena.is_cut_short:
            self._was_dead_step(action)
            return
        arena.choose(action)
        self._cumulative_rewards[self.agent_selection] = 0.0
        self.rewards = dict(zip(self.agents, arena.take_rewards(), strict=True))
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, arena.has_ended)
        self.truncations = dict.fromkeys(self.agents, arena.is_cut_short)
        self.agent_selection = self.agents[arena.seat]
        arena.show_a_person(arena.seat)

    def render(self) -> str | NDArray[np.uint8] | None:
        """Text is the view of the seat to act, and a picture is seat 0's."""
        return self._arena.render(self._arena.seat)

    def close(self) -> None:
        """Free the renderer, if one was opened."""
        self._arena.close()
