from threading import Event

import pytest

from pacenote.core.errors import BadInput
from pacenote.hosting.work import Workshop
from pacenote.kit.solving.progress import report
from tests.hosts import eventually


@pytest.fixture
def workshop():
    workshop = Workshop()
    yield workshop
    workshop.close()


def test_a_job_is_done_once_and_tells_its_progress(workshop):
    go, calls = Event(), []

    def work():
        calls.append(1)
        report("Solving", 0.25)
        go.wait()
        return "solved"

    job = workshop.job("key", work)
    eventually(lambda: (job.doing, job.done) == ("Solving", 0.25))
    assert workshop.job("key", work) is job
    go.set()
    job.over.wait()
    assert (workshop.job("key", work).result, calls) == ("solved", [1])


def test_only_two_jobs_run_at_once(workshop):
    go = Event()
    jobs = [workshop.job(number, go.wait) for number in range(3)]
    eventually(lambda: all(job.doing == "Getting ready" for job in jobs[:2]))
    assert jobs[2].doing == "Waiting for other work"
    go.set()
    assert jobs[2].over.wait(120)


@pytest.mark.parametrize(
    ("error", "why"),
    [
        (BadInput("it is too long", "Shorten it"), "It is too long. Shorten it."),
        (MemoryError(), "ran out of memory"),
        (KeyError("secret"), "The solver failed (KeyError)"),
    ],
)
def test_a_failure_says_why_until_it_is_forgotten(workshop, error, why):
    def work():
        raise error

    job = workshop.job("key", work)
    job.over.wait()
    assert why in workshop.job("key", work).failure
    workshop.forget(job)
    again = workshop.job("key", lambda: 7)
    again.over.wait()
    assert again.result == 7


def test_old_results_are_dropped(workshop):
    first = workshop.job(0, lambda: 0)
    for number in range(1, 100):
        workshop.job(number, lambda: 1).over.wait()
    assert workshop.job(0, lambda: 0) is not first


def test_closing_ends_a_job_at_its_next_report():
    workshop = Workshop()

    def endless():
        while True:
            report("Solving", 0.5)

    job = workshop.job("key", endless)
    eventually(lambda: job.done)
    workshop.close()
    assert job.failure == "The server is stopping."
