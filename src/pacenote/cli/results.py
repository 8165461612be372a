"""A race's result, as `play` and `replay` print it."""

from dataclasses import asdict

from rich.console import Console

from pacenote.core.match import Match
from pacenote.kit.terminal.output import table
from pacenote.kit.times import clock
from pacenote.library.standings import Standing, standings


def race_json(match: Match) -> dict[str, object]:
    return {
        "game": match.game.name,
        "course": match.course.name,
        "finished": match.finished,
        "steps": len(match.steps),
        "standings": [asdict(row) for row in standings(match)],
    }


def heading(match: Match) -> str:
    return f"{match.game.title}: {match.course.name} ({match.course.summary})"


def print_standings(match: Match, on: Console) -> None:
    result = standings(match)
    rows = [(str(row.place or "–"), _name(match, row), _result(match, row)) for row in result]
    headings = ("Place", match.game.driver.capitalize(), "Result")
    on.print()
    on.print(table(headings, rows, figures=("Place", "Result")))
    if not any(row.place for row in result):
        on.print("Nobody wins.")


def _name(match: Match, row: Standing) -> str:
    return f"{row.name} ({row.bot})" if row.bot and match.game.bot_names else row.name


def _result(match: Match, row: Standing) -> str:
    track = match.rules.progress(match.view(None))
    if track and not row.reason and (space := track.spaces[row.seat - 1]) < track.length:
        return f"{space} of {track.length}"
    if not row.finished:
        return f"out: {row.reason}" if row.reason else "still running"
    return "finished" if row.seconds is None else clock(row.seconds)
