"""Chapter 9: traffic."""

from pacenote.games.rallyman.options import Options
from pacenote.games.rallyman.road import START, Road
from pacenote.games.rallyman.state import Car, State

FULL = 6
"""No car has this gear, so none may enter a space that needs it."""

Blocks = tuple[tuple[int, int], ...]
"""These are spaces, each with the least gear that may enter it."""


def on_road(car: Car) -> bool:
    """7.3 and 7.4: a spun car fills its space, and one that is off the road blocks nobody."""
    return car.status == "running" and car.space != START and car.posture in ("road", "spun")


def blocks(road: Road, options: Options, state: State, first: int, last: int) -> Blocks:
    """Return what bars the driver's way among the spaces `first` to `last` (9.1, 9.2 and 9.5)."""
    mine = state.cars[state.to_move[0]]
    rivals: tuple[Car, ...] = ()
    for rival in state.cars:
        if rival is not mine and first <= rival.space <= last and on_road(rival):
            rivals += (rival,)
    return _barred(road, options, mine, rivals) if rivals else ()


def _barred(road: Road, options: Options, mine: Car, rivals: tuple[Car, ...]) -> Blocks:
    needs: dict[int, int] = {}
    half_full = []
    for rival in rivals:
        space = road.spaces[rival.space]
        corner = space.corner
        if corner and corner is road.spaces[mine.space].corner and on_road(mine):
            continue
        if corner and space.kind != "shortcut":
            needs.update(dict.fromkeys((corner.inside, *corner.slide), FULL))
        elif corner or space.part.narrow or space.id in half_full:
            needs[space.id] = FULL
        else:
            half_full.append(space.id)
            if options.overtake_gear:
                needs[space.id] = rival.gear
    return tuple(sorted(needs.items())) if needs else ()
