"""A plugin that spares the tests work which shows nothing. pytest loads it before any other."""

import gc
import os

import pytest

# NumPy reads this on import. Its idle threads would spin on the other workers' cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(50_000)


def pytest_collection_finish():
    """Otherwise every full collection walks all the modules and tests again."""
    gc.freeze()


@pytest.hookimpl(trylast=True)
def pytest_sessionfinish():
    """Otherwise pytest and Python each walk every cache before they exit."""
    gc.freeze()
