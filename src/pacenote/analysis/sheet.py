"""Raw results for a spreadsheet: a row for each driver in each race."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from pacenote.analysis.simulation import RaceSetup
from pacenote.analysis.summaries import RaceSummary, playtest_of
from pacenote.core.match import Match
from pacenote.core.names import spreadsheet_cell
from pacenote.kit.places import places

COLUMNS = (
    *("course", "seed", "race", "seat", "driver", "bot", "conveyance", "size"),
    *("place", "win", "finished", "out", "seconds", "setbacks", "length", "lead_changes"),
)


def rows(
    setup: RaceSetup, number: int, match: Match, summary: RaceSummary
) -> Iterator[Sequence[object]]:
    """What the game does not tell is left blank."""
    lead_changes = summary.lead_changes if summary.leaders or len(summary.rows) == 1 else None
    counted = playtest_of(match).setbacks_are
    for seat, (place, row) in enumerate(places(summary.rows)):
        setbacks = len(summary.setbacks[seat]) if counted else None
        drove = summary.groups[seat]
        yield (
            *(setup.course.name, setup.seed, number + 1, seat + 1),
            *(setup.driver_in(seat, number) + 1, match.seats[seat].bot),
            *(drove.get("conveyance"), drove.get("size")),
            *(place, round(float(summary.wins[seat]), 6), int(row.finished), row.reason),
            *(row.seconds, setbacks, summary.length, lead_changes),
        )


def as_csv(table: Iterable[Iterable[object]]) -> str:
    """No cell is a formula."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [spreadsheet_cell(cell) if isinstance(cell, str) else cell for cell in row] for row in table
    )
    return text.getvalue()


def mark_for(text: str) -> str:
    """Without a byte-order mark, Excel garbles a name that is not ASCII."""
    return "" if text.isascii() else "\ufeff"
