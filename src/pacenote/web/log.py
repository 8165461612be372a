"""A table's log. A frame has only the latest lines, and the page asks for earlier ones."""

from markupsafe import Markup
from msgspec import Struct

from pacenote.hosting import deadlines
from pacenote.hosting.announcements import reworded
from pacenote.hosting.table import Table
from pacenote.web.templating import render

IN_A_FRAME = 60
AT_A_CLICK = 500


class Span(Struct, frozen=True):
    """This is what the page needs to join a frame's lines to those that it already has."""

    first: int
    """This is the earliest step that the frame tells of."""
    settled: int
    """The lines of the steps before this one stay as they are, until a take-back."""
    taken_back_at: int


def log_of(table: Table, since: int, before: int, most: int) -> tuple[Markup, Span]:
    """Tell of these steps, the latest first and each one whole, until there are enough lines."""
    # Sealed steps are always the last ones, so what is open is numbered like the whole.
    match, steps = table.match, table.match.open_steps()
    lines: list[tuple[int, str]] = []
    first = before = min(before, len(steps))
    while first > since and len(lines) < most:
        first -= 1
        lines += ((first, line) for line in reversed(match.narrate(steps[first])))
        if absent := table.meta.clock.missed_at.get(first):
            lines.append((first, reworded(deadlines.missed_by(table, absent), match.names)))
    span = Span(first, min(before, match.sealed_from()), table.log.taken_back_at)
    return render("log.html", lines=lines, since=since, first=first), span
