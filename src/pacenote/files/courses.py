"""Courses from files, uploads and the ones that ship."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache, partial
from importlib.resources import files
from pathlib import Path

from pacenote.core.errors import BadInput, at, nearest, quoted
from pacenote.core.game import BaseGame, Beside, Course, course_data, read_course
from pacenote.core.language import tr, tr_later
from pacenote.core.limits import COURSE_BYTES
from pacenote.core.names import printable
from pacenote.core.schema import fold
from pacenote.files.disk import is_file, read_bytes
from pacenote.files.plugins import game_names, installed_game, installed_games
from pacenote.files.text import toml_file


def parse_course(data: bytes, beside: Beside | None = None) -> Course:
    with toml_file(data, tr_later("a course")) as keys:
        return read_course(keys, installed_game, beside)


def write_course(course: Course) -> str:
    """Return a course as a TOML file that needs no other, with one part to a line."""
    from pacenote.files.toml_writer import write_toml  # tomlrt is slow to import.

    return write_toml(course_data(course))


@cache
def own_course(game: BaseGame, name: str) -> Course:
    """Return one of a game's own courses, whose name another game may have used as well."""
    if name not in game.courses:
        raise BadInput(
            tr("{game} has no course {course}", game=game.title, course=quoted(name)),
            nearest(name, game.courses),
        )
    with at(file := f"courses/{name}.toml"):
        return parse_course(files(game.package).joinpath(file).read_bytes())


def own_courses(game: BaseGame) -> dict[str, Course]:
    return {name: own_course(game, name) for name in game.courses}


def shipped_course(name: str) -> Course:
    """Return a shipped course by its short name. This never reads a path that a caller names."""
    for game in installed_games():
        if name in game.courses:
            return own_course(game, name)
    raise BadInput(
        tr("there is no course {course}", course=quoted(name)), nearest(name, shipped_names())
    )


def shipped_names() -> list[str]:
    return [name for game in installed_games() for name in game.courses]


def load_course(source: str | Path) -> Course:
    """Load a course by its file's path or its shipped name, or a game's default by its name."""
    path = Path(source)
    if isinstance(source, str) and not is_file(path) and not path.suffix and path.name == source:
        if fold(source) in game_names():
            game = installed_game(source)
            return own_course(game, game.default_course)
        name = "-".join(source.casefold().replace("_", " ").split())
        return shipped_course(name)
    with at(printable(str(source))):
        return parse_course(read_bytes(path, COURSE_BYTES), partial(_beside, path.parent))


@contextmanager
def _beside(folder: Path, name: str) -> Iterator[Mapping[str, object]]:
    with at(printable(name)):
        if not (name.lower().endswith(".toml") and is_file(folder / name)):
            raise BadInput("there is no such .toml file", "Give its path from the course's folder")
        with toml_file(read_bytes(folder / name, COURSE_BYTES), tr_later("a course")) as keys:
            yield keys
