from itertools import chain, islice

import pytest

from pacenote.workers import parallel as workers
from pacenote.workers.parallel import map_batches


@pytest.mark.parametrize("count", [1, 3, None])
def test_every_task_is_done_once(count):
    assert sorted(chain.from_iterable(map_batches(list, 500, count))) == list(range(500))


def test_by_default_long_work_moves_to_every_core(monkeypatch):
    def in_processes(work, batches, processes):
        yield processes

    monkeypatch.setattr(workers, "WORTH_WORKERS_SECONDS", 0)
    monkeypatch.setattr(workers, "cpu_count", lambda: 7)
    monkeypatch.setattr(workers, "_in_processes", in_processes)
    assert list(map_batches(len, 100, None)) == [7]


def test_tasks_are_handed_out_only_as_they_are_needed():
    results = map_batches(len, 10**15, 2)
    assert sum(islice(results, 5)) < 100
    results.close()


def test_a_workers_error_reaches_the_caller():
    with pytest.raises(TypeError):
        list(map_batches(abs, 10, 2))
