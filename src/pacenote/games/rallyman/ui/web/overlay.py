"""What lies on the board: cars, dirt, the spaces that can be pointed at, and the planned line."""

from cmath import rect
from collections.abc import Sequence
from itertools import pairwise
from math import radians

from pacenote.games.rallyman.drawing import Board, car_shape
from pacenote.games.rallyman.road import START, Road
from pacenote.games.rallyman.rules import corners
from pacenote.games.rallyman.rules.landing import Landing
from pacenote.games.rallyman.state import Over, View
from pacenote.games.rallyman.ui.web.planning import Planner
from pacenote.kit.web.overlay import Piece
from pacenote.kit.web.table import Point
from pacenote.kit.web.templating import render

_LOOK_AHEAD = 7


def piece(seat: int, at: Point, degrees: float) -> Piece:
    return Piece(seat, complex(*at), rect(1, radians(degrees)), car_shape(seat))


def pieces(board: Board, view: View) -> list[Piece]:
    """1.8: a car that has finished or retired is off the board."""
    placed: list[Piece] = []
    crowds: dict[tuple[int, str], int] = {}
    waiting = [seat for seat in view.order if seat not in view.arrivals]
    for seat in (*view.arrivals, *waiting):
        car = view.cars[seat]
        if car.status in ("finished", "retired"):
            continue
        spot, off = board.spots[car.space], car.posture in ("left", "right")
        room = spot.lanes if not off else (spot.left if car.posture == "left" else spot.right,)
        key = car.space, car.posture if off else ""
        crowd = crowds[key] = crowds.get(key, -1) + 1
        if car.space == START:
            crowd = view.order.index(seat)
        x, y = room[crowd % len(room)]
        # 9.4: an overfull space shows its cars a little apart.
        shift = 9 * (crowd // len(room))
        twist = {"spun": 180, "left": -35, "right": 35}.get(car.posture, 0)
        placed.append(piece(seat, (x + shift, y + shift), spot.heading + twist))
    return placed


def route_through(board: Board, spaces: Sequence[int]) -> list[Point]:
    return [point for a, b in pairwise(spaces) if a != b for point in board.path(a, b)]


def _points(points: Sequence[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def draw(road: Road, board: Board, view: View, planner: Planner | None) -> str:
    def route(landings: Sequence[Landing]) -> str:
        return _points(route_through(board, [view.car.space, *(each.space for each in landings)]))

    ghost = None
    if planner and planner.plan:
        end = board.spots[planner.line.end.car.space]
        ghost = piece(view.driver, (end.x, end.y), end.heading)
    dirty = [road.places[place].corner for place in sorted(set(view.dirt))]
    return render(
        "rallyman/overlay.html",
        view=view,
        spots=board.spots,
        cars=pieces(board, view),
        dirty=[space for corner in dirty if corner for space in (corner.inside, *corner.slide)],
        planner=planner,
        ghost=ghost,
        points=_points,
        route=route,
    )


def lowered_notes(road: Road, view: View) -> dict[int, str]:
    """5.6. A car in a dirty corner keeps the notes that it entered with, so it is shown those."""
    labels = {}
    for place in sorted(set(view.dirt)):
        corner = road.places[place].corner
        assert corner is not None
        within = bool(view.to_move) and view.car.space in corner.slide[:-1]
        inside, slide = corners.notes(corner, view.car.dirt if within else view.dirt.count(place))
        labels[corner.inside] = str(inside)
        labels.update(dict.fromkeys(corner.slide, str(slide)))
    return labels


def focus(road: Road, board: Board, view: View, planner: Planner | None) -> list[Point]:
    """Return the car whose turn it is and, for a person, the road that it could reach.

    Before a stage it is the start, since a whole board is too small to read on a phone.
    """
    if isinstance(view.phase, Over):
        return []
    here = road.spaces[view.car.space if view.to_move else START]
    spaces = [here.id]
    if planner or not view.to_move:
        spaces += [space.id for space in road.places[here.place + 1 :][:_LOOK_AHEAD]]
    if planner:
        spaces += [target.way.space for target in planner.targets()]
    return [(board.spots[space].x, board.spots[space].y) for space in spaces]
