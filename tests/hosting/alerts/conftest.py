import io
import logging

import pytest

from tests.alerting import open_office


@pytest.fixture
def office(host):
    with open_office(host) as office:
        yield office


@pytest.fixture
def server_log():
    """Unlike `caplog`, it hears only what reaches the root logger, as an operator would."""
    handler = logging.StreamHandler(io.StringIO())
    logging.getLogger().addHandler(handler)
    yield handler.stream
    logging.getLogger().removeHandler(handler)
