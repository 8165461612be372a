import os
import shutil
from itertools import count
from pathlib import Path

import pytest

from pacenote.hosting import coaching
from pacenote.store.database import open_database
from pacenote.workers import pool, worker
from tests.by_post import Office
from tests.databases import make_disposable
from tests.hosts import open_host
from tests.postgres import running_cluster
from tests.threads import ThreadWorker

_test_numbers = count()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name == "browser":
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """No test may touch the user's own races."""
    # Few tests make it, and `mktemp` would list every earlier test's.
    folder = tmp_path_factory.getbasetemp() / f"data-{next(_test_numbers)}"
    monkeypatch.setenv("XDG_DATA_HOME", str(folder))
    for setting in ("PACENOTE_DB", "PACENOTE_PUBLIC_URL"):
        monkeypatch.delenv(setting, raising=False)
    return folder


@pytest.fixture(autouse=True, scope="session")
def cache_folder(tmp_path_factory):
    """Nor the user's solved courses. The workers of one run share theirs."""
    base = tmp_path_factory.getbasetemp()
    run = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PACENOTE_CACHE", str(run / "cache"))
        yield


def pytest_runtest_setup(item):
    """Jobs run in threads, unless a test is marked. No test has another's patched bots."""
    pool.Worker = worker.Worker if item.get_closest_marker("real_workers") else ThreadWorker
    coaching.on_grid.cache_clear()
    make_disposable(item.path.parent.name != "store")


@pytest.fixture
def database(request, tmp_path):
    """What `host` opens. The tests of `store`, `hosting` and `clubs` run on PostgreSQL as well."""
    if getattr(request, "param", "sqlite") == "sqlite":
        return str(tmp_path / "tables.db")
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture(scope="session")
def postgres():
    with running_cluster() as cluster:
        yield cluster


def pytest_generate_tests(metafunc):
    folder = metafunc.definition.path.relative_to(Path(__file__).parent).parts[0]
    both = folder in ("store", "hosting", "clubs") or metafunc.definition.get_closest_marker(
        "both_databases"
    )
    if both and "database" in metafunc.fixturenames:
        kinds = ["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)]
        metafunc.parametrize("database", kinds, indirect=True)


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    path = tmp_path_factory.mktemp("empty") / "tables.db"
    open_database(path)
    return path


@pytest.fixture
def migrated(database, empty_database):
    """A copy is many times quicker than the migrations."""
    if "://" not in database and not Path(database).exists():
        shutil.copy(empty_database, database)
    return database


@pytest.fixture
def host(migrated):
    host = open_host(migrated)
    yield host
    host.close()


@pytest.fixture
def office(migrated):
    office = Office(migrated)
    yield office
    office.close()
