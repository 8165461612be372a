"""`pacenote course`, with `list`, `check`, `draw` and `random`."""

from pathlib import Path
from typing import Annotated

from typer import Option, Typer

import pacenote
from pacenote.core.game import Course
from pacenote.core.options import read_settings
from pacenote.files.courses import write_course
from pacenote.files.disk import save_text
from pacenote.files.options import load_options
from pacenote.kit.registry import game_of
from pacenote.kit.terminal.arguments import AsJson, CourseName, Force, Settings
from pacenote.kit.terminal.output import console, print_json, say, table
from pacenote.kit.terminal.targets import check_output, note_output, save_new

commands = Typer(help="List, check, draw and invent courses.", no_args_is_help=True)


def _facts(course: Course) -> dict[str, object]:
    return {"title": course.name, "game": course.game, "summary": course.summary}


def _report(course: Course, deed: str, out: Path, as_json: bool) -> None:
    if as_json:
        print_json({**_facts(course), "out": str(out)})
    else:
        say(f"{deed} {course.name} ({course.summary}) in {out}.")


@commands.command("list")
def list_courses(
    game: Annotated[str | None, Option(metavar="NAME", help="Only this game's.")] = None,
    as_json: AsJson = False,
) -> None:
    """List the courses that ship."""
    shipped = pacenote.courses(game).items()
    if as_json:
        print_json({"courses": [{"name": name, **_facts(course)} for name, course in shipped]})
    else:
        rows = [(name, course.game, course.summary) for name, course in shipped]
        console().print(table(("Name", "Game", "Course"), rows, figures=()))


@commands.command()
def check(course: CourseName, settings: Settings = None, as_json: AsJson = False) -> None:
    """Check a course, and any options with it."""
    found = pacenote.load_course(course)
    game = game_of(found)
    load_options(game, read_settings(game.options_type, settings))
    if as_json:
        print_json({"valid": True, **_facts(found)})
    else:
        say(f"{found.name} is a valid {game.title} course: {found.summary}.")


@commands.command()
def draw(
    course: CourseName,
    out: Annotated[Path, Option(metavar="FILE.svg", help="Where to save the picture.")],
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Draw a course as an SVG picture."""
    found = pacenote.load_course(course)
    check_output(out, "drawing", force)
    save_text(out, found.draw())
    note_output(out, "drawing")
    _report(found, "Drew", out, as_json)


@commands.command()
def random(
    seed: Annotated[int, Option(metavar="N", help="The same seed gives the same course.")],
    out: Annotated[Path, Option(metavar="FILE.toml", help="Where to save the course.")],
    game: Annotated[str, Option(metavar="NAME", help="The game that it is for.")] = "rallyman",
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Invent a course, as a file that you can edit."""
    course = pacenote.random_course(seed, game=game)
    save_new(out, write_course(course), force)
    _report(course, "Saved", out, as_json)
