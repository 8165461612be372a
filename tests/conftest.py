import pytest

from tests.hosting import open_host


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """No test may touch the user's own races."""
    folder = tmp_path_factory.mktemp("data")
    monkeypatch.setenv("XDG_DATA_HOME", str(folder))
    return folder


@pytest.fixture
def host(tmp_path):
    host = open_host(tmp_path / "tables.db")
    yield host
    host.close()
