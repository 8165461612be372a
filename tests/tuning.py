"""A plugin that spares the tests work which shows nothing. pytest loads it before any other."""

import gc
import os

import pytest

# NumPy reads this on import. Its idle threads would spin on the other workers' cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(50_000)


def _worker_number(config):
    return int(config.workerinput["workerid"][2:]) if hasattr(config, "workerinput") else 0


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    """Every other worker collects backwards, so that each finds half the bytecode written."""
    report = yield
    if isinstance(collector, pytest.Directory) and _worker_number(collector.config) % 2:
        report.result.reverse()
    return report


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    """The workers must agree on the order."""
    if hasattr(config, "workerinput"):
        items.sort(key=lambda item: item.path.parts)
    return (yield)


def pytest_collection_finish():
    """Otherwise every full collection walks all the modules and tests again."""
    gc.freeze()


@pytest.hookimpl(trylast=True)
def pytest_sessionfinish():
    """Otherwise pytest and Python each walk every cache before they exit."""
    gc.freeze()
