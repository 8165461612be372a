"""On real Dask processes, which listen on the loopback address alone."""

import gc
import socket
import sys
from contextlib import contextmanager

import psutil
import pytest

import pacenote
from pacenote.workers import cluster


@pytest.fixture(autouse=True)
def swept_up():
    """Dask's leavings log tracebacks as they are collected, which inside `ast.parse` breaks it."""
    yield
    gc.collect()


@contextmanager
def local_cluster(workers):
    from distributed import LocalCluster

    quiet = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs=quiet,
    ) as running:
        family = [psutil.Process(), *(psutil.Process(w.pid) for w in running.workers.values())]
        sockets = [each for process in family for each in process.net_connections()]
        assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
        yield running


@pytest.mark.slow
def test_a_seed_gives_the_same_result_though_a_worker_is_killed(tmp_path):
    class Wild:
        def choose(self, turn):
            return turn.chance.choice(turn.choices())

    def simulated(name, **where):
        raw = tmp_path / name
        bots = [Wild, "novice"]
        result = pacenote.simulate("county-fair", bots, 240, seed=3, report=True, raw=raw, **where)
        return result, raw.read_bytes()

    with local_cluster(2) as dask:
        killed = []

        def kill_midway(done):
            if done >= 40 and not killed:
                busy = [w.nanny for w in dask.scheduler.workers.values() if w.processing]
                for nanny in [each for each in dask.workers.values() if each.address in busy][:1]:
                    psutil.Process(nanny.pid).kill()
                    killed.append(done)

        there = simulated("there.csv", scheduler=dask.scheduler_address, progress=kill_midway)
        assert 40 <= killed[0] < 240
        sides = {"options_b": {"grid": "seats"}, "bots": "random,novice", "races": 20, "seed": 1}
        compared = pacenote.compare("grandprix", scheduler=dask.scheduler_address, **sides)
    assert there == simulated("here.csv", workers=1)
    assert compared == pacenote.compare("grandprix", workers=1, **sides)


@pytest.mark.slow
@pytest.mark.parametrize("lost", ["the scheduler went away", "the cluster has no workers"])
def test_a_lost_cluster_leaves_the_races_that_it_ran(lost, monkeypatch):
    monkeypatch.setattr(cluster, "DESERTED_SECONDS", 1)
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 3)
    with local_cluster(1) as dask:
        struck = []

        def strike(done):
            if not struck:
                struck.append(dask.close() if "scheduler" in lost else dask.scale(0))

        where = {"scheduler": dask.scheduler_address, "progress": strike}
        part = pacenote.simulate("grandprix", "random", 10**7, seed=1, **where)
    assert part.stopped == lost
    assert part.seats == pacenote.simulate("grandprix", "random", part.races, seed=1).seats


@pytest.mark.slow
def test_a_port_with_no_scheduler_is_refused(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(pacenote.BadInput, match="scheduler: no scheduler answers"):
            pacenote.simulate("grandprix", "club", 1, scheduler="{}:{}".format(*ours.getsockname()))


@pytest.mark.parametrize("address", ["", "8786", "tcp://127.0.0.1"])
def test_an_address_needs_a_host_and_a_port(address):
    with pytest.raises(pacenote.BadInput, match="not an address with a port"):
        pacenote.simulate("grandprix", "club", 1, scheduler=address)


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(pacenote.BadInput, match=r"\.\[cluster\]"):
        pacenote.simulate("grandprix", "club", 1, scheduler="tcp://127.0.0.1:1")
