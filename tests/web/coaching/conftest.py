from threading import Event

import pytest

from pacenote.kit.registry import find_game
from pacenote.kit.solving.progress import report
from tests.consulting import quick_match


@pytest.fixture
def held(host, monkeypatch):
    """Holds up a game's solver until the event that it gives is set."""
    go = Event()

    def hold(name):
        coach = type(find_game(name).coach(quick_match(name, ("Ann", "Bo")).rules))
        prepare = coach.prepare

        def slowly(self):
            report("Solving slowly", 0.5)
            go.wait()
            prepare(self)

        monkeypatch.setattr(coach, "prepare", slowly)
        return go

    yield hold
    go.set()
