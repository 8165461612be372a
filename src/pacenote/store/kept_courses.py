"""Courses that are kept, with their options, for notes, printing and contests."""

import json
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from pacenote.core.game import BaseGame, Course
from pacenote.core.match import Match
from pacenote.core.record import read_record, write_record
from pacenote.kit.kept_courses import on_the_grid, stored_id
from pacenote.kit.registry import find_game
from pacenote.store.faults import UNAVAILABLE
from pacenote.store.repository import Repository, evict
from pacenote.store.schema import starts, studies, trials

KEPT_DAYS = 30
MOST_KEPT = 1000
MOST_CHARACTERS = 32 * 2**20

_SPARE = studies.c.id.not_in(select(trials.c.study))
"""A course that an attempt was made at stays for as long as that table does."""


def _ago(**span: float) -> str:
    return (datetime.now(UTC) - timedelta(**span)).isoformat()


class NoSuchCourse(LookupError):
    """It was never kept, or it has lapsed."""


class KeptCourseStore(Repository):
    def keep(self, course: Course, options: Any) -> str:
        match = on_the_grid(course, options)
        self._write(course_id := stored_id(match), write_record(match))
        return course_id

    def open(self, game: BaseGame, course_id: str) -> Match:
        opening = self.read(course_id)
        if opening is None or (record := json.loads(opening))["game"] != game.name:
            raise NoSuchCourse(course_id)
        return read_record(record, find_game)

    def _write(self, course_id: str, opening: str) -> None:
        """Past the limits, those that have gone unused the longest make room for it."""
        used = update(studies).where(studies.c.id == course_id).values(used=_ago())
        new = insert(studies).values(id=course_id, opening=opening, used=_ago(), size=len(opening))
        with suppress(IntegrityError), self._db.writer.begin() as connection:
            if not connection.execute(used).rowcount:
                connection.execute(new)
                spare = select(studies.c.id).where(_SPARE)
                connection.execute(evict(spare, studies.c.used, MOST_KEPT, MOST_CHARACTERS))

    def read(self, course_id: str) -> str | None:
        """Reading a course counts as using it."""
        if not course_id.isalnum():  # PostgreSQL refuses even to look for a NUL.
            return None
        this = studies.c.id == course_id
        row = self._db.first(select(studies.c.opening, studies.c.used).where(this))
        if row and row.used < _ago(hours=1):
            with suppress(*UNAVAILABLE):
                self._db.write(update(studies).where(this).values(used=_ago()))
        return row.opening if row else None

    def sweep(self) -> None:
        """Delete the courses that have lapsed, and the count of starts where no run is left."""
        lapsed = _ago(days=KEPT_DAYS)
        no_runs = starts.c.contest.not_in(select(trials.c.contest))
        unused = delete(studies).where(_SPARE, studies.c.used < lapsed)
        self._db.write(unused, delete(starts).where(no_runs, starts.c.at < lapsed))
