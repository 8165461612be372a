"""The fixed sets of races on which bots are measured, and the work of racing one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Annotated, Any

from msgspec import Meta, Struct

from pacenote.analysis.regret import Regret, added, regrets_in
from pacenote.analysis.simulation import RaceSetup
from pacenote.core.errors import BadInput, at, nearest, quoted
from pacenote.core.game import COURSE_FORMAT, Course, read_course
from pacenote.core.record import write_record
from pacenote.core.schema import convert, fold
from pacenote.files.text import toml_file
from pacenote.kit.game import Game
from pacenote.kit.registry import all_games


class _SuiteFile(Struct, frozen=True):
    description: str
    rules_version: Annotated[int, Meta(ge=1)]
    races_each: Annotated[int, Meta(ge=2)]
    rivals: tuple[str, ...] = ()


@dataclass(frozen=True)
class Suite:
    """It holds its own courses, so that the shipped ones are free to change."""

    name: str
    game: Game
    description: str
    courses: tuple[Course, ...]
    options: Any
    rivals: tuple[str, ...]
    races: int


def find_suite(name: str | None) -> Suite:
    """A game's name gives its newest suite, and None the first game's."""
    games = all_games()
    known = [suite for game in games for suite in game.suites]
    for game in games:
        if name is None or fold(name) == game.name:
            if game.suites:
                return _read(game, game.suites[-1])
            if name is not None:
                cure = f"Use simulate, or one of: {', '.join(known)}"
                raise BadInput(f"{game.title} has no suite, which takes an exact solver", cure)
        for suite in game.suites:
            if fold(suite) == fold(name or ""):
                return _read(game, suite)
    raise BadInput(f"there is no suite {quoted(name)}", nearest(name or "", known))


@cache
def _read(game: Game, name: str) -> Suite:
    path = f"suites/{name}.toml"
    with at(path), toml_file(files(game.package).joinpath(path).read_bytes(), "a suite") as keys:
        bodies, settings = keys.pop("courses", ()), keys.pop("options", {})
        if not bodies:
            raise BadInput("it has no course", "Add each under [[courses]]")
        file, courses = convert(keys, _SuiteFile), []
        for index, body in enumerate(bodies):
            with at(f"course {index + 1}", "courses", index):
                whole = {"format": COURSE_FORMAT, "game": game.name, **body}
                courses.append(read_course(whole, lambda _name: game))
        options = game.options(settings, file.rules_version)
    races = file.races_each * len(courses)
    return Suite(name, game, file.description, tuple(courses), options, file.rivals, races)


@dataclass(frozen=True)
class WorstRace:
    lost: float
    record: str


@dataclass(frozen=True)
class Measured:
    regrets: tuple[Regret, ...]
    """Each course has one."""
    worst: WorstRace

    @property
    def races(self) -> int:
        return sum(each.lost.size for each in self.regrets)

    def __add__(self, other: "Measured") -> "Measured":
        worst = max(self.worst, other.worst, key=lambda race: race.lost)
        return Measured(added(self.regrets, other.regrets), worst)


@dataclass(frozen=True)
class SuiteRun:
    """It measures the first driver. Courses take turns, so a run that is cut short has them all."""

    setups: Sequence[RaceSetup]
    size: int

    def __call__(self, tasks: range) -> Measured:
        racers = [setup.racer() for setup in self.setups]
        regrets = [Regret()] * len(racers)
        worst = WorstRace(-1, "")
        for task in tasks:
            number, course = divmod(task, len(racers))
            with at(self.setups[course].course.name):
                match = racers[course](number)
            regret = regrets_in(self.setups[course], number, match)[0]
            regrets[course] += regret
            if regret.lost.total > worst.lost:
                worst = WorstRace(float(regret.lost.total), write_record(match))
        return Measured(tuple(regrets), worst)
