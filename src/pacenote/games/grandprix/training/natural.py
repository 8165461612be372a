"""The speed of a sensible driver, who weighs only what the table's panel shows."""

from pacenote.games.grandprix.effects import SPEEDS, Speed
from pacenote.games.grandprix.grandprix import GrandPrix
from pacenote.games.grandprix.odds import odds
from pacenote.games.grandprix.state import Choosing, State

_WIN, _CRASH = 4, 6
"""These are in spaces, like all that is weighed here."""
_PLENTY = 10
"""With so much Control a driver gives a point of it for a space, and with less does not."""
_SPARE_CONTROL, _DEAR_CONTROL = 0.75, 1.1


def natural(rules: GrandPrix, race: State) -> Speed:
    phase = race.phase
    assert isinstance(phase, Choosing)
    seat, control = phase.driver, race.control[phase.driver]
    price = _SPARE_CONTROL if control >= _PLENTY else _DEAR_CONTROL
    home = rules.setup.length + 1 - race.spaces[seat] + _WIN

    def worth(speed: Speed) -> float:
        total = 0.0
        for (how, moved, left), chance in odds(rules.setup, race, seat, speed, phase.spaces(speed)):
            ground = moved - price * (control - left)
            total += float(chance) * {"running": ground, "won": home}.get(how, -_CRASH)
        return total

    return max(SPEEDS, key=worth)
