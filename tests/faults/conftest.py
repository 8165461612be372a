import pytest
from fastapi.routing import iter_route_contexts
from fastapi.testclient import TestClient

from pacenote.web.app import create_app
from tests.hosts import as_operator


@pytest.fixture
def client(host):
    with TestClient(create_app(host), base_url="http://127.0.0.1:8000") as client:
        as_operator(client)
        yield client


@pytest.fixture
def table_routes(client):
    """Every method and path that names a table, so that a new route is covered unasked.

    `tests/clubs` does the same for those of clubs and rounds.
    """
    return [
        (method, route.path)
        for route in iter_route_contexts(client.app.routes)
        if "{table_id}" in (route.path or "") and not route.path.startswith(("/clubs", "/rounds"))
        for method in route.methods or ()
    ]
