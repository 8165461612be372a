import io
import logging

import pytest

from tests.alerting import open_office


@pytest.fixture
def alerting(host):
    with open_office(host) as alerting:
        yield alerting


@pytest.fixture
def server_log(monkeypatch):
    """Unlike `caplog`, it hears only what reaches the root logger, as an operator would."""
    # The mail server is the test's own, so its warnings are no part of the operator's log.
    monkeypatch.setattr(logging.getLogger("mail.log"), "propagate", False)
    handler = logging.StreamHandler(io.StringIO())
    logging.getLogger().addHandler(handler)
    yield handler.stream
    logging.getLogger().removeHandler(handler)
