"""Attempts in contests: any advice marks one, and its time is taken once it is over."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import partial

from pacenote.analysis.review import review
from pacenote.core.game import Course
from pacenote.core.language import tr
from pacenote.core.protocol import Decide, Hint, Result
from pacenote.core.stand_ins import stints
from pacenote.hosting.table import NoSuchTable, Table, Unreadable, atomic
from pacenote.hosting.transcript import Transcript
from pacenote.hosting.turns import roll_on
from pacenote.kit.contests import Run, took_hint
from pacenote.kit.registry import game_of
from pacenote.kit.web.access import Access, NotAllowed
from pacenote.store.attempts import AttemptStore


def before_taking(table: Table, access: Access) -> None:
    """A running attempt's notes, record and copies are its driver's alone, and mark it."""
    if _under_way(table):
        if not access.takes_part:
            raise NotAllowed(
                tr("this time trial is still under way"), tr("Come back when it is over")
            )
        _mark(table)


def _under_way(table: Table) -> bool:
    return bool(table.attempt) and not table.over


@atomic
def _mark(table: Table) -> None:
    """With the table locked: an attempt under way records a hint, unless it has one already."""
    if _under_way(table) and not table.typed_dice and not took_hint(table.match):
        roll_on(table.match, typed_dice=False)
        if isinstance(table.match.pending, Decide):
            table.match.play(Hint(0))


def _luck(race: Transcript) -> float:
    return float(review(race.replay())[0].luck)


def _half_done(run: Run) -> bool:
    return run.hinted is None or (run.seconds is not None and run.luck is None)


class Attempts:
    def __init__(
        self, store: AttemptStore, table: Callable[[str], AbstractContextManager[Table]]
    ) -> None:
        self._store, self._table = store, table

    def helped(self, browser: str, course: Course) -> list[str]:
        """Return a browser's running attempts that advice about this course would help."""
        contests, found = game_of(course).ui.contests, []
        for table_id in self._store.under_way(browser):
            with suppress(NoSuchTable, Unreadable), self._table(table_id) as table:
                attempted = table.match.course
                if attempted.game == course.game and contests.helps(course, attempted):
                    found.append(table_id)
        return found

    def note_advice(self, browser: str, course: Course) -> None:
        for table_id in self.helped(browser, course):
            with suppress(NoSuchTable, Unreadable), self._table(table_id) as table:
                _mark(table)

    def nudge(self, table: Table) -> None:
        """With the table locked: if an attempt is over, take its time and then its luck."""
        match = table.match
        if not table.attempt or table.timed or not isinstance(match.pending, Result):
            return
        stood_in = stints(step.given for step in match.steps)
        counts = not (table.typed_dice or stood_in or any(seat.bot for seat in match.seats))
        seconds = match.pending.standings[0].seconds if counts else None
        self._store.note(table.id, seconds=seconds, hinted=took_hint(match))
        table.timed = True
        if seconds is not None:
            note = partial(self._note_luck, table.id)
            table.coaching.begin(partial(_luck, table.transcript()), then=note)

    def _note_luck(self, table_id: str, luck: float) -> None:
        self._store.note(table_id, luck=luck)

    def runs(self, game: str, contest: str | None = None) -> list[Run]:
        """Return them earliest first. Only one that a stopped server left half done is replayed."""
        runs = self._store.runs(game, contest)
        undone = [run for run in runs if _half_done(run)]
        for run in undone:
            with suppress(NoSuchTable, Unreadable), self._table(run.table_id):
                pass
        return self._store.runs(game, contest) if undone else runs
