"""A race as a PettingZoo environment, with an agent in every seat."""

from collections.abc import Mapping
from random import Random
from typing import Any

from gymnasium import spaces
from gymnasium.utils import EzPickle
from pettingzoo import AECEnv

from pacenote.core.errors import BadInput
from pacenote.core.game import Course
from pacenote.core.match import Seat
from pacenote.envs.base import ANY_ACTION, RENDER_MODES, BaseRaceEnv, Observation
from pacenote.envs.config import EnvConfig, whole
from pacenote.envs.episode import Episode
from pacenote.files.options import load_options
from pacenote.kit.registry import game_of

_PROBE = {"options": 1}
"""PettingZoo's own `api_test` resets with these options, and fails whatever refuses them."""


class ZooRace(BaseRaceEnv, AECEnv, EzPickle):  # type: ignore[misc]
    """It checks the order of calls and each action itself, so it needs no wrappers."""

    def __init__(
        self,
        course: Course,
        players: int,
        reward: str | None,
        max_steps: int | None,
        render_mode: str | None,
        settings: Mapping[str, object],
    ) -> None:
        EzPickle.__init__(self, course, players, reward, max_steps, render_mode, settings)
        config = EnvConfig(course, load_options(game_of(course), settings), players, reward)
        self.possible_agents = [f"player_{seat}" for seat in range(config.players)]
        self._set_up(config, settings, [*map(Seat, self.possible_agents)], max_steps, render_mode)
        self.metadata = {
            "name": f"pacenote_{course.game}_v0",
            "render_modes": [*RENDER_MODES],
            "render_fps": 2,
            "is_parallelizable": False,
        }
        self._seat_of = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.observation_spaces = {agent: self._observation_space() for agent in self._seat_of}
        self.action_spaces: dict[str, spaces.Discrete[Any]] = {
            agent: spaces.Discrete(len(self.action_names)) for agent in self._seat_of
        }
        self._dice = Random()
        self._ended = False

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[Any]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """`options` give this race alone another `course`, or other options of the game."""
        config = self._asked_for(None if options == _PROBE else options)
        if seed is not None:
            self._dice.seed(whole(seed, 0, None, "seed"))
        self._use(config)
        self._begin(episode := Episode(self._config, self._dice, {}))
        self.agents = agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in agents}
        self.agent_selection = agents[episode.seat]
        self._ended = False
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        episode, seat = self._episode or self._started(), self._seat_of[agent]
        due = seat == episode.seat and not self._ended
        return self._observation(episode, seat, (episode.legal or ANY_ACTION) if due else ())

    def step(self, action: Any) -> None:
        episode = self._episode or self._started()
        if self._ended or self.terminations[agent := self.agent_selection]:
            # A wrapper may have ended it.
            if not self.agents:
                raise BadInput("the race is over", "Call reset() for another")
            self._ended = True
            self._was_dead_step(action)
            return
        if (action := self._number(action)) in episode.legal:
            episode.act(action)
        elif episode.result is None:
            raise self._refusal(action, episode.legal)
        self._steps += 1
        self.rewards[agent] = self._cumulative_rewards[agent] = 0.0
        if episode.result is not None or self._steps == self._max_steps:
            self._end(episode)
        else:
            self.agent_selection = agent = self.possible_agents[episode.seat]
            if self._config.timed:
                # Each is paid as its turn comes, which is when `last` tells it.
                total = -self._config.encoding.clock(episode.view)
                if total != self._paid[episode.seat]:
                    owed = self._owed(episode.seat, total)
                    self.rewards[agent] = self._cumulative_rewards[agent] = owed
        if self.render_mode == "human":
            self.render()

    def _end(self, episode: Episode) -> None:
        self._ended = True
        flags = self.truncations if episode.result is None else self.terminations
        for seat, total in enumerate(self._totals(episode)):
            agent = self.possible_agents[seat]
            self.rewards[agent] = self._cumulative_rewards[agent] = self._owed(seat, total)
            self.infos[agent], flags[agent] = self._standing(episode, seat), True
