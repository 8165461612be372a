"""A game as a match and a record need it, and its courses."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any, Generic, cast

import msgspec
from typing_extensions import TypeVar

from pacenote.core.coaching import Coach
from pacenote.core.errors import BadInput, at, nearest, quoted
from pacenote.core.language import tr, tr_later, translated
from pacenote.core.options import file_options
from pacenote.core.protocol import AnyRules, Bot, Event
from pacenote.core.schema import convert, fold
from pacenote.core.shape import shape_of
from pacenote.core.turns import Turns

COURSE_FORMAT = 1

C = TypeVar("C", default=Any)
"""This is a game's own course."""
P = TypeVar("P", default=Any)
"""This is a game's options."""
R = TypeVar("R", bound=AnyRules, default=Any)
"""This is a game's rules."""

Beside = Callable[[str], AbstractContextManager[Mapping[str, object]]]
"""It opens a TOML file that a course's file names. Bad input found in its keys gets its line."""


class NoOptions(msgspec.Struct, frozen=True):
    """A game that has no options has these."""


@dataclass(frozen=True, eq=False, kw_only=True)
class BaseGame(ABC, Generic[C, P, R]):
    """The engine knows this much of a game. `pacenote.kit.Game` adds its other parts."""

    name: str
    """It is the name of the game's entry point, and stands in addresses and files."""
    title: str
    seats: range
    course_type: type[C]
    """It is a frozen struct with a `name`, whose other fields are a course file's keys."""
    courses: tuple[str, ...]
    """They are the files `courses/<name>.toml`, in the package that defines `course_type`."""
    rules: Callable[[C, P, int], R]
    """It makes the rules of one race, from a course, options and the number of seats."""
    narrate: Callable[[R, Sequence[str], Any], str]
    """It tells an event, given the rules and the seats' names. An empty line is left out."""

    designer: str = ""
    blurb: str = ""
    rules_version: int = 1
    options_type: type[P] = NoOptions  # type: ignore[assignment]
    check_course: Callable[[C], C] = lambda course: course
    """It gives the course whole, needing no other file, or raises `BadInput`."""
    with_files: Callable[[C, Beside], C] = lambda course, _beside: course
    """It takes in the files that a course names, before the check. No upload is given any."""
    check_options: Callable[[P], P] = lambda options: options
    """It gives the options as the rules want them, or raises `BadInput`."""
    open_options: Callable[[P, Iterable[Event]], P] = lambda options, _events: options
    """It gives the options less any secrets that these events have not revealed. They replay."""
    bots: Mapping[str, Callable[[R], Bot]] = field(default_factory=dict)
    summarize: Callable[[C], str] | None = None
    """It sums a course up in a few words. Without it, the length of its plain track is told."""
    draw: Callable[[C], str] | None = None
    """It draws a course as an SVG document. Without it, a plain track is drawn."""
    random_course: Callable[[int], C] | None = None
    """It makes a course from a seed."""
    default_course: str = ""
    """Unless it is given, it is the first of `courses`."""
    turns: Turns[R] = field(default_factory=Turns)
    earlier_defaults: Mapping[int, Mapping[str, object]] = field(default_factory=dict)
    """For each earlier rules version, it gives the options whose default was not today's."""
    takes_entries: bool = False
    """It says whether people may join after set-up, so that a record may begin with no seats."""
    coach: Callable[[R], Coach] | None = None
    """It makes a coach from the rules of one race."""
    bots_need_coach: bool = False
    """It says whether ordinary bots, too, are slow until `Coach.prepare` has been done."""
    driver: str = tr_later("driver")
    """It is the players' word for whoever is in a seat."""
    bot_names: Sequence[str] = ()
    """Bots are called these in a race. Without any, they go by their kind."""

    def __post_init__(self) -> None:
        if self.courses and not self.default_course:
            object.__setattr__(self, "default_course", self.courses[0])

    @property
    def package(self) -> str:
        """Return the name of the package that holds the game's `courses/` and `ui/` files."""
        return sys.modules[self.course_type.__module__].__package__ or ""

    @abstractmethod
    def summary(self, layout: C) -> str:
        """Return a few words on a course."""

    @abstractmethod
    def picture(self, layout: C) -> str:
        """Return a course as an SVG document."""

    def course_from_seed(self, seed: int) -> "Course[C]":
        """Return a random course, or raise `BadInput` if the game makes none."""
        if self.random_course is None:
            raise BadInput(
                tr("{game} has no random courses", game=self.title), tr("Choose one of its own")
            )
        return Course(self, self.check_course(self.random_course(seed)))

    def bot_name(self, name: str) -> str:
        if fold(name) not in self.bots:
            raise BadInput(
                tr("{game} has no bot {bot}", game=self.title, bot=quoted(name)),
                nearest(name, self.bots),
            )
        return fold(name)

    def options(self, settings: Mapping[str, object], rules_version: int = 0) -> Any:
        """Return the options that plain data gives. No path among them is ever read.

        What is left out has its default under `rules_version`, or else under the newest rules.
        """
        earlier = self.earlier_defaults.get(rules_version, {})
        unset = {name: earlier[name] for name in earlier.keys() - map(fold, settings)}
        with at("options", "options"):
            return self.check_options(convert({**unset, **settings}, self.options_type))

    def corrected(self, options: Any, rules_version: int) -> Any:
        """Return an earlier race's options for a new race, with today's defaults for its own."""
        earlier, today = self.earlier_defaults.get(rules_version, {}), self.options_type()
        usual = (name for name, value in earlier.items() if getattr(options, name) == value)
        return msgspec.structs.replace(options, **{name: getattr(today, name) for name in usual})


@dataclass(frozen=True, repr=False)
class Course(Generic[C]):
    """This is a checked course for one game. It draws itself in a notebook."""

    definition: BaseGame[C]
    layout: C

    @property
    def game(self) -> str:
        return self.definition.name

    @property
    def name(self) -> str:
        return str(cast(Any, self.layout).name)

    @property
    def summary(self) -> str:
        return self.definition.summary(self.layout)

    def draw(self) -> str:
        """Return the whole course as an SVG document."""
        return self.definition.picture(self.layout)

    def _repr_svg_(self) -> str:
        return self.draw()

    def __repr__(self) -> str:
        return f"<Course {self.name!r} for {self.game}>"


def course_data(course: Course) -> dict[str, Any]:
    """Return a course as its file holds it."""
    body: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(course.layout))
    return {"format": COURSE_FORMAT, "game": course.game, **body}


def check_format(found: object, newest: int, what: str) -> None:
    what = translated(what)
    if found is None:
        raise BadInput(
            tr("the key 'format' is missing"),
            tr("A {what} opens with format = {newest}", what=what, newest=newest),
        )
    with at("format", "format"):
        number = convert(found, int)
        if number > newest:
            raise BadInput(
                tr(
                    "this {what} has format {found}, and this Pacenote reads up to {newest}",
                    what=what,
                    found=quoted(number),
                    newest=newest,
                ),
                tr("Upgrade Pacenote"),
            )
        if number < 1:
            raise BadInput(
                tr("there is no format {found}", found=quoted(number)),
                tr("Write {value}", value=newest),
            )


def file_body(data: Mapping[str, object], newest: int, what: str) -> tuple[str, dict[str, object]]:
    """Return the game that a file names, and its keys other than `format` and `game`."""
    body = {key: value for key, value in data.items() if fold(key) not in ("format", "game")}
    head = {fold(key): value for key, value in data.items() if key not in body}
    if len(head) + len(body) < len(data):
        raise BadInput(tr("'format' or 'game' is given twice"), tr("Keep one of each"))
    check_format(head.get("format"), newest, what)
    if "game" not in head:
        raise BadInput(
            tr("the key 'game' is missing"),
            tr("Name the {what}'s game, under 'format'", what=translated(what)),
        )
    with at("game", "game"):
        return convert(head["game"], str), body


def meant_as(body: Mapping[str, object], kind: type, rather_than: type) -> bool:
    """Return whether more of a file's keys belong to one struct than to another."""
    keys = set(map(fold, body))
    ours, theirs = (keys.intersection(shape_of(each).fields) for each in (kind, rather_than))
    return len(ours) > len(theirs)


def read_course(
    data: Mapping[str, object], find_game: Callable[[str], BaseGame], beside: Beside | None = None
) -> Course:
    """Return the course that a file's keys describe, or raise `BadInput`."""
    named, body = file_body(data, COURSE_FORMAT, tr_later("course"))
    with at("game", "game"):
        game = find_game(named)
    for name, option in file_options(game.options_type).items():
        if meant_as(body, option.kind, rather_than=game.course_type):
            cure = tr(
                "Choose a course, and give this file as the race's {name} (--set {name}=FILE)",
                name=name,
            )
            raise BadInput(tr("this is {what}, not a course", what=translated(option.what)), cure)
    layout = convert(body, game.course_type)
    return Course(game, game.check_course(game.with_files(layout, beside) if beside else layout))
