"""The pool, with real processes."""

import os
import subprocess
import sys
import time
from contextlib import closing
from functools import partial

import psutil
import pytest

from pacenote.core.errors import BadInput, TooMany
from pacenote.kit.solving.progress import report
from pacenote.workers.job import Cancelled, Job, OutOfTime
from pacenote.workers.pool import Caps, Pool
from pacenote.workers.worker import asked_to_stop, limit_time
from tests.hosts import eventually

pytestmark = pytest.mark.real_workers


def spinning():
    """Work that never ends, and gives its process's id as what it is doing."""

    def spin():
        report(str(os.getpid()), 0.5)
        while not asked_to_stop():
            pass
        return "stopped"

    return spin


def process_of(job):
    eventually(lambda: job.doing.isdecimal())
    return psutil.Process(int(job.doing))


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def pool():
    caps = Caps(memory=200 * 2**20, small_seconds=0.1, small=1, long=1, waiting=2)
    with closing(Pool(caps)) as pool:
        yield pool


def test_a_worker_does_job_after_job_whatever_they_raise(pool, caplog):
    def refuse():
        raise BadInput("it is too long", "Split it")

    worker = pool.submit(Job(os.getpid)).wait()
    assert worker != os.getpid()
    with pytest.raises(BadInput, match="Split it"):
        pool.submit(Job(refuse)).wait()
    with pytest.raises(BadInput, match=r"failed \(KeyError\). See the server's log") as raised:
        pool.submit(Job(lambda: {}["very secret"])).wait()
    assert ("very secret" in str(raised.value), "very secret" in caplog.text) == (False, True)
    assert pool.submit(Job(os.getpid)).wait() == worker


@pytest.mark.slow
def test_a_worker_that_dies_fails_its_own_job_alone(pool):
    victim, other = (pool.submit(Job(spinning(), lane)) for lane in ("page", "race"))
    process_of(other)
    process_of(victim).kill()
    with pytest.raises(BadInput, match="the worker process died"):
        victim.wait()
    other.stopping = True
    assert other.wait() == "stopped"
    assert pool.submit(Job(partial(abs, -1))).wait() == 1


@pytest.mark.slow
def test_a_worker_that_dies_while_it_is_idle_fails_nothing(pool):
    idle = psutil.Process(pool.submit(Job(os.getpid)).wait())
    idle.kill()
    eventually(lambda: not idle.is_running())
    assert pool.submit(Job(partial(abs, -1))).wait() == 1


@pytest.mark.slow
def test_a_job_that_takes_too_much_memory_is_ended(pool):
    def hoard():
        report(str(os.getpid()), 0)
        held = b"x" * 300 * 2**20
        time.sleep(600)
        return held

    with pytest.raises(BadInput, match="more memory than a job's 200 MB"):
        (job := pool.submit(Job(hoard))).wait()
    assert not psutil.pid_exists(int(job.doing))
    assert pool.submit(Job(partial(abs, -1))).wait() == 1


@pytest.mark.slow
def test_a_job_has_only_so_long_unless_it_sets_its_own_limit():
    def brief():
        limit_time(0)
        time.sleep(600)

    with closing(Pool(Caps(seconds=1))) as pool, pytest.raises(OutOfTime, match="job's 1 second"):
        pool.submit(Job(spinning())).wait()
    with closing(Pool()) as pool, pytest.raises(OutOfTime):
        pool.submit(Job(brief)).wait()


@pytest.mark.slow
def test_a_job_that_is_not_wanted_loses_its_process(pool):
    process = process_of(job := pool.submit(Job(spinning())))
    with pytest.raises(Cancelled):
        job.wait(wanted=lambda: False)
    assert gone(process)


@pytest.mark.slow
def test_long_jobs_give_way_and_wait_for_each_other_while_small_ones_pass(pool):
    first = pool.submit(Job(spinning()))
    eventually(lambda: first.long)
    eventually(lambda: process_of(first).nice() == 19)
    second = pool.submit(Job(spinning()))
    eventually(lambda: second.doing == "Waiting for other long work")
    assert pool.submit(Job(lambda: psutil.Process().nice())).wait() < 19
    assert not first.over.is_set()
    first.cancelled = True
    assert process_of(second).nice() == 19


@pytest.mark.slow
def test_a_flood_of_pages_is_refused_and_leaves_races_their_workers(pool):
    for _ in range(3):
        pool.submit(Job(partial(time.sleep, 600)))
    with pytest.raises(TooMany, match="2 jobs waiting"):
        pool.submit(Job(os.getpid))
    assert pool.submit(Job(partial(abs, -1), "race")).wait() == 1


@pytest.mark.slow
def test_a_topic_goes_back_to_its_worker_and_an_idle_one_ends(monkeypatch):
    with closing(Pool()) as pool:
        jobs = {topic: pool.submit(Job(os.getpid, "race", topic)) for topic in "ab"}
        workers = {topic: job.wait() for topic, job in jobs.items()}
        assert len(set(workers.values())) == 2
        for topic in "bbaab":
            assert pool.submit(Job(os.getpid, "race", topic)).wait() == workers[topic]
        monkeypatch.setattr("pacenote.workers.pool._IDLE_SECONDS", 0)
        pool.tidy()
        assert not any(map(psutil.pid_exists, workers.values()))


SERVER = """
import os, time
from pacenote.workers.job import Job
from pacenote.workers.pool import Pool

def spin():
    print(os.getpid(), flush=True)
    while True:
        pass

Pool().submit(Job(spin)).wait()
"""


@pytest.mark.slow
def test_workers_end_with_a_server_that_is_killed(tmp_path):
    (script := tmp_path / "unguarded.py").write_text(SERVER)
    with subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE) as server:
        worker = psutil.Process(int(server.stdout.readline()))
        server.kill()
    eventually(lambda: gone(worker))
