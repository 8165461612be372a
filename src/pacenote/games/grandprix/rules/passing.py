"""Chapter 6 covers passing."""

from pacenote.games.grandprix.events import PassBegan
from pacenote.games.grandprix.rules.race import Race
from pacenote.games.grandprix.state import Check


def begin(race: Race, seat: int) -> Check | None:
    """Return the one check of a car that leaves its space, if it must pass (rules 6.1 and 6.2)."""
    space, ahead = race.spaces[seat], race.order[: race.order.index(seat)]
    if not ahead or race.spaces[ahead[-1]] != space:
        return None
    rivals = tuple(rival for rival in ahead if race.spaces[rival] == space)
    race.events.append(PassBegan(seat, rivals))
    return Check(seat, "passing", waiting=rivals)


def next_check(race: Race, check: Check) -> Check | None:
    """Rule 6.3: the cars that had position take theirs, front to back."""
    if not check.waiting:
        return None
    return Check(check.waiting[0], "passed", waiting=check.waiting[1:])
