"""This server's best times, and the courses that are kept for pace notes and time trials."""

import hashlib
import json
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import partial
from typing import Any

import msgspec

from pacenote.analysis.review import review
from pacenote.core.game import Course, course_data
from pacenote.core.match import Dice, Match, Seat
from pacenote.core.protocol import Result
from pacenote.core.record import read_record, write_record
from pacenote.core.stand_ins import stints
from pacenote.hosting.advice import took_hint
from pacenote.hosting.table import NoSuchTable, Table, Unreadable
from pacenote.hosting.work import Workshop
from pacenote.kit.registry import find_game, game_of
from pacenote.store.store import Store
from pacenote.store.trials import Run


class NoSuchCourse(LookupError):
    """It was never kept, or it has lapsed."""


def on_the_grid(course: Course, options: Any, rules_version: int = 0) -> Match:
    """A race with as few seats as the game allows, which is what `solve` is about."""
    fewest = game_of(course).seats[0]
    seats = [Seat(f"Seat {number + 1}") for number in range(fewest)]
    return Match(course, options, seats, Dice.seeded(0), rules_version=rules_version)


def stored_id(match: Match) -> str:
    """Name a kept course or a contest. Databases hold these, so the recipe must not change."""
    parts = course_data(match.course), match.options, match.rules_version
    return hashlib.sha256(msgspec.json.encode(parts, order="deterministic")).hexdigest()[:24]


def outdated(match: Match) -> bool:
    return match.rules_version < match.game.rules_version


def _half_done(run: Run) -> bool:
    return run.hinted is None or (run.seconds is not None and run.luck is None)


class Timekeeper:
    def __init__(
        self,
        store: Store,
        workshop: Workshop,
        table: Callable[[str], AbstractContextManager[Table]],
    ) -> None:
        self._trials, self._studies = store.trials, store.studies
        self._workshop, self._table = workshop, table

    def keep_study(self, course: Course, options: Any) -> str:
        match = on_the_grid(course, options)
        self._studies.keep(study_id := stored_id(match), write_record(match))
        return study_id

    def renew_study(self, study: Match) -> str:
        """Keep the same course under today's rules."""
        options = study.game.corrected(study.options, study.rules_version)
        return self.keep_study(study.course, options)

    def study(self, study_id: str) -> Match:
        if (opening := self._studies.read(study_id)) is None:
            raise NoSuchCourse(study_id)
        return read_record(json.loads(opening), find_game)

    def nudge(self, table: Table) -> None:
        """With the table locked: if a time trial is over, take its time and then its luck."""
        match = table.match
        if not table.trial or table.timed or not isinstance(match.pending, Result):
            return
        stood_in = stints(step.given for step in match.steps)
        counts = not (table.typed_dice or stood_in or any(seat.bot for seat in match.seats))
        seconds = match.pending.standings[0].seconds if counts else None
        self._trials.note(table.id, seconds=seconds, hinted=took_hint(match))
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
            with suppress(NoSuchTable, Unreadable), self._table(run.table_id):
                pass
        return self._trials.runs(game, contest) if undone else runs
