import pytest
from fastapi.testclient import TestClient

from pacenote.web.app import create_app


@pytest.fixture
def client(host):
    with TestClient(create_app(host), base_url="http://127.0.0.1:8000") as client:
        yield client
