"""A nose that is up against something, and the cure. The bots and the page's advice share it."""

from msgspec import Struct

from pacenote.games.cirque.moves import SHARPEST_TURN, Act, Manhandle, Mend, Plot, Turn
from pacenote.games.cirque.rules.race import Setup
from pacenote.games.cirque.rules.sheet import allowed, running_low
from pacenote.games.cirque.state import State
from pacenote.games.cirque.table import Surveyor

_TURNS = (5, *range(15, SHARPEST_TURN + 1, 15))


class Blockage(Struct, frozen=True):
    rival: int | None
    """It is None for impassable ground or the table's edge."""
    cure: Act | Mend | Manhandle
    """Where to manhandle it is left to the pilot."""


def blockage(setup: Setup, table: Surveyor, state: State, seat: int) -> Blockage | None:
    """Return what holds a pilot up, if no plot would drive so much as an inch."""
    pilot = state.pilots[seat]
    ahead = table.survey(state, seat, 1, Plot())
    if ahead.stop in ("spent", "finish"):
        return None
    for side in () if pilot.jammed else (-1, 1):
        for degrees in _TURNS:
            stop = table.survey(state, seat, 1, Plot((Turn(0, side * degrees),))).stop
            if stop in ("spent", "finish"):
                return None
            if stop == "swing":
                break
    actions = allowed(setup, state, seat)
    if pilot.aloft:
        landing = next((action for action in actions if action.lands), actions[0])
        return Blockage(None, Act(landing.name))
    # A rival may drive off, so a turn that must be spent standing anyway is best spent now.
    if ahead.met is not None:
        rest = actions[0]
        if pilot.damaged:
            return Blockage(ahead.met, Mend())
        if running_low(setup.sheet(pilot), pilot) and not (rest.dice or rest.by_wind):
            return Blockage(ahead.met, Act(rest.name))
    return Blockage(ahead.met, Manhandle())
