"""`pacenote benchmark`."""

from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import pacenote
from pacenote.analysis.suites import find_suite
from pacenote.cli.long_runs import Scheduler, Workers, running, with_error
from pacenote.cli.own_bots import own_bot_or_name
from pacenote.files.disk import save_text
from pacenote.kit.terminal.arguments import AsJson, Force
from pacenote.kit.terminal.output import command_line, console, print_json, say, table
from pacenote.kit.terminal.targets import check_output, note_output

_WORST = "benchmark's worst race"
_BOT_HELP = "A bot such as club, or your own: mybot.py:Bold."
_SUITE_HELP = "A suite, or a game's name for its newest. By default, the first game's."


def benchmark(
    bot: Annotated[str, Argument(metavar="BOT", help=_BOT_HELP)],
    suite: Annotated[str | None, Option(metavar="NAME", help=_SUITE_HELP)] = None,
    worst: Annotated[
        Path | None, Option(metavar="RECORD", help="Also save the race in which it lost most.")
    ] = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Measure what a bot loses to exact play, on a fixed suite of races."""
    found = find_suite(suite)
    if worst:
        check_output(worst, _WORST, force)
    driver = own_bot_or_name(bot)
    work = partial(pacenote.benchmark, driver, found.name, workers=workers, scheduler=scheduler)
    with running(found.races, work) as result:
        if worst:
            save_text(worst, result.worst_record)
            note_output(worst, _WORST)
        if as_json:
            print_json({k: v for k, v in asdict(result).items() if k != "worst_record"})
        else:
            say(f"{result.suite}: {found.description}", "bold")
            _print(result)
            if worst:
                say(f"To see its worst race: {command_line('review', str(worst))}")


def _print(result: pacenote.Benchmark) -> None:
    worded = partial(with_error, unit=result.unit)
    figures = "Races", "Best play", "Regret"
    rows = [
        (row.course, str(row.races), worded(row.expected, None), worded(row.regret, row.stderr))
        for row in result.courses
    ]
    console().print(table(("Course", *figures), rows, figures))
    of_what = "a race" if result.unit == "seconds" else "of a win in a race"
    say(f"Regret of {result.bot}: {worded(result.regret, result.stderr)} {of_what}", "bold")
    raw = worded(result.raw_regret, result.raw_stderr)
    say(f"The results alone, with their luck, give {raw}. Each ± is one standard error.", "dim")
    if result.estimate:
        say(f"This is an estimate, and cannot be set beside exact figures: {result.estimate}.")
