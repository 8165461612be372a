from functools import partial
from itertools import count
from random import Random
from types import SimpleNamespace

import pytest

from tests.league import League


@pytest.fixture(autouse=True)
def fixed_chance(monkeypatch):
    """Each table has its own dice, and they and the draw of heats are the same in every run."""
    seeds = count()
    monkeypatch.setattr("pacenote.core.dice.fresh_seed", lambda: f"fixed seed {next(seeds)}")
    monkeypatch.setattr("pacenote.clubs.heats.SystemRandom", partial(Random, 1))
    entropy = SimpleNamespace(token_hex=lambda _: "fixed entropy")
    monkeypatch.setattr("pacenote.clubs.starting.secrets", entropy)


@pytest.fixture
def league(office):
    return League(office)
