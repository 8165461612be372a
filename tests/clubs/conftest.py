import pytest

from tests.league import League


@pytest.fixture
def league(office):
    return League(office)
