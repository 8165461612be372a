"""The commentator. At a real table his lines are also the instructions, so each is exact.

Names come from users and packs. No verb agrees with any name but a pilot's, and none is reworded.
"""

from collections.abc import Sequence

from pacenote.core.protocol import Event
from pacenote.games.cirque import events
from pacenote.games.cirque.narration.combat import tell_combat
from pacenote.games.cirque.narration.driving import tell_driving
from pacenote.games.cirque.narration.mishaps import tell_mishap
from pacenote.games.cirque.narration.programme import tell_programme
from pacenote.games.cirque.narration.referee import tell_ruling
from pacenote.games.cirque.rules.engine import Engine


def narrate(rules: Engine, names: Sequence[str], event: Event) -> str:
    """Return one line, or none for what the table shows well enough."""
    setup = rules.setup
    if isinstance(event, events.Overruled):
        return tell_ruling(setup, names, event.ruling)
    return (
        tell_driving(setup, names, event)
        or tell_mishap(names, event)
        or tell_combat(setup, names, event)
        or tell_programme(setup, names, event)
    )
