"""Finding, inventing and saving courses."""

from os import PathLike, fspath
from pathlib import Path

from pacenote.core.game import Course
from pacenote.files import courses as course_files
from pacenote.files.disk import save_text
from pacenote.kit.registry import find_game, from_each_game

FilePath = str | PathLike[str]


def load_course(source: FilePath) -> Course:
    """Load a course by its file's path or its shipped name, or a game's default by its name."""
    return course_files.load_course(source if isinstance(source, str) else Path(fspath(source)))


def as_course(course: Course | FilePath) -> Course:
    return course if isinstance(course, Course) else load_course(course)


def courses(game: str | None = None) -> dict[str, Course]:
    """Return the shipped courses of one game or all, by the names that `load_course` takes."""
    if game is not None:
        return course_files.own_courses(find_game(game))
    every = from_each_game(course_files.own_courses).values()
    return {name: course_files.shipped_course(name) for own in every for name in own}


def random_course(seed: int, *, game: str = "rallyman") -> Course:
    """Return a new course, which is the same for the same seed."""
    return find_game(game).course_from_seed(seed)


def save_course(course: Course, path: FilePath) -> None:
    """Write a course as a TOML file that needs no other, replacing any file at `path`."""
    save_text(Path(path), course_files.write_course(course))
