"""What each of the game master's commands does, and prints."""

import io
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import inf
from pathlib import Path

import typer
from msgspec import to_builtins

from pacenote.core.errors import BadInput
from pacenote.core.match import Match
from pacenote.core.names import printable
from pacenote.core.options import read_settings
from pacenote.core.wording import count
from pacenote.files.courses import load_course
from pacenote.files.disk import save_text
from pacenote.files.records import save_record
from pacenote.games.bobsleigh.desk import adjudication, competition, inbox
from pacenote.games.bobsleigh.desk.fixed_width import fixed_width
from pacenote.games.bobsleigh.desk.formats import FORMATS, find_format
from pacenote.games.bobsleigh.desk.papers import read_papers
from pacenote.games.bobsleigh.desk.reading import Refused
from pacenote.games.bobsleigh.desk.receipts import Receipt
from pacenote.games.bobsleigh.desk.report import Report
from pacenote.games.bobsleigh.desk.tray import Tray
from pacenote.games.bobsleigh.notation import write_line
from pacenote.games.bobsleigh.ui import GAME
from pacenote.games.bobsleigh.ui.commands import filing
from pacenote.kit.terminal.output import print_json, say, tell
from pacenote.kit.terminal.targets import check_output, holds_something, in_the_way, note_output

Names = Sequence[str]
_REPORT = "Bobsleigh report"


@contextmanager
def _changing(file: Path, deadline: str | None) -> Iterator[Match]:
    try:
        with filing.changing(file) as match:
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


def _tell_of_repeats(tray: Tray) -> None:
    if tray.repeats:
        tell(f"Passed over {count(tray.repeats, 'dated letter')} that had been read before.")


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


def new(
    file: Path,
    course: str,
    players: Names,
    settings: Names,
    seed: int | None,
    deadline: str | None,
    force: bool,
    as_json: bool,
) -> None:
    names = re.split("[,\n]", ",".join(players))
    found, options = load_course(course), GAME.options(read_settings(settings))
    match = competition.open_competition(found, options, names, seed)
    if deadline is not None:
        competition.set_deadline(match, deadline)
    with filing.locked(file):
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


def orders(
    file: Path, names: Names, enter: Names, run: int | None, deadline: str | None, as_json: bool
) -> None:
    fetched = filing.fetch(names)
    with _changing(file, deadline) as match:
        tray = adjudication.take_orders(match, fetched, enter, run)
    _tell_of_repeats(tray)
    coming, missing, papers = tray.run, competition.missing(match), tray.papers
    if as_json:
        notes = [{"player": n.player, "runs": n.runs, "text": n.text} for n in papers.notes]
        facts = {"run": coming, "receipts": _receipts(tray.receipts), "missing": missing}
        print_json({**facts, "notes": notes, "waiting": len(papers.waiting)})
        return
    _print_receipts(tray.receipts)
    for run in range(coming, match.options.runs + 1):
        for item in inbox.unheeded(papers, run, letters=run == coming):
            say(f"See to this before run {run}. {item.place}: {item.problem}")
    if missing:
        say(f"Still missing for run {coming}: {', '.join(missing)}.")
    else:
        say(f"Nobody is missing for run {coming}." if match.names else "Nobody has entered yet.")


def run(
    file: Path,
    names: Names,
    lines: str | None,
    nmr: Names,
    enter: Names,
    force: bool,
    only: int | None,
    deadline: str | None,
    as_json: bool,
) -> None:
    fetched = filing.fetch(names)
    with _changing(file, deadline) as match:
        # A name from a sheet may hold a comma, and any other comma parts two names.
        nmr = [n for text in nmr for n in ([text] if text in match.names else text.split(","))]
        tray = adjudication.adjudicate(
            match,
            fetched,
            lines=lines,
            nmr=nmr,
            enter=enter,
            force=force,
            run=only,
            shown=inf if force else 0,
        )
    _tell_of_repeats(tray)
    for item in inbox.unheeded(tray.papers, tray.run):
        tell(f"Raced in spite of this. {item.place}: {item.problem}")
    entered = {(bob["player"], bob["bob"]) for bob in Report(match).results()}
    aside = [each for share in tray.set_aside for each in share.posted if each.name in match.names]
    if tray.run == 1 and (out := [p.label for p in aside if (p.name, p.bob) not in entered]):
        tell(f"Not entered, for want of orders: {', '.join(out)}. Amend run 1 to enter them.")
    if later := [q.player for q in read_papers(match.papers).waiting if q.run > tray.run]:
        tell(f"Orders sent ahead are no longer legal, so new ones are needed: {', '.join(later)}.")
    for receipt in tray.receipts if as_json else ():
        for note in (*(note for echo in receipt.bobs for note in echo.notes), *receipt.notes):
            tell(f"{receipt.player}: {note}")
    _print_result(match, tray.receipts, as_json)


def player(
    file: Path, name: str, new: str | None, addresses: Names, deadline: str | None, as_json: bool
) -> None:
    with _changing(file, deadline) as match:
        name, known = adjudication.edit_player(match, name, new, addresses or None)
    if as_json:
        print_json({"player": name, "addresses": known})
    else:
        say(f"{name} writes from {', '.join(known) or 'no address that you have confirmed'}.")


def resign(file: Path, name: str, deadline: str | None, as_json: bool) -> None:
    with _changing(file, deadline) as match:
        player = adjudication.resign(match, name)
    if as_json:
        print_json({"resigned": player, "finished": match.finished})
    else:
        say(f"{player} has resigned." + " That ends the competition." * match.finished)


def amend(
    file: Path, names: Names, run: int, lines: str | None, deadline: str | None, as_json: bool
) -> None:
    if not names and lines is None:
        raise BadInput("there is nothing to correct", "Give some orders, or --lines")
    fetched = filing.fetch(names)
    with _changing(file, deadline) as match:
        if lines is not None:
            adjudication.amend_lines(match, run, lines)
        receipts = adjudication.amend(match, run, fetched)
    _print_result(match, receipts, as_json, amended_run=run)


def report(
    file: Path,
    form: str | None,
    run: int | None,
    out: Path | None,
    deadline: str | None,
    force: bool,
    as_json: bool,
) -> None:
    by_suffix = {f".{each.suffix}": name for name, each in FORMATS.items()}
    chosen = find_format(form or by_suffix.get(out.suffix.casefold() if out else "", "text"))
    if out:
        if holds_something(out) and holds_something(file) and out.samefile(file):
            raise BadInput("this is the competition's own file", "Name another", str(out))
        check_output(out, _REPORT, force)
    if deadline is None:
        match = filing.load(file)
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
