"""What the PettingZoo and Gymnasium environments share."""

from collections.abc import Mapping, Sequence
from operator import index
from os import PathLike
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from pacenote.core.errors import BadInput, IllegalMove, at, nearest, quoted
from pacenote.core.game import Course
from pacenote.core.match import Dice, Match, Seat
from pacenote.core.protocol import Bot
from pacenote.core.record import write_record
from pacenote.envs.config import EnvConfig, whole
from pacenote.envs.episode import Episode
from pacenote.files.options import load_options, overlaid
from pacenote.kit.places import places
from pacenote.library.catalogue import as_course

Observation = dict[str, NDArray[Any]]

RENDER_MODES = ("ansi", "human", "rgb_array")
ANY_ACTION = (0,)
"""This is the mask of a race that ended before any agent had a choice. One step collects it."""

_FIXED = ("players", "opponents", "seat", "reward", "max_steps", "render_mode")
_MOST_NAMED = 12
_MOST_MASKS = 1 << 14
_FLOAT = np.dtype(np.float32)


class BaseRaceEnv:
    action_names: Sequence[str]
    features: Mapping[str, slice]
    """It says where each named feature lies in an observation."""
    render_mode: str | None

    def _set_up(
        self,
        config: EnvConfig,
        settings: Mapping[str, object],
        seats: Sequence[Seat],
        max_steps: int | None,
        render_mode: str | None,
    ) -> None:
        if render_mode not in (None, *RENDER_MODES):
            cure = nearest(str(render_mode), RENDER_MODES)
            raise BadInput(f"there is no mode {quoted(render_mode)}", cure, "render_mode")
        if render_mode == "rgb_array":
            import pacenote.envs.picture  # noqa: F401 - so that a missing extra is told now
        self._config, self._seats, self.render_mode = config, seats, render_mode
        self._max_steps = None if max_steps is None else whole(max_steps, 1, None, "max_steps")
        self.action_names, self.features = tuple(config.encoding.actions), config.slices
        self._usual, self._settings = config, settings
        self._observe = config.encoding.observe
        self._episode: Episode | None = None
        self._match: Match | None = None
        self._masks: dict[tuple[int, ...], NDArray[np.int8]] = {}
        self._bots: dict[str, Bot] = {}

    def _asked_for(self, options: object) -> EnvConfig:
        """Return the race that `reset`'s options ask for, changing nothing yet."""
        if options is None:
            return self._usual
        if not isinstance(options, Mapping):
            raise BadInput(f"{quoted(options)} will not do", "Give a dict", "options")
        for key in _FIXED:
            if key in options:
                cure = "Give it when you make the environment"
                raise BadInput(f"{key} cannot change between races", cure, "options")
        usual, settings = self._usual, {str(key): value for key, value in options.items()}
        named = settings.pop("course", usual.course)
        with at("options, course"):
            if not isinstance(named, Course | str | PathLike):
                raise BadInput(f"{quoted(named)} will not do", "Give a Course, a name or a path")
            if (course := as_course(named)).game != usual.course.game:
                problem = f"it is for {course.game}, not {usual.course.game}"
                raise BadInput(problem, f"Name one such as {usual.game.default_course}")
        chosen = usual.options
        if settings:
            chosen = load_options(usual.game, overlaid(self._settings, settings))
        for config in (usual, self._config):
            if (config.course, config.options) == (course, chosen):
                return config
        with at("options"):
            return usual.changed(course, chosen)

    def _use(self, config: EnvConfig) -> None:
        if config is not self._config:
            self._config, self._observe, self._bots = config, config.encoding.observe, {}

    def _begin(self, episode: Episode) -> None:
        self._episode, self._match = episode, None
        self._steps = 0
        self._paid = [0.0] * self._config.players

    def _started(self) -> Episode:
        if self._episode is None:
            raise BadInput("no race has begun", "Call reset() first")
        return self._episode

    def _observation_space(self) -> spaces.Dict:
        features = self._config.encoding.features
        sizes = [feature.size for feature in features]
        low = np.repeat([feature.low for feature in features], sizes).astype(np.float32)
        high = np.repeat([feature.high for feature in features], sizes).astype(np.float32)
        mask = spaces.Box(0, 1, (len(self.action_names),), np.int8)
        return spaces.Dict({"observation": spaces.Box(low, high), "action_mask": mask})

    def _observation(self, episode: Episode, seat: int, legal: tuple[int, ...]) -> Observation:
        if seat == episode.seat and episode.result is None:
            seen = self._observe(episode.view, episode.begun)
        else:
            seen = self._observe(self._config.rules.view(episode.state, seat), None)
        if (mask := self._masks.get(legal)) is None:
            mask = self._new_mask(legal)
        return {"observation": np.frombuffer(bytearray(seen), _FLOAT), "action_mask": mask.copy()}

    def _new_mask(self, legal: tuple[int, ...]) -> NDArray[np.int8]:
        if len(self._masks) >= _MOST_MASKS:
            self._masks.clear()
        mask = self._masks[legal] = np.zeros(len(self.action_names), np.int8)
        mask[list(legal)] = 1
        return mask

    def _number(self, action: Any) -> int:
        try:
            if 0 <= (number := index(action)) < len(self.action_names):
                return number
        except TypeError:
            pass
        cure = f"Give a whole number from 0 to {len(self.action_names) - 1}"
        raise IllegalMove(f"{quoted(action)} is not an action", cure)

    def _refusal(self, action: int, legal: Sequence[int]) -> IllegalMove:
        named = [f"{each} ({quoted(self.action_names[each])})" for each in (action, *legal)]
        more = ", ..." * (len(legal) > _MOST_NAMED)
        cure = f"Take one that action_mask marks: {', '.join(named[1 : _MOST_NAMED + 1])}{more}"
        return IllegalMove(f"action {named[0]} is not legal now", cure)

    def _owed(self, seat: int, total: float) -> float:
        """Return what brings the seat's rewards in this race up to `total`."""
        owed, self._paid[seat] = total - self._paid[seat], total
        return owed

    def _totals(self, episode: Episode) -> list[float]:
        """Return each seat's return, at the end or at a truncation."""
        config = self._config
        if episode.result is not None:
            return config.returns(episode.result)
        views = (config.rules.view(episode.state, seat) for seat in range(config.players))
        return [-config.encoding.clock(view) if config.timed else 0.0 for view in views]

    def _standing(self, episode: Episode, seat: int) -> dict[str, Any]:
        if episode.result is None:
            return {}
        place, row = next(each for each in places(episode.result.standings) if each[1].seat == seat)
        # Gymnasium's vector environments gather each key in an array, which cannot hold a None.
        return {"place": place or 0, "finished": row.finished, "reason": row.reason}

    def _bot(self, name: str) -> Bot:
        game = self._config.game
        if (name := game.bot_name(name)) not in self._bots:
            self._bots[name] = game.bots[name](self._config.rules)
        return self._bots[name]

    def _replayed(self) -> Match:
        """Return the race with its events, which a step has no time to keep."""
        inputs, config = self._started().inputs, self._config
        if self._match is None:
            self._match = Match(config.course, config.options, self._seats, Dice.seeded(0))
        for given in inputs[len(self._match.steps) :]:
            self._match.play(given)
        return self._match

    def demonstrate(self, bot: str = "club") -> list[int]:
        """Return the actions with which a bot would make the move that is due, playing none."""
        episode = self._started()
        if episode.result is not None:
            return [*ANY_ACTION]
        if episode.begun is not None:
            raise BadInput("a move is half made", "Ask before its first action, and take them all")
        move = self._bot(bot).choose(episode.view, Random(len(episode.inputs)))
        return self._config.encoding.spell(episode.view, move)

    def record(self) -> str:
        """Return the race so far as JSON, for `pacenote replay` and `pacenote review`."""
        match = self._replayed()
        match.reseed(0)  # No roll was a committed seed's.
        return write_record(match)

    def render(self) -> Any:
        if self.render_mode is None:
            raise BadInput("there is no render_mode", f"Give one of: {', '.join(RENDER_MODES)}")
        if self.render_mode == "rgb_array":
            from pacenote.envs.picture import picture

            return picture(self._replayed())
        from pacenote.envs.text import text

        shown = text(self._replayed(), self._started().seat)
        return shown if self.render_mode == "ansi" else print(shown)

    def close(self) -> None:
        """Nothing is held open."""
