import os
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import numpy as np
import pytest

from pacenote.kit.solving import progress
from pacenote.kit.solving.cache import SolutionCache, folder, key_of


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PACENOTE_CACHE", str(tmp_path / "cache"))


class Solver:
    def __init__(self, size=10):
        self.calls, self.size = 0, size

    def __call__(self):
        self.calls += 1
        return {"values": np.arange(self.size, dtype=np.float64), "par": np.array([7])}


def test_a_course_is_solved_once_and_another_process_finds_it():
    solve, cache = Solver(), SolutionCache()
    assert cache.peek("a") is None
    assert cache.get("a", solve) is cache.get("a", solve) is cache.peek("a")
    assert list(SolutionCache().get("a", solve)["values"]) == list(range(10))
    assert solve.calls == 1


def test_threads_that_ask_at_once_share_one_solve():
    solve, cache, together = Solver(10**6), SolutionCache(), Barrier(4)
    with ThreadPoolExecutor(4) as pool:
        got = list(pool.map(lambda _: (together.wait(), cache.get("a", solve))[1], range(4)))
    assert (solve.calls, len(set(map(id, got)))) == (1, 1)


@pytest.mark.slow
def test_whatever_byte_is_damaged_no_wrong_value_is_read():
    solve = Solver(3)
    SolutionCache().get("a", solve)
    path = folder() / "a.npz"
    whole = path.read_bytes()
    flipped = [whole[:n] + bytes([whole[n] ^ 4]) + whole[n + 1 :] for n in range(len(whole))]
    for damaged in (b"", whole[:-20], *flipped):
        path.write_bytes(damaged)
        tables = SolutionCache().get("a", solve)
        assert {name: list(table) for name, table in tables.items()} == {
            "values": [0, 1, 2],
            "par": [7],
        }
    assert solve.calls > len(whole) // 2


def test_the_least_recently_used_makes_room():
    solve = Solver(1000)
    for age, key in enumerate("abc"):
        SolutionCache(disk_bytes=26_000).get(key, solve)
        os.utime(folder() / f"{key}.npz", (age, age))
    cache = SolutionCache(disk_bytes=26_000, memory_bytes=10_000)
    cache.get("a", solve)
    cache.get("d", solve)
    assert sorted(path.stem for path in folder().glob("*.npz")) == ["a", "c", "d"]
    assert (cache.peek("a"), bool(cache.peek("d"))) == (None, True)


def test_a_cache_that_cannot_be_written_only_costs_time(tmp_path):
    (tmp_path / "cache").write_text("a file where the folder should be")
    assert SolutionCache().get("a", Solver())["par"] == 7


def test_a_key_depends_on_every_part():
    assert len({key_of("rallyman", 1), key_of("rallyman", 2), key_of("rallyman1")}) == 3


def test_progress_goes_only_to_whoever_is_watching():
    seen = []
    with progress.watching(lambda *told: seen.append(told)):
        progress.report("Solving", 0.5)
    progress.report("Solving", 1)
    assert seen == [("Solving", 0.5)]
