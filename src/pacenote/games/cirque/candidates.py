"""A few legal moves that head the right way, where there are too many to list.

They are guesses: none is surveyed, so any may run into something.
"""

from collections.abc import Iterator
from itertools import islice
from math import dist

from pacenote.games.cirque.moves import SHARPEST_TURN, Manhandle, Plot, Right, Turn
from pacenote.games.cirque.pose import INCH, Pose, turn_between
from pacenote.games.cirque.state import State
from pacenote.games.cirque.table import Surveyor, along, bearing, nose

_ON_COURSE = 1.5
"""A heading that passes within these inches of a corner will do to reach it."""
_SWERVE = 12
_SHOVES = (0, 45, -45, 90, -90, 135, -135, 180)


def plots(table: Surveyor, state: State, seat: int, inches: int) -> list[Plot]:
    pilot, whole = state.pilots[seat], inches * INCH
    if pilot.jammed or pilot.pose is None or not inches:
        return [Plot(), Plot(ram=True), *([Plot(brake_at=whole // 2)] if inches else [])]
    build, pose = table.pack.build(pilot.conveyance.size), pilot.pose
    route = table.route(state, seat)
    corner = next(route)
    off = _toward(pose, corner)
    far = round(dist(nose(pose), corner) * INCH)
    aimed = _turn(0, off)
    ways = [aimed, _turn(0, off, build.free_turn)]
    brake_at = whole * 3 // 4
    if far < whole and (beyond := next(route, None)):
        brake_at = far
        there = along(pose, far / INCH)
        if dist(nose(there), corner) < _ON_COURSE:
            ways.insert(0, _turn(far, _toward(there, beyond)))
        elif build.turns > 1 and abs(off) <= SHARPEST_TURN:
            onward = turn_between(pose.heading + off, round(bearing(corner, beyond)))
            ways.insert(0, aimed + _turn(far, onward))
    ways += [_turn(0, off - _SWERVE), _turn(0, off + _SWERVE)]
    found = [*map(Plot, ways), Plot(aimed, brake_at=brake_at), Plot(ways[0], ram=True)]
    return list(dict.fromkeys(found))


def manhandles(table: Surveyor, state: State, seat: int) -> list[Manhandle]:
    """Return one or two shifts that end facing the way on, if there is room for that."""
    pose = state.pilots[seat].pose
    if pose is None:
        return [Manhandle()]
    inches, corner = table.pack.figures.manhandle, table.waypoint(state, seat)
    ahead = round(bearing(nose(pose), corner))

    def with_room(askew: int) -> Iterator[Manhandle]:
        for shove in _SHOVES:
            toward, facing = (ahead + shove) % 360, (ahead + askew) % 360
            end = along(Pose(pose.x, pose.y, toward), inches)
            if table.fits(state, seat, Pose(end.x, end.y, facing)):
                yield Manhandle(toward, inches * INCH, facing)

    for askew in _SHOVES:
        if found := list(islice(with_room(askew), 1 if askew == 0 else 2)):
            return found
    return [Manhandle((pose.heading + by) % 360, inches * INCH) for by in (0, 180)]


def rightings(table: Surveyor, state: State, seat: int) -> list[Right]:
    pose = state.pilots[seat].pose
    if pose is None or not (off := _toward(pose, table.waypoint(state, seat))):
        return [Right()]
    return [Right((pose.heading + off) % 360), Right()]


def _toward(pose: Pose, spot: tuple[float, float]) -> int:
    return turn_between(pose.heading, round(bearing(nose(pose), spot)))


def _turn(at: int, degrees: int, most: int = SHARPEST_TURN) -> tuple[Turn, ...]:
    degrees = max(-most, min(degrees, most))
    return (Turn(at, degrees),) if degrees else ()
