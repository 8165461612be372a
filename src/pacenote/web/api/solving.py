"""Best play, as `pacenote solve` gives it."""

from functools import partial
from typing import Any

from fastapi import APIRouter, Response

from pacenote.core.errors import at
from pacenote.hosting.coaching import on_grid
from pacenote.hosting.transcript import grid_record
from pacenote.kit.kept_courses import on_the_grid
from pacenote.kit.solving.cache import key_of
from pacenote.kit.web.pages import HEAVY
from pacenote.library.coaching import best_play, solution_data
from pacenote.web.api import shapes
from pacenote.web.api.describing import REFUSALS, answer, gives
from pacenote.web.api.tables import sent_course
from pacenote.web.jobs import in_worker
from pacenote.web.visitor import TheVisitor

router = APIRouter(prefix="/api", responses=REFUSALS)


@router.post("/solve", responses=gives(shapes.Solved), dependencies=HEAVY)
def solve(sent: shapes.ToSolve, visitor: TheVisitor) -> Response:
    """Give best play on a course or from a position, with the keys of `pacenote solve --json`."""
    with at("course"):
        course = sent_course(sent.course)
    grid = grid_record(on_the_grid(course, course.definition.options(sent.options)))
    visitor.check_setting_up(course)
    visitor.note_advice(course)
    question = sent.model_dump(exclude={"course", "options"})
    return answer(in_worker(visitor.request, partial(_solve, grid, question), key_of(grid)))


def _solve(grid: str, question: dict[str, Any]) -> dict[str, Any]:
    match = on_grid(grid)
    return solution_data(match.course, best_play(match.course, match.options, question))
