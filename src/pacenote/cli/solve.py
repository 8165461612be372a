"""`pacenote solve`."""

from collections.abc import Sequence

from typer import Context

from pacenote.analysis.hints import exactness
from pacenote.cli.waiting import showing_progress
from pacenote.core.errors import BadInput, quoted
from pacenote.core.options import read_settings
from pacenote.core.schema import fold
from pacenote.files.courses import load_course
from pacenote.files.options import load_options
from pacenote.kit.registry import game_of
from pacenote.kit.terminal.arguments import AsJson, CourseName, Settings
from pacenote.kit.terminal.output import print_json, say
from pacenote.library.coaching import best_play, solution_data

OPEN_FLAGS = {"ignore_unknown_options": True, "allow_extra_args": True}
"""A coach's `Question` gives the other flags. To declare them would import every game's solver."""


def solve(
    context: Context,
    course: CourseName,
    settings: Settings = None,
    as_json: AsJson = False,
) -> None:
    """Work out best play on a course.

    A game may take flags of its own. Rallyman's are --stage N, for one stage alone with a fresh
    car; --tyres asphalt|snow; --position space=5,gear=2,markers=4, for every move from there; and
    --target SECONDS, for the greatest chance of making that time. Rally Grand Prix has
    --position space1=9,space2=11,dice=5-2, and Bobsleigh --position run=4,cut=5,c1=35.
    """
    course, question = _course_and_question([course, *context.args])
    found = load_course(course)
    options = load_options(game_of(found), read_settings(found.definition.options_type, settings))
    with showing_progress():
        solution = best_play(found, options, question)
    if as_json:
        print_json(solution_data(found, solution))
        return
    say(f"{found.name}: best play, {exactness(solution.estimate)}", "bold")
    for figure in solution.figures:
        for line in figure.line.splitlines():
            say(line, prose=True)


def _course_and_question(words: Sequence[str]) -> tuple[str, dict[str, str]]:
    """Part the course from the flags around it, each `--name value` or `--name=value`."""
    courses, question, rest = [], {}, iter(words)
    for word in rest:
        if not word.startswith("--"):
            courses.append(word)
            continue
        name, _, value = word[2:].partition("=")
        if not (value := value or next(rest, "")):
            raise BadInput(f"{quoted(word)} is not a flag, or lacks its value", "See solve --help")
        question[fold(name)] = value
    if len(courses) != 1:
        raise BadInput("solve takes one course", "Name it, and give each flag its value")
    return courses[0], question
