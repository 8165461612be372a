"""A race as a Gymnasium environment: one agent, with bots in the other seats."""

from random import Random
from typing import Any

import numpy as np
from gymnasium import Env, spaces
from gymnasium.envs.registration import EnvSpec, register, registry
from gymnasium.utils import EzPickle
from numpy.typing import NDArray

from pacenote.core.errors import BadInput, at
from pacenote.core.game import Course
from pacenote.core.match import Seat
from pacenote.core.protocol import Decision
from pacenote.core.schema import fold
from pacenote.envs.base import ANY_ACTION, RENDER_MODES, BaseRaceEnv, Observation
from pacenote.envs.config import EnvConfig, whole
from pacenote.envs.episode import Episode
from pacenote.files.options import load_options
from pacenote.files.plugins import game_names
from pacenote.kit.registry import game_of
from pacenote.library.catalogue import FilePath, as_course
from pacenote.library.seats import SeatsGiven, read_bots

_ENTRY_POINT = f"{__name__}:GymRace"


def env_id(game: str) -> str:
    return f"pacenote/{game}-v0"


def register_games() -> None:
    """Let `gymnasium.make` find every installed game, without loading any."""
    for game in game_names():
        if env_id(game) not in registry:
            register(env_id(game), _ENTRY_POINT, kwargs={"course": game, "registered_as": game})


class GymRace(BaseRaceEnv, Env[Observation, Any], EzPickle):
    """A masked action resigns the race, since Gymnasium lets an agent take any action."""

    metadata = {"render_modes": [*RENDER_MODES], "render_fps": 2}  # noqa: RUF012 - as in `Env`

    def __init__(
        self,
        course: Course | FilePath,
        *,
        opponents: SeatsGiven | None = None,
        seat: int = 0,
        reward: str | None = None,
        max_steps: int | None = None,
        render_mode: str | None = None,
        registered_as: str | None = None,
        **settings: object,
    ) -> None:
        course = as_course(course)
        game = game_of(course)
        if registered_as not in (None, game.name):
            problem = f"it is for {game.name}, not {registered_as}"
            raise BadInput(problem, f"Make {env_id(game.name)}", "course")
        given = {"opponents": opponents, "seat": seat, "reward": reward, "max_steps": max_steps}
        kwargs = {"course": course, "render_mode": render_mode, **given, **settings}
        EzPickle.__init__(self, **kwargs)
        options = load_options(game, settings)
        if opponents is None:
            fewest = game.seats[0]
            alone = game.seats[-1] == 1 or EnvConfig(course, options, fewest, None).timed
            opponents = ("club",) * max(fewest - 1, not alone)
        with at("opponents"):
            lineup = read_bots(game, options, opponents or ())
        if len(lineup.seats) + 1 not in game.seats:
            cure = f"Name {game.seats[0] - 1} to {game.seats[-1] - 1} bots"
            raise BadInput(f"{game.title} cannot have {len(lineup.seats)}", cure, "opponents")
        config = EnvConfig(course, options, len(lineup.seats) + 1, reward)
        self._seat = seat = whole(seat, 0, len(lineup.seats), "seat")
        seats = (*lineup.seats[:seat], Seat("Agent"), *lineup.seats[seat:])
        self._set_up(config, settings, seats, max_steps, render_mode)
        kinds = {n: each.bot for n, each in enumerate(seats) if each.bot}
        self._guests = {n: lineup.guests[fold(k)] for n, k in kinds.items() if k not in game.bots}
        self._rivals = {n: kind for n, kind in kinds.items() if n not in self._guests}
        self._opponents, self._picks = opponents or (), lineup.picks
        self.metadata = dict(self.metadata)  # Vector environments write in it.
        self.observation_space = self._observation_space()  # type: ignore[assignment]
        self.action_space = spaces.Discrete(len(self.action_names))
        self.spec = EnvSpec(env_id(game.name), _ENTRY_POINT, kwargs=kwargs)
        self._ended = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """`options` give this race alone another `course`, or other options of the game."""
        config, picks = self._asked_for(options), self._picks
        if picks and config is not self._usual:
            with at("opponents"):  # What they drive depends on the options.
                picks = read_bots(config.game, config.options, self._opponents).picks
        Env.reset(self, seed=None if seed is None else whole(seed, 0, None, "seed"))
        self._use(config)
        dice = Random(int(self.np_random.integers(1 << 63)))
        bots = {n: self._bot(kind) for n, kind in self._rivals.items()}
        # A user's own class is promised a new instance for each race.
        bots |= {n: guest(config.rules) for n, guest in self._guests.items()}
        seated = [Decision(p.seat + (p.seat >= self._seat), p.move) for p in picks]
        self._begin(episode := Episode(config, dice, bots, seated))
        self._ended = False
        return self._shown(episode), {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        episode, config, seat = self._started(), self._config, self._seat
        if self._ended:
            raise BadInput("the race is over", "Call reset() for another")
        info: dict[str, Any] = {}
        if (action := self._number(action)) in episode.legal:
            episode.act(action)
        elif episode.result is None:
            info["illegal_action"] = str(self._refusal(action, episode.legal))
            episode.resign()
        self._steps += 1
        over = episode.result is not None
        self._ended = over or self._steps == self._max_steps
        if self._ended:
            total = self._totals(episode)[seat]
            info |= self._standing(episode, seat)
        else:
            total = -config.encoding.clock(episode.view) if config.timed else 0.0
        return self._shown(episode), self._owed(seat, total), over, self._ended and not over, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Return the mask by the name that maskable learners look for."""
        return self._new_mask(self._legal(self._started())).astype(bool)

    def _legal(self, episode: Episode) -> tuple[int, ...]:
        # A learner that bootstraps from a truncated race needs the mask that it would have had.
        return episode.legal or (() if self._ended else ANY_ACTION)

    def _shown(self, episode: Episode) -> Observation:
        if self.render_mode == "human":
            self.render()
        return self._observation(episode, self._seat, self._legal(episode))
