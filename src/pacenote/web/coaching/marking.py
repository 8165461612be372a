"""Advice about a road marks any time trial that the same browser has under way on it."""

from contextlib import suppress

from pacenote.core.game import Course
from pacenote.hosting import advice
from pacenote.hosting.table import NoSuchTable, Unreadable
from pacenote.kit.registry import game_of
from pacenote.web.visitor import Visitor


def mark_runs(visitor: Visitor, course: Course) -> None:
    """Call it before the advice is shown, and with no table locked."""
    ui, host = game_of(course).ui.coaching, visitor.host
    for table_id in host.store.trials.under_way(visitor.browser):
        with suppress(NoSuchTable, Unreadable), host.table(table_id) as table:
            raced = table.match.course
            if raced.game == course.game and ui.same_road(course, raced):
                advice.mark(table)
