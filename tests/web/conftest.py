import pytest
from fastapi.testclient import TestClient

from pacenote.web.app import create_app
from tests.hosts import as_operator


@pytest.fixture
def client(host):
    with TestClient(create_app(host), base_url="http://127.0.0.1:8000") as client:
        as_operator(client)
        yield client
