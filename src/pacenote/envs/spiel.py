"""Games without secrets as OpenSpiel games. Importing this registers `pacenote_<game>`."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np
import pyspiel
from msgspec import Struct

from pacenote.core.chance import D6_FACES, Die, Roll
from pacenote.core.errors import BadInput, IllegalMove, quoted
from pacenote.core.game import Course
from pacenote.core.protocol import Decide, Decision, Outcome, Pending, Result
from pacenote.envs import parameters
from pacenote.envs.config import EnvConfig
from pacenote.files.options import load_options
from pacenote.kit.game import Game
from pacenote.kit.registry import from_each_game, game_of

_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)


def _game_type(game: Game, zero_sum: bool) -> Any:
    kind = pyspiel.GameType
    return kind(
        short_name=f"pacenote_{game.name}",
        long_name=game.title,
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kind.Information.PERFECT_INFORMATION,
        utility=kind.Utility.ZERO_SUM if zero_sum else kind.Utility.GENERAL_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=game.seats[-1],
        min_num_players=game.seats[0],
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=parameters.defaults(game),
    )


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, game: Game, given: Mapping[str, Any] | None = None) -> None:
        self._given = parameters.defaults(game) | dict(given or {})
        self.config = config = parameters.read(game, self._given)
        assert config.encoding.limits is not None
        limits, players = config.encoding.limits, config.players
        self._zero_sum = not config.timed and players > 1
        least, most = (-1 / (players - 1) if self._zero_sum else 0), 1
        if config.timed:
            least, most = -limits.seconds, limits.steps  # An attack earns a second for each die.
        info = pyspiel.GameInfo(
            num_distinct_actions=len(config.encoding.actions),
            max_chance_outcomes=max(len(D6_FACES), players),
            num_players=players,
            min_utility=least,
            max_utility=most,
            utility_sum=0.0 if self._zero_sum else None,
            max_game_length=limits.steps,
        )
        super().__init__(_game_type(game, self._zero_sum), info, self._given)
        self.opening = self.position(config.opening)

    def __reduce__(self) -> tuple[Any, ...]:
        return SpielGame, (self.config.game, self._given)

    def new_initial_state(self) -> "SpielState":
        return SpielState(self)

    def make_py_observer(self, kind: Any = None, params: Any = None) -> "Observer":
        if params:
            raise BadInput("an observer takes no parameters", "Leave them out")
        return Observer(self.config, recall=bool(getattr(kind, "perfect_recall", False)))

    def position(self, state: Any) -> "Position":
        return Position(state, self.config.rules.pending(state))

    def utilities(self, result: Result) -> list[float]:
        returns, players = self.config.returns(result), self.config.players
        if self._zero_sum:
            return [(share * players - 1) / (players - 1) for share in returns]
        return returns


class Position(Struct, frozen=True):
    """OpenSpiel clones and serialises a state's attributes, so this is its only one."""

    state: Any
    pending: Pending
    faces: tuple[str, ...] = ()
    """These have fallen so far in the roll. Each die is one chance node."""

    def __deepcopy__(self, memo: object) -> Self:
        return self

    @property
    def die(self) -> Die:
        assert isinstance(self.pending, Roll)
        return self.pending.dice[len(self.faces)]


class SpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: SpielGame) -> None:
        super().__init__(game)
        self.at = game.opening

    def current_player(self) -> int:
        pending = self.at.pending
        if type(pending) is Decide:
            return pending.seats[0]
        return _CHANCE if type(pending) is Roll else _TERMINAL

    def is_terminal(self) -> bool:
        return type(self.at.pending) is Result

    def returns(self) -> list[float]:
        game: SpielGame = self.get_game()
        over = self.at.pending
        return game.utilities(over) if type(over) is Result else [0.0] * game.config.players

    def chance_outcomes(self) -> list[tuple[int, float]]:
        weights = self.at.die.weights
        return [(face, weight / sum(weights)) for face, weight in enumerate(weights)]

    def _legal_actions(self, player: int) -> list[int]:
        config: EnvConfig = self.get_game().config
        return [*config.encoding.legal(config.rules.view(self.at.state, player), None)]

    def _apply_action(self, action: int) -> None:
        game, at = self.get_game(), self.at
        rules, encoding, pending = game.config.rules, game.config.encoding, at.pending
        given: Outcome | Decision
        if type(pending) is Roll and 0 <= action < len(at.die.faces):
            faces = (*at.faces, at.die.faces[action])
            if len(faces) < len(pending.dice):
                self.at = Position(at.state, pending, faces)
                return
            given = Outcome(faces)
        elif type(pending) is Decide and 0 <= action < len(encoding.actions):
            seat = pending.seats[0]
            given = Decision(seat, encoding.take(rules.view(at.state, seat), None, action))
        else:
            raise IllegalMove(f"{quoted(action)} is not an action now", "See legal_actions()")
        self.at = game.position(rules.apply(at.state, given)[0])

    def _action_to_string(self, player: int, action: int) -> str:
        if player != _CHANCE:
            return str(self.get_game().config.encoding.actions[action])
        if type(self.at.pending) is Roll and action < len(self.at.die.faces):
            return f"{self.at.die.name}: {self.at.die.faces[action]}"
        return f"face {action + 1}"

    def __str__(self) -> str:
        return " ".join([repr(self.at.state), *self.at.faces])


class Observer:
    def __init__(self, config: EnvConfig, recall: bool) -> None:
        self._config, self._recall = config, recall
        size = 0 if recall else sum(feature.size for feature in config.encoding.features)
        self.tensor = np.zeros(size, np.float32)
        self.dict = {} if recall else {"observation": self.tensor}

    def set_from(self, state: SpielState, player: int) -> None:
        if not self._recall:
            view = self._config.rules.view(state.at.state, player)
            self.tensor[:] = np.frombuffer(self._config.encoding.observe(view, None), np.float32)

    def string_from(self, state: SpielState, player: int) -> str:
        return str(state.history_str() if self._recall else state)


_GAMES = [game for game, kind in from_each_game(lambda g: g.encoding()).items() if kind.face_up]


def load(course: Course, players: int, reward: str | None, settings: dict[str, Any]) -> SpielGame:
    game = game_of(course)
    if game not in _GAMES:
        cure = f"Use pettingzoo_env, or a course for {' or '.join(each.name for each in _GAMES)}"
        raise BadInput(f"{game.title} has sealed orders or no encoding made for OpenSpiel", cure)
    config = EnvConfig(course, load_options(game, settings), players, reward)
    return SpielGame(game, parameters.write(config))


def _register(game: Game) -> None:
    # OpenSpiel drops its factories after Python has shut down, which only a class survives.
    class Registered(SpielGame):
        def __init__(self, given: Mapping[str, Any] | None = None) -> None:
            super().__init__(game, given)

    pyspiel.register_game(_game_type(game, not game.encoding().timed), Registered)


for _game in _GAMES:
    _register(_game)
