"""This server's best times, and the courses that are kept for pace notes and time trials."""

import json
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import partial
from typing import Any

from pacenote.analysis.review import review
from pacenote.core.game import Course, unpack
from pacenote.core.match import Dice, Match, Seat
from pacenote.core.protocol import Hint, Result
from pacenote.core.record import read_record, write_record
from pacenote.games import find_game
from pacenote.store.trials import Run, Trials
from pacenote.tables.co_driver import fingerprint
from pacenote.tables.table import Damaged, NoSuchTable, Table
from pacenote.tables.work import Workshop


def on_the_grid(course: Course, options: Any) -> Match:
    """A race with as few seats as the game allows, which is what `solve` is about."""
    fewest = unpack(course)[0].seats[0]
    seats = [Seat(f"Seat {number + 1}") for number in range(fewest)]
    return Match(course, options, seats, Dice.seeded(0))


def _half_done(run: Run) -> bool:
    return run.hinted is None or (run.seconds is not None and run.luck is None)


class Timekeeper:
    def __init__(
        self,
        trials: Trials,
        workshop: Workshop,
        table: Callable[[str], AbstractContextManager[Table]],
    ) -> None:
        self._trials, self._workshop, self._table = trials, workshop, table

    def keep_study(self, course: Course, options: Any) -> str:
        study_id = fingerprint(course, options)
        self._trials.keep_study(study_id, write_record(on_the_grid(course, options)))
        return study_id

    def study(self, study_id: str) -> Match | None:
        opening = self._trials.study(study_id)
        return None if opening is None else read_record(json.loads(opening), find_game)

    def nudge(self, table: Table) -> None:
        """With the table locked: if a time trial is over, take its time and then its luck."""
        match = table.match
        if not table.trial or table.timed or not isinstance(match.pending, Result):
            return
        counts = not (table.typed_dice or any(seat.bot for seat in match.seats))
        seconds = match.pending.standings[0].seconds if counts else None
        hinted = any(isinstance(step.given, Hint) for step in match.steps)
        self._trials.note(table.id, seconds=seconds, hinted=hinted)
        table.timed = True
        if seconds is not None:
            weigh = partial(self._weigh, table.id, table.snapshot())
            self._workshop.job(("luck", table.id), weigh, for_table=True)

    def _weigh(self, table_id: str, match: Match) -> None:
        self._trials.note(table_id, luck=review(match)[0].luck)

    def runs(self, game: str, contest: str | None = None) -> list[Run]:
        """The earliest first. Only one that a stopped server left half done is replayed."""
        runs = self._trials.runs(game, contest)
        undone = [run for run in runs if _half_done(run)]
        for run in undone:
            with suppress(NoSuchTable, Damaged), self._table(run.table_id):
                pass
        return self._trials.runs(game, contest) if undone else runs
