"""`pacenote compare`."""

from dataclasses import asdict
from functools import partial
from typing import Annotated

from typer import Argument, Option

import pacenote
from pacenote.cli.long_runs import Bots, Scheduler, Workers, running
from pacenote.cli.own_bots import with_own_bots
from pacenote.core.options import read_settings
from pacenote.core.wording import sentence
from pacenote.kit.terminal.arguments import AsJson, CourseName, Seed, Settings
from pacenote.kit.terminal.output import console, print_json, say, table
from pacenote.library.comparison import DEFAULT_BOTS

_SURE = 0.001


def compare(
    course: CourseName,
    other: Annotated[
        str | None, Argument(metavar="[COURSE]", help="Side B's course, if it is another.")
    ] = None,
    set_a: Annotated[
        list[str] | None, Option("--set-a", "-a", metavar="KEY=VALUE", help="An option for side A.")
    ] = None,
    set_b: Annotated[
        list[str] | None, Option("--set-b", "-b", metavar="KEY=VALUE", help="An option for side B.")
    ] = None,
    settings: Settings = None,
    bots: Bots = DEFAULT_BOTS,
    races: Annotated[int, Option(metavar="N", help="How many races on each side.")] = 200,
    seed: Seed = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
) -> None:
    """Race two courses, or two sets of options, on the same seeds, and say what differs."""
    if not (other or set_a or set_b):
        cure = "Name a second course, or give side B an option with --set-b KEY=VALUE"
        raise pacenote.BadInput("there is nothing to compare", cure)
    first = pacenote.load_course(course)
    read = partial(read_settings, first.definition.options_type)
    work = partial(
        pacenote.compare,
        first,
        other,
        bots=with_own_bots(bots),
        races=races,
        seed=seed,
        options=read(settings),
        options_a=read(set_a),
        options_b=read(set_b),
        workers=workers,
        scheduler=scheduler,
    )
    with running(races, work) as result:
        if as_json:
            print_json(asdict(result))
        else:
            say(f"A: {', '.join([result.course_a, *(set_a or ())])}", "bold")
            say(f"B: {', '.join([result.course_b, *(set_b or ())])}", "bold")
            _print(result)


def _print(result: pacenote.Comparison) -> None:
    say(f"{result.races:,} races on each side, of {', '.join(result.bots)}, seed {result.seed}")
    if not result.differences:
        return
    say("")
    sure = [each for each in result.differences if each.verdict == "differs"]
    for each in sure:
        a, b = (_figure(each, value) for value in (each.a, each.b))
        surely = "Beyond doubt" if each.p < _SURE else "Very likely real"
        say(f"{sentence(each.measure)}: {a} with A, and {b} with B. {surely}.", prose=True)
    if not sure:
        same = all(each.verdict == "same" for each in result.differences)
        told = "Every pair of races came out the same." if same else "Nothing clearly differs."
        say(told + " A change within the ranges below could still be real." * (not same))
    say("")
    rows = [
        (
            sentence(each.measure),
            *(_figure(each, value) for value in (each.a, each.b)),
            f"{_figure(each, each.low, '+')} to {_figure(each, each.high, '+')}"
            if each.verdict != "same"
            else "",
            each.verdict,
        )
        for each in result.differences
    ]
    figures = ("A", "B", "B less A, likely")
    console().print(table(("For each race", *figures, "Verdict"), rows, figures))
    if any(each.verdict == "perhaps" for each in result.differences):
        advice = "Among so many measures, luck often makes a 'perhaps'. Try it on another seed."
        say(advice, "dim", prose=True)


def _figure(difference: pacenote.Difference, value: float, sign: str = "") -> str:
    if difference.unit == "share":
        return f"{value:{sign}.1%}"
    return f"{value:{sign},.2f}" + " s" * (difference.unit == "seconds")
