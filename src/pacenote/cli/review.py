"""`pacenote review`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from pacenote.analysis import review as reviews
from pacenote.analysis.debrief import Debrief
from pacenote.cli import form
from pacenote.cli.results import heading
from pacenote.cli.waiting import showing_progress
from pacenote.core.errors import at
from pacenote.core.match import Match
from pacenote.core.wording import count, sentence
from pacenote.files.records import load_record
from pacenote.kit.registry import referee_of
from pacenote.kit.terminal.arguments import AsJson
from pacenote.kit.terminal.output import command_line, console, print_json, say, table
from pacenote.library.coaching import review_of

_WORST = 3
_BARS = "▁▂▃▄▅▆▇█"
_CHART_WIDTH = 60


def review(
    records: Annotated[list[str], Argument(metavar="RECORD...", help="One record, or several.")],
    every: Annotated[bool, Option("--all", help="List every decision, for bots too.")] = False,
    as_json: AsJson = False,
) -> None:
    """Tell each driver what was skill and what was luck, and over several races their habits."""
    # All are read first, so that a slip in the last name costs no waiting.
    matches = {record: load_record(Path(record)) for record in records}
    done = []
    for record, match in matches.items():
        with at(record), showing_progress():
            done.append((match, reviews.review(match)))
    drivers = form.forms(done, every) if records[1:] else []
    if as_json:
        each = [asdict(review_of(*pair)) for pair in done]
        common: dict[str, object] = {"reviews": each, "form": list(map(form.form_json, drivers))}
        print_json(common if records[1:] else each[0])
        return
    for number, (record, pair) in enumerate(zip(matches, done, strict=True)):
        if number:
            console().print()
        _print_race(*pair, record, every)
    for driver in drivers:
        form.print_form(driver)


def _print_race(match: Match, accounts: list[reviews.Account], record: str, every: bool) -> None:
    say(heading(match), "bold")
    if not match.finished:
        say("The race is not finished.")
    debrief = Debrief(match)
    if accounts[1:]:
        labels, rows = debrief.field(accounts)
        named = [(match.names[seat], *row) for seat, row in enumerate(rows)]
        console().print(table((match.game.driver.capitalize(), *labels), named, labels))
    people = [each for each in accounts if not match.seats[each.seat].bot]
    practice = not referee_of(match)
    for account in accounts if every else people or accounts:
        _print_seat(debrief, account, every, record if practice else None)


def _print_seat(
    debrief: Debrief, account: reviews.Account, every: bool, record: str | None
) -> None:
    """With a `record`, each slip says how to play it again."""
    worded, amounts = debrief.coach.worded, [amount for _, amount in account.values]
    console().print()
    exactness = "Estimated" if account.estimate else "Exact"
    say(f"{debrief.match.names[account.seat]}: {exactness}", "bold")
    say(" · ".join(f"{each.label} {each.text}" for each in debrief.figures(account)), prose=True)
    say(debrief.summary(account), prose=True)
    for note in debrief.notes(account):
        say(note, "dim", prose=True)
    say(f"{_chart(amounts)} between {worded(min(amounts))} and {worded(max(amounts))}")
    tally = ", ".join(f"{number} {sentence(grade)}" for grade, number in account.grades.items())
    say(f"{tally}; {count(account.hints, 'hint') if account.hints else 'no hints'}.")
    for graded in account.decisions if every else account.worst(_WORST):
        remark = debrief.remark(account, graded)
        cost = f", {remark.cost} lost" if remark.cost else ""
        hint = ", after a hint" * graded.hinted
        console().print()
        say(f"{remark.moment}: {sentence(graded.grade)}{cost}{hint}", "bold", prose=True)
        say(f"  Played: {remark.played}. {remark.fault}".rstrip(), prose=True)
        if remark.better:
            say(f"  Better: {remark.better}.", prose=True)
        if remark.stakes:
            say(f"  {remark.stakes}", prose=True)
        if graded.slip and record:
            again = command_line("play", record, "--from", str(graded.step + 1))
            say(f"  Play again from here: {again}", "dim")


def _chart(amounts: list[float]) -> str:
    """Chart the expected result as the race went on."""
    low, span = min(amounts), max(amounts) - min(amounts) or 1
    width = min(len(amounts), _CHART_WIDTH)
    shown = (amounts[n * (len(amounts) - 1) // max(width - 1, 1)] for n in range(width))
    return "".join(_BARS[round((each - low) / span * (len(_BARS) - 1))] for each in shown)
