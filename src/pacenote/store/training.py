"""Answers to puzzles, and the summary of each seat's race that a driver's form is made of."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Literal

import sqlalchemy as sa
from msgspec import Struct, structs
from sqlalchemy.exc import IntegrityError

from pacenote.store.repository import Repository
from pacenote.store.schema import answers, race_forms

MOST_ANSWERS = 5000
"""So many of an owner's latest are kept, in each game."""


class Answer(Struct, frozen=True):
    kind: Literal["puzzle", "mistake", "lesson"]
    puzzle: str
    at: float
    right: bool


class TrainingStore(Repository):
    def note(self, owner: str, game: str, answer: Answer) -> None:
        own = answers.c.browser == owner, answers.c.game == game
        latest = sa.select(answers.c.at).where(*own).order_by(answers.c.at.desc())
        oldest = latest.offset(MOST_ANSWERS).limit(1).scalar_subquery()
        new = sa.insert(answers).values(browser=owner, game=game, **structs.asdict(answer))
        with suppress(IntegrityError):
            self._db.write(new, sa.delete(answers).where(*own, answers.c.at <= oldest))

    def answers(self, owner: str, game: str) -> list[Answer]:
        """Return them earliest first."""
        query = sa.select(*(answers.c[name] for name in Answer.__struct_fields__))
        rows = self._db.rows(query.filter_by(browser=owner, game=game).order_by(answers.c.at))
        return [Answer(*row) for row in rows]

    def keep_forms(self, table_id: str, forms: Mapping[int, str]) -> None:
        """They are dropped if they are there already, or if their table has been deleted."""
        rows = [{"table_id": table_id, "seat": seat, "form": form} for seat, form in forms.items()]
        with suppress(IntegrityError):
            self._db.write(sa.insert(race_forms).values(rows))

    def forms(self, table_ids: Collection[str]) -> dict[str, dict[int, str]]:
        """Return the JSON that is kept, by table and seat."""
        found: dict[str, dict[int, str]] = {}
        for row in self._db.rows(sa.select(race_forms).where(race_forms.c.table_id.in_(table_ids))):
            found.setdefault(row.table_id, {})[row.seat] = row.form
        return found
