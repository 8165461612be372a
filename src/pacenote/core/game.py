"""A game's registration: all that shared code knows about it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any

import msgspec

from pacenote.core.errors import BadInput, at, nearest, quoted
from pacenote.core.protocol import AnyRules, Bot
from pacenote.core.schema import convert, fold

COURSE_FORMAT = 1


@dataclass(frozen=True, eq=False)
class Game:
    name: str
    title: str
    designer: str
    blurb: str
    package: str
    """The folder that holds its `courses/` and its `ui/` room."""
    seats: range
    rules_version: int
    course_type: type
    options_type: type
    check_course: Callable[[Any], Any]
    """Gives the course whole, needing no other file, or raises `BadInput`."""
    rules: Callable[[Any, Any, int], AnyRules]
    """From a course, options and the number of seats."""
    bots: Mapping[str, Callable[[Any], Bot]]
    narrate: Callable[[Any, Sequence[str], Any], str]
    """From the rules, the seats' names and an event. Empty if it is not worth a line."""
    summarize: Callable[[Any], str]
    draw: Callable[[Any], str]
    random_course: Callable[[int], Any]
    courses: tuple[str, ...]
    default_course: str
    takes_entries: bool = False
    """Whether people may join after set-up, so that a record may begin with no seats."""
    own_command: Callable[[Any], Sequence[str]] | None = None
    """From a state: the game's command that carries the race on, if `play` must not."""

    def __reduce__(self) -> tuple[Callable[[str], "Game"], tuple[str]]:
        """A game is pickled by its package, so that a course can be sent to another process."""
        return registered_in, (self.package,)

    def bot_name(self, name: str) -> str:
        if fold(name) not in self.bots:
            raise BadInput(f"{self.title} has no bot {quoted(name)}", nearest(name, self.bots))
        return fold(name)

    def options(self, settings: Mapping[str, object]) -> Any:
        with at("options", "options"):
            return convert(dict(settings), self.options_type)


def registered_in(package: str) -> Game:
    game: Game = import_module(f"{package}.registration").GAME
    return game


@dataclass(frozen=True, repr=False)
class Course:
    """A checked course for one game. It draws itself in a notebook."""

    _game: Game
    _layout: Any

    @property
    def game(self) -> str:
        return self._game.name

    @property
    def name(self) -> str:
        return str(self._layout.name)

    @property
    def summary(self) -> str:
        return self._game.summarize(self._layout)

    def draw(self) -> str:
        """The whole course as an SVG document."""
        return self._game.draw(self._layout)

    def _repr_svg_(self) -> str:
        return self.draw()

    def __repr__(self) -> str:
        return f"<Course {self.name!r} for {self.game}>"


def unpack(course: Course) -> tuple[Game, Any]:
    """A course's game and the game's own struct, which are no part of the public library."""
    return course._game, course._layout


def course_data(course: Course) -> dict[str, Any]:
    """A course as its file holds it."""
    body: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(course._layout))
    return {"format": COURSE_FORMAT, "game": course.game, **body}


def check_format(found: object, newest: int, what: str) -> None:
    if found is None:
        raise BadInput("the key 'format' is missing", f"A {what} opens with format = {newest}")
    with at("format", "format"):
        number = convert(found, int)
        if number > newest:
            raise BadInput(
                f"this {what} has format {quoted(number)}, and this Pacenote reads up to {newest}",
                "Upgrade Pacenote",
            )
        if number < 1:
            raise BadInput(f"there is no format {quoted(number)}", f"Write {newest}")


def read_course(data: Mapping[str, object], find_game: Callable[[str], Game]) -> Course:
    """The course that a file's keys describe."""
    body = {key: value for key, value in data.items() if fold(key) not in ("format", "game")}
    head = {fold(key): value for key, value in data.items() if key not in body}
    if len(head) + len(body) < len(data):
        raise BadInput("'format' or 'game' is given twice", "Keep one of each")
    check_format(head.get("format"), COURSE_FORMAT, "course")
    if "game" not in head:
        raise BadInput("the key 'game' is missing", "Name the course's game, under 'format'")
    with at("game", "game"):
        game = find_game(convert(head["game"], str))
    return Course(game, game.check_course(convert(body, game.course_type)))
