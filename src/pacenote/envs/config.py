"""What stays fixed from one race to the next: the rules, their encoding and the stakes."""

from collections.abc import Mapping
from itertools import accumulate
from numbers import Integral
from typing import Any, Literal, get_args

from pacenote.core.errors import BadInput, nearest, quoted
from pacenote.core.game import Course
from pacenote.core.protocol import Result
from pacenote.kit.encoding import Encoding
from pacenote.kit.registry import game_of

Reward = Literal["seconds", "win"]


def whole(value: object, least: int, most: int | None, name: str) -> int:
    if isinstance(value, Integral) and not isinstance(value, bool):
        number = int(value)
        if least <= number and (most is None or number <= most):
            return number
    span = f"of at least {least}" if most is None else f"from {least} to {most}"
    raise BadInput(f"{quoted(value)} will not do", f"Give a whole number {span}", name)


class EnvConfig:
    def __init__(self, course: Course, options: Any, players: int, reward: str | None) -> None:
        self.course, self.options = course, options
        self.game, layout = game_of(course), course.layout
        self.players = whole(players, self.game.seats[0], self.game.seats[-1], "players")
        self.rules = self.game.rules(layout, options, self.players)
        self.encoding: Encoding[Any, Any] = self.game.encoding()(self.rules)
        self.opening = self.rules.opening()
        self.timed = self._timed(reward)
        features = self.encoding.features
        ends = accumulate(feature.size for feature in features)
        self.slices: Mapping[str, slice] = {
            feature.name: slice(end - feature.size, end)
            for feature, end in zip(features, ends, strict=True)
        }

    def _timed(self, reward: str | None) -> bool:
        if reward is None:
            return self.encoding.timed
        if reward not in get_args(Reward):
            cure = nearest(str(reward), get_args(Reward))
            raise BadInput(f"there is no reward {quoted(reward)}", cure, "reward")
        if reward == "seconds" and not self.encoding.timed:
            raise BadInput(f"{self.game.title} is not timed", "Use 'win'", "reward")
        return reward == "seconds"

    def changed(self, course: Course, options: Any) -> "EnvConfig":
        """Return another race for the same agents, or raise `BadInput` if they could not see it."""
        other = EnvConfig(course, options, self.players, "seconds" if self.timed else "win")
        if other.slices != self.slices or [*other.encoding.actions] != [*self.encoding.actions]:
            problem = "this race has other actions, or observations of another shape"
            raise BadInput(problem, "Make another environment for it")
        for ours, theirs in zip(self.encoding.features, other.encoding.features, strict=True):
            if theirs.low < ours.low or theirs.high > ours.high:
                problem = f"this race would take {ours.name!r} outside the observation space"
                cure = "Make the environment with the largest course and options, or make another"
                raise BadInput(problem, cure)
        return other

    def returns(self, result: Result) -> list[float]:
        """Return for each seat minus its scored seconds, or else its share of the win."""
        rows = sorted(result.standings, key=lambda row: row.seat)
        if self.timed:
            return [-float(row.scored_seconds or 0) for row in rows]
        won = [row.place == 1 and not row.reason for row in rows]
        if not any(won) and self.players > 1:
            return [(row.reason != "resigned") / self.players for row in rows]
        return [each / max(sum(won), 1) for each in won]
