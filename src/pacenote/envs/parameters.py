"""A race's set-up as OpenSpiel's parameters, so that a game's string alone can load it again.

That string cannot hold a comma, a parenthesis or `=`, so those are percent-encoded.
"""

from collections.abc import Mapping
from typing import Any
from urllib.parse import quote, unquote, unquote_to_bytes

import msgspec

from pacenote.core.errors import BadInput
from pacenote.core.game import Course, course_data
from pacenote.core.options import read_value, write_value
from pacenote.envs.config import EnvConfig
from pacenote.files.courses import load_course, parse_course, shipped_course, write_course
from pacenote.kit.game import Game

_INLINE = "toml:"


def _typed(value: object) -> str:
    """A list is written with semicolons, which need no encoding."""
    text = write_value(value).replace(", ", ";").replace(" ", "")
    return quote(text, safe="[]{};")


def _read(text: str) -> object:
    return read_value(unquote(text).replace(";", ","))


def _settings(options: Any) -> dict[str, Any]:
    return {
        name: value if isinstance(value, int) else _typed(value)
        for name, value in msgspec.to_builtins(options).items()
    }


def defaults(game: Game) -> dict[str, Any]:
    reward = "seconds" if game.encoding().timed else "win"
    race = {"course": game.default_course, "players": 2, "reward": reward}
    return race | _settings(game.options_type())


def _course(game: Game, course: Course) -> str:
    data = course_data(course)
    named = (name for name in game.courses if course_data(shipped_course(name)) == data)
    return next(named, None) or _INLINE + quote(write_course(course), safe="")


def write(config: EnvConfig) -> dict[str, Any]:
    return {
        "course": _course(config.game, config.course),
        "players": config.players,
        "reward": "seconds" if config.timed else "win",
    } | _settings(config.options)


def read(game: Game, given: Mapping[str, Any]) -> EnvConfig:
    rest = dict(given)
    named, players, reward = rest.pop("course"), rest.pop("players"), rest.pop("reward")
    if named.startswith(_INLINE):
        course = parse_course(unquote_to_bytes(named.removeprefix(_INLINE)))
    else:
        course = load_course(named)
    if course.game != game.name:
        problem = f"it is for {course.game}, not {game.name}"
        raise BadInput(problem, f"Name one such as {game.default_course}", "course")
    settings = {k: _read(v) if isinstance(v, str) else v for k, v in rest.items()}
    return EnvConfig(course, game.options(settings), players, reward)
