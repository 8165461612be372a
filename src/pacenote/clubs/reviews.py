"""After a round's close, each finisher's time lost to decisions and to dice."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from pacenote.analysis.review import review
from pacenote.core.errors import TooMany
from pacenote.core.language import ENGLISH, speaking
from pacenote.hosting.host import Host
from pacenote.hosting.table import NoSuchTable, Unreadable
from pacenote.hosting.transcript import Transcript
from pacenote.kit.registry import find_game
from pacenote.store.clubs.rows import Round

_AT_ONCE = 8
"""One job reviews so many tables, so that a large round neither crawls nor fills the queue."""

Figures = tuple[float, float, str]
"""They are the seconds lost, the luck, and why those are not exact."""


def _reviewed(races: Sequence[tuple[str, Transcript]]) -> dict[str, list[Figures]]:
    return {
        table_id: [(float(a.lost), float(a.luck), a.estimate) for a in review(race.replay())]
        for table_id, race in races
    }


@speaking(ENGLISH)  # What a review says is stored, for every reader.
def go_on(host: Host, round_: Round) -> bool:
    """Store what is ready and ask for more, without waiting. Return whether any is left."""
    if not round_.stages or find_game(round_.game).coach is None:
        return False
    with host.store.clubs.reading() as books:
        owed = [
            drive
            for drive, score in books.scored([round_.id])[round_.id]
            if score and score.place and drive.luck is None and not drive.estimate
        ]
    table_ids = sorted({drive.table_id for drive in owed if drive.table_id})[:_AT_ONCE]
    if not table_ids:
        return False
    races = []
    for table_id in table_ids:
        with suppress(NoSuchTable, Unreadable), host.table(table_id) as table:
            races.append((table_id, table.transcript()))
    try:
        key, kind = ("round", *table_ids), dict[str, list[Figures]]
        job = host.jobs.ask(key, partial(_reviewed, races), kind)
    except TooMany:
        return True
    if job.over.is_set():
        with host.store.clubs.writing() as books:
            for drive in (each for each in owed if each.table_id in table_ids):
                values: dict[str, object] = {"estimate": job.failure or "the table is damaged"}
                if seats := (job.result or {}).get(drive.table_id or ""):
                    values = dict(zip(("lost", "luck", "estimate"), seats[drive.seat], strict=True))
                books.drives.change(values, table_id=drive.table_id, seat=drive.seat)
    return True
