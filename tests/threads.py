"""Threads in the place of worker processes: they start at once, and see what a test patches."""

import pickle
from concurrent.futures import Future
from functools import partial
from multiprocessing import Pipe
from threading import Thread

import cloudpickle

from pacenote.files.catalogues import in_language
from pacenote.workers import worker


class ThreadWorker(worker.Worker):
    """It has no size and no priority. Once killed, its work ends when it next reports."""

    def __init__(self, niceness):
        self.niceness, self.topics, self.idle_since = niceness, {}, 0
        self._pipe, self._theirs = Pipe()
        self._latest = Future()
        self._latest.set_result(None)

    def start(self, work):
        self._latest = future = Future()

        def run():
            worker._pool.set(self._theirs)
            try:
                # The product's work is a partial, and travels as it would to a process.
                inner = work.args[-1] if getattr(work, "func", None) is in_language else work
                travel = _copy if isinstance(inner, partial) else lambda value: value
                future.set_result(travel(worker._run(travel(work))))
            except Exception as error:
                future.set_exception(error)

        Thread(target=run, daemon=True).start()
        return future

    def usage(self):
        return 0, 0

    def kill(self):
        self._pipe.close()


def _copy(value):
    return pickle.loads(cloudpickle.dumps(value))
