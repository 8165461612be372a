"""Jobs and their results, between two servers on one database."""

from contextlib import closing
from threading import Event

import pytest
from sqlalchemy import select

from pacenote.core.errors import BadInput
from pacenote.kit.solving.progress import report
from pacenote.store import results, schema
from pacenote.workers import shared
from pacenote.workers.job import Cancelled
from pacenote.workers.worker import asked_to_stop
from tests.hosts import eventually, new_match, open_host

pytestmark = pytest.mark.both_databases


class Work:
    """It reports its progress until it is let go."""

    def __init__(self):
        self.begun, self.go = 0, Event()

    def __call__(self):
        self.begun += 1
        while not self.go.wait(0.002):
            report("Solving", 0.5)
            if asked_to_stop():
                return "so far"
        return "solved"


@pytest.fixture
def other(host, migrated):
    with closing(open_host(migrated)) as other:
        yield other


@pytest.fixture
def work():
    work = Work()
    yield work
    work.go.set()


def running(job):
    eventually(lambda: job.doing == "Solving")
    return job


def cancelled(host, job):
    host.jobs.look_over()
    return isinstance(job.error, Cancelled)


def test_a_job_is_done_once_and_either_server_tells_its_progress(host, other, work):
    job = running(host.jobs.ask(("key",), work, str))
    assert host.jobs.ask(("key",), work, str) is job
    host.jobs.look_over()
    followed = other.jobs.ask(("key",), work, str)
    assert (followed.doing, followed.done, followed.result) == ("Solving", 0.5, None)
    work.go.set()
    assert job.wait() == other.jobs.ask(("key",), work, str).result == "solved"
    assert work.begun == 1


def test_a_job_is_cancelled_once_no_page_at_either_server_asks(host, other, work, monkeypatch):
    job = running(host.jobs.ask(("key",), work, str))
    other.jobs.ask(("key",), work, str)
    monkeypatch.setattr(shared, "WANTED_SECONDS", 0)
    assert not cancelled(host, job)
    monkeypatch.setattr(shared, "SILENT_SECONDS", 0)
    assert cancelled(host, job)


def test_a_solve_goes_on_until_the_last_table_that_wants_it_is_deleted(host, other, work):
    first, second = (host.create(new_match()) for _ in range(2))
    job = running(host.jobs.ask(("key",), work, str, for_table=first))
    host.jobs.ask(("key",), work, str, for_table=second)
    host.delete(first)
    assert not cancelled(host, job)
    other.delete(second)
    assert cancelled(host, job)


def test_a_newer_draft_ends_the_job_of_that_page_alone(host, work):
    old, anothers = (host.jobs.ask((page,), work, str, for_page=page) for page in ("mine", "yours"))
    host.jobs.ask(("new",), work, str, for_page="mine")
    assert (cancelled(host, old), cancelled(host, anothers)) == (True, False)
    work.go.set()
    assert host.jobs.ask(("mine",), work, str, for_page="mine").wait() == "solved"


def test_either_server_can_ask_a_job_to_stop(host, other, work):
    job = running(host.jobs.ask(("key",), work, str))
    other.jobs.stop(("key",))
    host.jobs.look_over()
    assert job.wait() == "so far"


def test_a_job_whose_server_has_gone_silent_is_taken_over(host, work):
    key = shared.key_of("key")
    assert host.store.results.claim(key, None)
    assert not host.store.results.claim(key, None)
    work.go.set()
    assert not host.jobs.ask(("key",), work, str).over.is_set()
    host.store.results.note(key, written=0)
    assert host.jobs.ask(("key",), work, str).wait() == "solved"


def test_a_failure_says_why_until_it_is_forgotten(host):
    def refuse():
        raise BadInput("it is too long", "Split it")

    (job := host.jobs.ask(("key",), refuse, int)).over.wait()
    assert host.jobs.ask(("key",), refuse, int).failure == "It is too long. Split it."
    host.jobs.forget(job)
    assert host.jobs.ask(("key",), lambda: 7, int).wait() == 7


def test_results_are_bounded_and_go_with_their_table(host, monkeypatch):
    monkeypatch.setattr(results, "MOST_BYTES", 250)
    for number in range(3):
        host.jobs.keep((number,), "x" * 100)
    assert [bool(host.jobs.kept((number,), str)) for number in range(3)] == [False, True, True]
    table_id = host.create(new_match())
    host.jobs.keep(("very secret",), 1, about=table_id)
    with host.store.engine.connect() as connection:
        assert "very secret" not in str(connection.execute(select(schema.results)).all())
    assert host.jobs.kept(("very secret",), int) == 1
    host.delete(table_id)
    host.jobs.keep(("very secret",), 2, about=table_id)
    assert host.jobs.kept(("very secret",), int) is None
