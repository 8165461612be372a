from functools import partial

import pytest
from fastapi.testclient import TestClient

from pacenote.core import dice
from pacenote.web.app import create_app
from tests.games.cirque.ui.console.refereeing import Referee
from tests.hosts import as_operator


@pytest.fixture
def client(host, monkeypatch):
    monkeypatch.setattr(dice, "fresh_seed", lambda: "fixed for the test")
    with TestClient(create_app(host), base_url="http://127.0.0.1") as client:
        as_operator(client)
        yield client


@pytest.fixture
def race(client, host):
    return partial(Referee, client, host)
