"""Chapter 4 covers hazards."""

from msgspec.structs import replace

from pacenote.games.grandprix.events import HazardMet
from pacenote.games.grandprix.rules.race import Race
from pacenote.games.grandprix.state import Check, Checking, Turn


def meet(race: Race, turn: Turn) -> Turn | Checking:
    """Resolve the marker, if any, in the space that the driver has just entered."""
    seat = turn.driver
    space = race.spaces[seat]
    effect = race.setup.effects[turn.speed][space]
    if effect.kind == "clear":
        return turn
    race.control[seat] -= effect.kind == "wear"
    race.events.append(HazardMet(seat, space, effect, race.control[seat]))
    race.crash_if_worn_out(seat)
    if effect.kind == "check":
        return Checking(turn, Check(seat, "hazard", effect.modifier))
    return replace(turn, stopped=effect.kind == "stop")
