"""`pacenote simulate`."""

from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option

import pacenote
from pacenote.analysis.sheet import as_csv, mark_for
from pacenote.cli.long_runs import Bots, Scheduler, Workers, running, with_error
from pacenote.cli.own_bots import with_own_bots
from pacenote.core.options import read_settings
from pacenote.files.disk import save_text
from pacenote.kit.terminal.arguments import AsJson, CourseName, Force, Seed, Settings
from pacenote.kit.terminal.output import console, print_json, say, table
from pacenote.kit.terminal.targets import check_output, note_output
from pacenote.kit.times import clock

_REPORT, _SHEET, _RAW = "balance report", "sheet of seats", "sheet of raw results"
_ROTATE_HELP = "Move every bot on one seat with each race. By default, only for a report."
_REGRET_HELP = "Also tell what each bot's decisions lose to best play, with the dice left out."


def simulate(
    course: CourseName,
    bots: Bots,
    races: Annotated[int, Option(metavar="N", help="How many races to run.")] = 100,
    seed: Seed = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    settings: Settings = None,
    report: Annotated[
        Path | None, Option(metavar="FILE.html", help="Also save a balance report.")
    ] = None,
    rotate: Annotated[bool | None, Option(help=_ROTATE_HELP, show_default=False)] = None,
    sheet: Annotated[
        Path | None, Option("--csv", metavar="FILE.csv", help="Also save a row for each seat.")
    ] = None,
    raw: Annotated[
        Path | None, Option(metavar="FILE.csv", help="Also save a row for each seat of each race.")
    ] = None,
    regret: Annotated[bool, Option("--regret", help=_REGRET_HELP)] = False,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Run many races between bots, and report on a course's balance."""
    found = pacenote.load_course(course)
    options = read_settings(found.definition.options_type, settings)
    _check_outputs([(report, _REPORT), (sheet, _SHEET), (raw, _RAW)], force)
    work = partial(
        pacenote.simulate,
        found,
        with_own_bots(bots),
        races,
        seed=seed,
        options=options,
        workers=workers,
        report=report is not None,
        rotate=rotate,
        raw=raw,
        scheduler=scheduler,
        regret=regret,
    )
    with running(races, work) as result:
        if raw:
            note_output(raw, _RAW)
        if sheet:
            save_text(sheet, _as_csv(result))
            note_output(sheet, _SHEET)
        if report and result.report:
            result.report.save(report)
            note_output(report, _REPORT)
        if as_json:
            print_json(_as_json(result))
        else:
            _print(result)
            if report:
                say(f"The report is in {report}")


def _check_outputs(outputs: list[tuple[Path | None, str]], force: bool) -> None:
    seen = set()
    for path, kind in outputs:
        if path:
            check_output(path, kind, force)
            if path.resolve() in seen:
                problem = "two outputs would share this file"
                raise pacenote.BadInput(problem, "Give each a name of its own", str(path))
            seen.add(path.resolve())


def _as_json(result: pacenote.Simulation) -> dict[str, object]:
    data = asdict(result)
    if result.report:
        data["report"] = {k: v for k, v in data["report"].items() if not k.startswith("_")}
    return data


def _print(result: pacenote.Simulation) -> None:
    races = "1 race" if result.races == 1 else f"{result.races:,} races"
    say(f"{result.course}: {races}, {result.steps:,} steps, seed {result.seed}", "bold")
    timed = any(seat.mean_seconds is not None for seat in result.seats)
    rows = [
        [str(seat.seat), seat.bot, f"{seat.win_rate:.1%}", f"{seat.finish_rate:.1%}"]
        + [_time(seat)] * timed
        for seat in result.seats
    ]
    # A race for places may end with seats short of the line, and the rate counts those too.
    figures = ["Wins", "Finishes", "Mean time"] if timed else ["Wins", "Not out"]
    if unit := result.regret_unit:
        figures.append("Regret")
        for row, seat in zip(rows, result.seats, strict=True):
            row.append(with_error(seat.regret or 0, seat.stderr_regret, unit))
    console().print(table(("Driver" if result.rotated else "Seat", "Bot", *figures), rows, figures))
    if any(seat.finish_rate < 1 and seat.mean_seconds is not None for seat in result.seats):
        say("Mean times include the game's penalty for not finishing.", "dim")
    if result.regret_estimate:
        say(f"Regret is an estimate: {result.regret_estimate}.", "dim")
    if result.rotated:
        say("The drivers moved on one seat with each race.", "dim")
    if result.report:
        say("")
        for finding in result.report.findings:
            say(f"- {finding.headline}", "bold" if finding.concern else "", prose=True)
            if finding.concern and finding.advice:
                say(f"  What to try: {finding.advice}", prose=True)


def _time(seat: pacenote.SeatResult) -> str:
    if seat.mean_seconds is None:
        return "-"
    if (error := seat.stderr_seconds) is None:
        return clock(seat.mean_seconds)
    # Some games are settled in hundredths.
    decimals = 3 if 0 < error < 0.1 else 1
    return f"{clock(seat.mean_seconds)} ± {error:.{decimals}f} s"


def _as_csv(result: pacenote.Simulation) -> str:
    shared = {"course": result.course, "seed": result.seed, "races": result.races}
    rows = [shared | asdict(seat) for seat in result.seats]
    if not result.regret_unit:
        rows = [{key: cell for key, cell in row.items() if "regret" not in key} for row in rows]
    text = as_csv([rows[0].keys(), *(row.values() for row in rows)])
    return mark_for(text) + text
