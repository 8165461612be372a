"""A model that is carried rather than driven: manhandled, righted, or moved by the referee."""

from pacenote.core.errors import BadInput
from pacenote.games.cirque.moves import Manhandle, Right
from pacenote.games.cirque.pose import INCH, Pose, inches
from pacenote.games.cirque.rulings import Place
from pacenote.games.cirque.ui.guidance import line_name
from pacenote.games.cirque.ui.web.field import way_on, waypoint
from pacenote.games.cirque.ui.web.places import along, bearing, kept_on_table, nose, on_table
from pacenote.games.cirque.ui.web.viewer import Shown, Viewer
from pacenote.kit.web.table import Gesture, Sketch

Shifting = Manhandle | Right | Place

PLACE = "place"

_FACING_STEP = 5
_ROOM = 6 * INCH


def placing(viewer: Viewer) -> Place | None:
    """Return the referee's move, if that is what the plan holds."""
    if PLACE in viewer.plan and (seats := viewer.on_course):
        seat = viewer.seat if viewer.seat in seats else seats[0]
        return Place(seat, viewer.of(seat).pose)
    try:
        place = viewer.rules.read_ruling(viewer.plan[0]) if viewer.plan else None
    except BadInput:
        return None
    if isinstance(place, Place) and place.seat in viewer.on_course:
        return Place(place.seat, _pose(viewer, nose(place.pose), place.pose.heading))
    return None


def _pose(viewer: Viewer, place: complex, heading: float) -> Pose:
    at = kept_on_table(viewer.rules.setup.circuit, place)
    return Pose(round(at.real), round(at.imag), round(heading) % 360)


def show(viewer: Viewer, move: Shifting) -> Shown:
    drawn = _drawn(viewer, move)
    panel = viewer.render(
        "shifting",
        kind=type(move).__name__,
        outlook=drawn.parts["outlook"],
        figures=drawn.figures,
        way="" if isinstance(move, Place) else way_on(viewer),
    )
    ways = () if isinstance(move, Place) else range(0, 360, 90)
    around = [nose(viewer.pose) + along(way, _ROOM) for way in ways]
    return Shown(panel, drawn.parts["sketch"], drawn.plan, around)


def sketch(viewer: Viewer, move: Shifting, gesture: Gesture) -> Sketch:
    if not gesture.grip:
        drawn = _drawn(viewer, typed := _typed(viewer, move, gesture))
        another = isinstance(move, Place) and isinstance(typed, Place) and typed.seat != move.seat
        return drawn if another else Sketch(drawn.plan, drawn.parts, {})
    return _drawn(viewer, _dragged(viewer, move, gesture.grip, on_table(gesture.at)))


def _typed(viewer: Viewer, move: Shifting, gesture: Gesture) -> Shifting:
    def figure(name: str) -> float:
        return gesture.figures.get(name, 0)

    facing = round(figure("facing")) % 360
    if isinstance(move, Right):
        return Right(facing)
    if isinstance(move, Manhandle):
        return _manhandle(viewer, round(figure("toward")) % 360, figure("distance") * INCH, facing)
    if (seat := round(figure("seat"))) != move.seat and seat in viewer.on_course:
        return Place(seat, viewer.of(seat).pose)
    return Place(move.seat, _pose(viewer, complex(figure("across"), figure("down")) * INCH, facing))


def _manhandle(viewer: Viewer, toward: int, distance: float, facing: int | None) -> Manhandle:
    most = viewer.rules.setup.pack.figures.manhandle * INCH
    return Manhandle(toward, max(0, min(round(distance / 10) * 10, most)), facing)


def _dragged(viewer: Viewer, move: Shifting, grip: str, place: complex) -> Shifting:
    if grip == "facing" or isinstance(move, Right):
        way = bearing(place - nose(_wanted(viewer, move)))
        facing = round(way / _FACING_STEP) * _FACING_STEP % 360
        match move:
            case Right():
                return Right(facing)
            case Manhandle():
                return Manhandle(move.toward, move.distance, facing)
        return Place(move.seat, Pose(move.pose.x, move.pose.y, facing))
    if isinstance(move, Manhandle):
        way_there = place - nose(viewer.pose)
        return _manhandle(viewer, bearing(way_there), abs(way_there), move.facing)
    seat = next((seat for seat in viewer.on_course if grip == f"model {seat}"), move.seat)
    heading = (move.pose if seat == move.seat else viewer.of(seat).pose).heading
    return Place(seat, _pose(viewer, place, heading))


def _wanted(viewer: Viewer, move: Shifting) -> Pose:
    if isinstance(move, Place):
        return move.pose
    carried = along(move.toward, move.distance) if isinstance(move, Manhandle) else 0
    facing = viewer.pose.heading if move.facing is None else move.facing
    return _pose(viewer, nose(viewer.pose) + carried, facing)


def _drawn(viewer: Viewer, move: Shifting) -> Sketch:
    rules, wanted = viewer.rules, _wanted(viewer, move)
    figures = {"facing": str(wanted.heading)}
    if isinstance(move, Place):
        viewer, text = viewer.of(move.seat), rules.write_ruling(move)
        figures |= {"seat": str(move.seat), "across": inches(wanted.x), "down": inches(wanted.y)}
    else:
        text = rules.write_move(move)
    if isinstance(move, Manhandle):
        shift = rules.table.carry(viewer.race, viewer.seat, move)
        figures |= {"toward": str(move.toward), "distance": inches(move.distance)}
    else:
        shift = rules.table.settle(viewer.race, viewer.seat, wanted, lands=False)
    context = {
        "kind": type(move).__name__,
        "text": text,
        "wanted": wanted,
        "waypoint": waypoint(viewer),
        "end": shift.pose,
        "moved": abs(nose(shift.pose) - nose(viewer.pose)) / INCH,
        "crowded": abs(nose(shift.pose) - nose(wanted)) > INCH / 10,
        "gates": [line_name(rules.setup, viewer.pilot.gates + n) for n in range(shift.gates)],
    }
    parts = {part: viewer.render(f"shift_{part}", **context) for part in ("sketch", "outlook")}
    return Sketch((text,), parts, figures)
