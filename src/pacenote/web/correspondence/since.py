"""What has happened since a player last looked, on whatever device."""

from collections.abc import Sequence

from msgspec import Struct

from pacenote.hosting.announcements import reworded
from pacenote.hosting.table import Table
from pacenote.store.visits import Visit, Visits

_LINES = 200
_NOTICES = 6
"""The chat has the rest."""


class Missed(Struct, frozen=True):
    first: int
    """This is the step that the replay starts from."""
    lines: Sequence[str]
    earlier: int
    """These are the lines before these, which are left to the replay."""
    notices: Sequence[str]
    chat: int


def missed(table: Table, visits: Visits, seats: Sequence[int]) -> Missed | None:
    """It tells only what is in the open, and nothing that these seats were there to see."""
    match = table.match
    known = (visits.last(table.id, seat) for seat in seats)
    visit = max(filter(None, known), key=lambda each: (each.version, each.said), default=None)
    opened = match.sealed_from()
    first = min(table.log.known_at(visit.version, match), opened) if visit else 0
    lines = [line for step in match.steps[first:opened] for line in match.narrate(step)]
    new = [r for r in table.remarks if r.number >= (visit or Visit()).said and r.seat not in seats]
    talk = sum(bool(remark.speaker) for remark in new)
    # At a first visit, who sat where is no news.
    if not (lines or (visit and new)):
        return None
    told = new if visit or table.meta.clock.missed else []
    notices = [reworded(remark.text, match.names) for remark in told if not remark.speaker][
        -_NOTICES:
    ]
    earlier = max(len(lines) - _LINES, 0)
    return Missed(first, lines[earlier:], earlier, notices, talk)
