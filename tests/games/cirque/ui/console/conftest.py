from functools import partial

import pytest

from pacenote.core import dice
from tests.games.cirque.ui.console.refereeing import Referee


@pytest.fixture
def host(server):
    return server.app.state.host


@pytest.fixture
def client(operator, monkeypatch):
    monkeypatch.setattr(dice, "fresh_seed", lambda: "fixed for the test")
    return operator


@pytest.fixture
def race(client, host):
    return partial(Referee, client, host)
