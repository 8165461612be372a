from threading import Event

import pytest

from pacenote.core.errors import BadInput
from pacenote.hosting.work import Workshop
from pacenote.kit.editor.interface import Study
from pacenote.kit.solving.progress import report
from pacenote.web.editor.studies import Studies


class Solver:
    """Each study reports its progress until it is let go."""

    def __init__(self, workshop):
        self.workshop, self.studies, self.begun, self.go = workshop, Studies(), [], Event()

    def ask(self, page, draft):
        def work():
            self.begun.append(draft)
            if draft == "huge":
                raise BadInput("it is too long")
            while not self.go.wait(0.002):
                report("Solving", 0.5)
            return Study([("Par", draft)])

        return self.studies.ask(self.workshop, page, draft, work)

    def answer(self, page, draft):
        while True:
            job, mine = self.ask(page, draft)
            assert job.over.wait(30)
            if mine:
                return job


@pytest.fixture
def solver():
    workshop = Workshop()
    yield Solver(workshop)
    workshop.close()


def test_a_newer_draft_ends_the_study_of_the_same_pages_older_one(solver):
    old, _ = solver.ask("page", "old")
    assert solver.ask("page", "new") == (old, False)
    assert old.over.wait(30)
    assert old.result is None
    solver.go.set()
    assert solver.answer("page", "old").result == Study([("Par", "old")])


def test_other_pages_neither_end_it_nor_queue_work_nor_hold_up_a_race(solver):
    first, _ = solver.ask("page", "first")
    for number in range(20):
        assert solver.ask("other page", number) == (first, False)
    assert solver.workshop.job("a race's", lambda: 1).over.wait(30)
    solver.go.set()
    solver.answer("other page", 19)
    assert first.result
    assert solver.begun == ["first", 19]


def test_undoing_needs_no_second_study_even_of_a_failure(solver):
    solver.go.set()
    for draft in ("one", "huge", "one", "huge"):
        job = solver.answer("page", draft)
    assert solver.begun == ["one", "huge"]
    assert job.failure == "It is too long."
