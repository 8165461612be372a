"""`pacenote solve`."""

from typing import Annotated

from typer import Option

from pacenote.analysis.hints import exactness
from pacenote.cli.waiting import showing_progress
from pacenote.core.options import read_settings
from pacenote.files.courses import load_course
from pacenote.kit.terminal.arguments import AsJson, CourseName, Settings
from pacenote.kit.terminal.output import print_json, say
from pacenote.library.coaching import best_play


def solve(
    course: CourseName,
    stage: Annotated[
        int | None, Option(metavar="N", help="One stage of a rally alone, for a fresh car.")
    ] = None,
    tyres: Annotated[
        str | None, Option(metavar="asphalt|snow", help="By default, the better ones.")
    ] = None,
    settings: Settings = None,
    as_json: AsJson = False,
) -> None:
    """Work out best play on a course."""
    found = load_course(course)
    options = read_settings(found.definition.options_type, settings)
    with showing_progress():
        solution = best_play(found, options, {"stage": stage, "tyres": tyres})
    if as_json:
        head = {"game": found.game, "course": found.name}
        exact = {"exact": not solution.estimate, "estimate": solution.estimate or None}
        print_json(head | exact | {figure.key: figure.value for figure in solution.figures})
        return
    say(f"{found.name}: best play, {exactness(solution.estimate)}", "bold")
    for figure in solution.figures:
        for line in figure.line.splitlines():
            say(line, prose=True)
