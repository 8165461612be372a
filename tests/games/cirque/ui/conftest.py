import shutil

import pytest
from fastapi.testclient import TestClient

from pacenote.web.app import create_app
from tests.hosts import as_operator, open_host


@pytest.fixture(scope="module")
def server_database(tmp_path_factory, empty_database):
    return shutil.copy(empty_database, tmp_path_factory.mktemp("server"))


@pytest.fixture(scope="module")
def server(server_database):
    """Each test has its own table, so one server does for a whole module."""
    host = open_host(server_database)
    with TestClient(create_app(host), base_url="http://127.0.0.1") as client:
        yield as_operator(client)


@pytest.fixture
def operator(server):
    """This is the server's client, with no cookie or header that an earlier test has set."""
    cookies, headers = type(server.cookies)(server.cookies), server.headers.copy()
    yield server
    server.cookies, server.headers = cookies, headers
