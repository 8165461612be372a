"""A Dask cluster as the workers. Dask runs again whatever a lost worker held."""

import logging
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from importlib.metadata import version
from typing import Any

from pacenote.core.errors import BadInput, at, quoted
from pacenote.kit.solving.progress import report
from pacenote.workers.batches import Timed, WorkersLost, run_pickled

CONNECT_SECONDS = 10
DESERTED_SECONDS = 300
"""A cluster may stand so long with no workers, as one does while a batch queue starts them."""
_LOOK_SECONDS = 1.0


class Cluster:
    def __init__(self, client: Any) -> None:
        self._client = client
        self._threads, self._looked = 0, -_LOOK_SECONDS

    def size(self) -> int:
        if time.monotonic() > self._looked + _LOOK_SECONDS:
            with self._while_it_lasts():
                self._threads = sum(self._client.nthreads().values())
            self._looked = time.monotonic()
        return max(self._threads, 1)

    def submit(self, work: bytes, batch: range) -> Any:
        with self._while_it_lasts():
            # The earliest batch is the one waited for, above all when it has to be run again.
            return self._client.submit(run_pickled, work, batch, pure=False, priority=-batch.start)

    def result(self, future: Any) -> Timed:
        staffed = time.monotonic()
        while True:
            with self._while_it_lasts():
                try:
                    done: Timed = future.result(_LOOK_SECONDS)
                except TimeoutError:
                    self.size()
                else:
                    return done
            report("Waiting for the cluster's workers", float(self._threads > 0))
            if self._threads:
                staffed = time.monotonic()
            elif time.monotonic() > staffed + DESERTED_SECONDS:
                raise WorkersLost("the cluster has no workers")

    @contextmanager
    def _while_it_lasts(self) -> Iterator[None]:
        from distributed import KilledWorker

        try:
            if self._client.status != "running":
                raise ConnectionError
            yield
        except KilledWorker:
            raise WorkersLost("the same races killed one worker after another") from None
        except (OSError, CancelledError):
            raise WorkersLost("the scheduler went away") from None
        except ModuleNotFoundError as error:
            cure = f"Install Pacenote {version('pacenote')} on every machine of the cluster"
            raise BadInput(f"the cluster cannot import {error.name}", cure, "scheduler") from None


@contextmanager
def connected(address: str) -> Iterator[Cluster]:
    # Dask logs tracebacks for what is told here in one line.
    log = logging.getLogger("distributed.client")
    with at("scheduler"):
        client = _client(address)
    was, log.disabled = log.disabled, True
    try:
        with at("scheduler"):
            _check_versions(client)
        yield Cluster(client)
    finally:
        client.close()
        log.disabled = was


def _client(address: str) -> Any:
    cure = "Give the address that `dask scheduler` printed, such as tcp://127.0.0.1:8786"
    # With no address Dask would start a cluster of its own, and with no port it would guess one.
    host, _, port = address.rpartition(":")
    if not (host and port.isdecimal()):
        raise BadInput(f"{quoted(address)} is not an address with a port", cure)
    try:
        from distributed import Client
    except ImportError:
        cure = "Install the extra, with pip install '.[cluster]' in your clone"
        raise BadInput("Dask is not installed", cure) from None
    connect: Any = Client
    try:
        return connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, OverflowError):
        raise BadInput(f"no scheduler answers at {quoted(address)}", cure) from None


def _check_versions(client: Any) -> None:
    """Another release might race a seed differently."""
    ours = version("pacenote")
    for worker, theirs in client.run(version, "pacenote", on_error="return").items():
        if theirs != ours:
            has = f"Pacenote {theirs}" if isinstance(theirs, str) else "no Pacenote"
            raise BadInput(f"the worker {worker} has {has}", f"Install Pacenote {ours} there")
