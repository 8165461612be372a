"""The game master's commands follow `pacenote bobsleigh`."""

import io
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from math import inf
from pathlib import Path
from typing import Annotated

import typer
from msgspec import to_builtins
from typer import Argument, Option, Typer

from pacenote.core.errors import BadInput
from pacenote.core.match import Match
from pacenote.core.names import printable
from pacenote.core.options import read_settings
from pacenote.core.wording import count
from pacenote.games.bobsleigh.desk import adjudication, competition, inbox
from pacenote.games.bobsleigh.desk.fixed_width import fixed_width
from pacenote.games.bobsleigh.desk.formats import FORMATS, find_format
from pacenote.games.bobsleigh.desk.intake import Intake
from pacenote.games.bobsleigh.desk.letters import Refused
from pacenote.games.bobsleigh.desk.papers import read_papers
from pacenote.games.bobsleigh.desk.receipts import Receipt
from pacenote.games.bobsleigh.desk.report import Report
from pacenote.games.bobsleigh.notation import write_line
from pacenote.games.bobsleigh.ui import GAME, disk
from pacenote.kit.files import load_course, save_record, save_text
from pacenote.kit.terminal.arguments import AsJson, Force, Seed, Settings
from pacenote.kit.terminal.output import print_json, say, tell
from pacenote.kit.terminal.targets import check_output, holds_something, in_the_way, note_output

commands = Typer(help="Run a Bobsleigh competition by post.", no_args_is_help=True)

_REPORT = "Bobsleigh report"
_ORDERS = "Text, saved emails, an mbox, CSV or xlsx. - is standard input."
File = Annotated[Path, Argument(metavar="FILE", help="The game master's private file.")]
Orders = Annotated[list[str] | None, Argument(metavar="[ORDERS]...", help=_ORDERS)]
Deadline = Annotated[
    str | None, Option(metavar="DATE", help="The next deadline, as the report should print it.")
]
Enter = Annotated[
    list[str] | None,
    Option(metavar="NAME", help="Enter a player before the first run. Repeat it for more."),
]
Player = Annotated[str, Argument(metavar="NAME", help="The player.")]
OnlyRun = Annotated[
    int | None, Option("--run", metavar="N", help="Refuse unless this is the coming run.")
]


@contextmanager
def _changing(file: Path, deadline: str | None) -> Iterator[Match]:
    try:
        with disk.changing(file) as match:
            yield match
            if deadline is not None:
                competition.set_deadline(match, deadline)
    except Refused as refused:
        lines = [printable(str(fault)).replace("\n", " ") for fault in refused.faults]
        otherwise = " To go on without a player's orders, add --nmr NAME." * refused.excusable
        lines.append(f"{count(len(lines), 'fault')}, so nothing has changed.{otherwise}")
        typer.echo("\n".join(lines), err=True)
        raise typer.Exit(2) from None


def _receipts(receipts: Sequence[Receipt]) -> list[dict[str, object]]:
    return [{**to_builtins(receipt), "text": receipt.text} for receipt in receipts]


def _print_receipts(receipts: Sequence[Receipt]) -> None:
    typer.echo(printable("".join(f"{receipt.text}\n\n" for receipt in receipts)), nl=False)


def _tell_of_repeats(intake: Intake) -> None:
    if intake.repeats:
        tell(f"Passed over {count(intake.repeats, 'dated letter')} that had been read before.")


def _facts(report: Report) -> dict[str, object]:
    return {
        "run": report.run,
        "lines": [write_line(line) for line in report.state.lines[-1]] if report.run else [],
        "bobs": report.results(),
        "finished": report.final,
        "deadline": report.deadline or None,
    }


def _print_result(match: Match, receipts: Sequence[Receipt], as_json: bool, **more: int) -> None:
    report = Report(match)
    if as_json:
        print_json({**_facts(report), **more, "receipts": _receipts(receipts)})
    else:
        _print_receipts(receipts)
        typer.echo(fixed_width(report.title, report.summary()), nl=False)


@commands.command()
def new(
    file: File,
    course: Annotated[
        str, Option("--course", metavar="COURSE", help="A course's file, or a shipped one's name.")
    ] = "bobsleigh",
    players: Annotated[
        list[str] | None,
        Option(metavar="Ann,Bo", help="Without this, the first run's orders make the entry list."),
    ] = None,
    settings: Settings = None,
    seed: Seed = None,
    deadline: Deadline = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Open a postal competition."""
    names = re.split("[,\n]", ",".join(players or ()))
    found = load_course(course)
    options = GAME.options(read_settings(GAME.options_type, settings))
    match = competition.open_competition(found, options, names, seed)
    if deadline is not None:
        competition.set_deadline(match, deadline)
    with disk.locked(file):
        if holds_something(file) and not force:
            raise in_the_way(file)
        save_record(match, file)
    runs = match.options.runs
    if as_json:
        facts = {"file": str(file), "course": match.course.name, "runs": runs}
        print_json({**facts, "players": match.names, "commitment": match.dice.commitment})
        return
    say(f"Opened {count(runs, 'run')} at {match.course.name} in {file}.")
    say(f"Players: {', '.join(match.names) or 'whoever sends orders for the first run'}.")
    say("Keep the file to yourself: it holds the dice and the sealed orders.")


@commands.command()
def orders(
    file: File,
    orders: Orders = None,
    enter: Enter = None,
    run: OnlyRun = None,
    deadline: Deadline = None,
    as_json: AsJson = False,
) -> None:
    """Check and store orders. Print their receipts, and who is missing."""
    fetched = disk.fetch(orders or ())
    with _changing(file, deadline) as match:
        intake = adjudication.take_orders(match, fetched, enter or (), run)
    _tell_of_repeats(intake)
    coming, missing, papers = intake.run, competition.missing(match), intake.papers
    if as_json:
        notes = [{"player": n.player, "runs": n.runs, "text": n.text} for n in papers.notes]
        facts = {"run": coming, "receipts": _receipts(intake.receipts), "missing": missing}
        print_json({**facts, "notes": notes, "waiting": len(papers.waiting)})
        return
    _print_receipts(intake.receipts)
    for run in range(coming, match.options.runs + 1):
        for item in inbox.outstanding(papers, run, letters=run == coming):
            say(f"See to this before run {run}. {item.place}: {item.problem}")
    if missing:
        say(f"Still missing for run {coming}: {', '.join(missing)}.")
    else:
        say(f"Nobody is missing for run {coming}." if match.names else "Nobody has entered yet.")


@commands.command()
def run(
    file: File,
    orders: Orders = None,
    lines: Annotated[
        str | None, Option(metavar="3,4,2,1+6,...", help="Your own rolls, in course order.")
    ] = None,
    nmr: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Go on without this player's orders. Repeat it for more."),
    ] = None,
    enter: Enter = None,
    force: Annotated[
        bool,
        Option(
            "--force", help="Race with no orders at all, or past a note or a letter that waits."
        ),
    ] = False,
    run: OnlyRun = None,
    deadline: Deadline = None,
    as_json: AsJson = False,
) -> None:
    """Adjudicate the next run."""
    fetched = disk.fetch(orders or ())
    with _changing(file, deadline) as match:
        # A name from a sheet may hold a comma, and any other comma parts two names.
        aside = ([text] if text in match.names else text.split(",") for text in nmr or ())
        intake = adjudication.adjudicate(
            match,
            fetched,
            lines=lines,
            nmr=chain(*aside),
            enter=enter or (),
            force=force,
            run=run,
            shown=inf if force else 0,
        )
    _tell_of_repeats(intake)
    for item in inbox.outstanding(intake.papers, intake.run):
        tell(f"Raced in spite of this. {item.place}: {item.problem}")
    entered = {(bob["player"], bob["bob"]) for bob in Report(match).results()}
    set_aside = chain.from_iterable(submission.parsed for submission in intake.set_aside)
    unused = [each for each in set_aside if each.name in match.names]
    if intake.run == 1 and (out := [p.label for p in unused if (p.name, p.bob) not in entered]):
        tell(f"Not entered, for want of orders: {', '.join(out)}. Amend run 1 to enter them.")
    if later := [q.player for q in read_papers(match.papers).waiting if q.run > intake.run]:
        tell(f"Orders sent ahead are no longer legal, so new ones are needed: {', '.join(later)}.")
    for receipt in intake.receipts if as_json else ():
        for note in (*(note for echo in receipt.bobs for note in echo.notes), *receipt.notes):
            tell(f"{receipt.player}: {note}")
    _print_result(match, intake.receipts, as_json)


@commands.command()
def amend(
    file: File,
    run: Annotated[int, Option("--run", metavar="N", help="The run to correct.")],
    orders: Orders = None,
    lines: Annotated[
        str | None,
        Option(metavar="3,4,2,1+6,...", help="Your own rolls, as they should have been."),
    ] = None,
    deadline: Deadline = None,
    as_json: AsJson = False,
) -> None:
    """Correct a past run's orders, or the best lines that you typed in."""
    if not orders and lines is None:
        raise BadInput("there is nothing to correct", "Give some orders, or --lines")
    fetched = disk.fetch(orders or ())
    with _changing(file, deadline) as match:
        if lines is not None:
            adjudication.amend_lines(match, run, lines)
        receipts = adjudication.amend(match, run, fetched)
    _print_result(match, receipts, as_json, amended_run=run)


@commands.command()
def resign(
    file: File,
    name: Player,
    deadline: Deadline = None,
    as_json: AsJson = False,
) -> None:
    """Take a player who drops out off the ice, for good."""
    with _changing(file, deadline) as match:
        player = adjudication.resign(match, name)
    if as_json:
        print_json({"resigned": player, "finished": match.finished})
    else:
        say(f"{player} has resigned." + " That ends the competition." * match.finished)


@commands.command()
def player(
    file: File,
    name: Player,
    rename: Annotated[str | None, Option(metavar="NAME", help="The player's new name.")] = None,
    address: Annotated[
        list[str] | None,
        Option(metavar="EMAIL", help="Where the player writes from. Repeat it for more."),
    ] = None,
    deadline: Deadline = None,
    as_json: AsJson = False,
) -> None:
    """Rename a player, or confirm the addresses whose letters are theirs."""
    with _changing(file, deadline) as match:
        name, known = adjudication.edit_player(match, name, rename, address or None)
    if as_json:
        print_json({"player": name, "addresses": known})
    else:
        say(f"{name} writes from {', '.join(known) or 'no address that you have confirmed'}.")


@commands.command()
def report(
    file: File,
    form: Annotated[
        str | None,
        Option("--format", metavar="text|md|html|csv", help="By default --out's, or else text."),
    ] = None,
    run: Annotated[int | None, Option("--run", metavar="N", help="An earlier run's.")] = None,
    out: Annotated[Path | None, Option(metavar="FILE", help="Save it here.")] = None,
    deadline: Deadline = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Write the zine report of the latest run."""
    by_suffix = {f".{each.suffix}": name for name, each in FORMATS.items()}
    chosen = find_format(form or by_suffix.get(out.suffix.casefold() if out else "", "text"))
    if out:
        if holds_something(out) and holds_something(file) and out.samefile(file):
            raise BadInput("this is the competition's own file", "Name another", str(out))
        check_output(out, _REPORT, force)
    if deadline is None:
        match = disk.load(file)
    else:
        with _changing(file, deadline) as match:
            Report(match, run)  # A wrong run is refused before the deadline is stored.
    made = Report(match, run)
    text = chosen.write(made)
    if out:
        save_text(out, chosen.mark + text)
        note_output(out, _REPORT)
    if as_json:
        print_json({**_facts(made), "report": text, "out": str(out) if out else None})
    elif out:
        say(f"Saved the report in {out}.")
    else:
        # Sent to a file, it must be in the encoding that its HTML declares.
        if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
            sys.stdout.reconfigure(encoding="utf-8")
            # A script that reads plain ASCII from a pipe has no use for the mark.
            text = text if text.isascii() else chosen.mark + text
        typer.echo(text, nl=False)
