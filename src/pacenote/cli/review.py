"""`pacenote review`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from pacenote.analysis import review as reviews
from pacenote.analysis.hints import exactness
from pacenote.cli.arguments import AsJson
from pacenote.cli.output import command_line, console, print_json, say, table
from pacenote.cli.results import heading
from pacenote.cli.waiting import showing_progress
from pacenote.core.match import Match
from pacenote.core.wording import count
from pacenote.files.records import load_record
from pacenote.library.coaching import review_of

_WORST = 3
_BARS = "▁▂▃▄▅▆▇█"
_CHART_WIDTH = 60
_KEYS = {
    "seconds": "Expected + lost + luck + rest = actual. Good luck is negative.",
    "chances": "Chances of winning: expected − lost + luck + rest = actual.",
}


def review(
    record: Annotated[str, Argument(metavar="RECORD", help="A race's record.")],
    every: Annotated[bool, Option("--all", help="List every decision, for bots too.")] = False,
    as_json: AsJson = False,
) -> None:
    """Tell each driver what was skill, and what was luck."""
    match = load_record(Path(record))
    with showing_progress():
        accounts = reviews.review(match)
    if as_json:
        print_json(asdict(review_of(match, accounts)))
        return
    say(heading(match), "bold")
    if not match.finished:
        say("The race is not finished, so the actual result is the one to expect from here.")
    _print_totals(match, accounts)
    people = [each for each in accounts if not match.seats[each.seat].bot]
    for account in accounts if every else people or accounts:
        _print_seat(match, account, every)
    if any(each.decisions for each in accounts) and not match.game.at_own_desk(match.state):
        again = command_line("play", record, "--from", "N")
        console().print()
        say(f"Race on from before step N with: {again}", "dim")


def _print_totals(match: Match, accounts: list[reviews.Account]) -> None:
    worded = match.coach.worded
    figures = ("Expected", "Lost", "Luck", "Rest", "Actual")
    rows = [
        (
            match.names[each.seat],
            worded(each.expected),
            worded(each.lost),
            worded(each.luck, signed=True),
            worded(each.rest, signed=True),
            worded(each.actual),
        )
        for each in accounts
    ]
    console().print(table((match.game.driver.capitalize(), *figures), rows, figures))
    say(_KEYS[match.coach.unit], "dim", prose=True)
    say("The rest is what rivals did, and what an estimate missed.", "dim", prose=True)


def _print_seat(match: Match, account: reviews.Account, every: bool) -> None:
    decisions, worded = account.decisions, match.coach.worded
    best = sum(each.grade == "best" for each in decisions)
    hints = f", {count(account.hints, 'hint')}" * bool(account.hints)
    console().print()
    say(f"{match.names[account.seat]}: {exactness(account.estimate)}", "bold")
    amounts = [amount for _, amount in account.values]
    say(f"{_chart(amounts)} between {worded(min(amounts))} and {worded(max(amounts))}")
    say(f"The best move in {best} of {count(len(decisions), 'decision')}{hints}.")
    if listed := decisions if every else account.worst(_WORST):
        rows = [
            (str(each.step + 1), each.grade, each.move, each.best, worded(each.lost))
            for each in listed
        ]
        console().print(table(("Step", "Grade", "Played", "Best", "Lost"), rows, ("Step", "Lost")))


def _chart(amounts: list[float]) -> str:
    """The expected result as the race went on."""
    low, span = min(amounts), max(amounts) - min(amounts) or 1
    width = min(len(amounts), _CHART_WIDTH)
    shown = (amounts[n * (len(amounts) - 1) // max(width - 1, 1)] for n in range(width))
    return "".join(_BARS[round((each - low) / span * (len(_BARS) - 1))] for each in shown)
