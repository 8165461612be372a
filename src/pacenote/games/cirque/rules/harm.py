"""What the charts do to a pilot: rules 3.2, 7.2, 7.3, 8.2 and 8.3."""

from msgspec.structs import replace

from pacenote.games.cirque import events, phases
from pacenote.games.cirque.effects import Effect
from pacenote.games.cirque.moves import Right
from pacenote.games.cirque.pack import Chart
from pacenote.games.cirque.pose import INCH, Pose
from pacenote.games.cirque.rules import finish, flying
from pacenote.games.cirque.rules.race import Race

_HAMPERS = {"lose activation": "stalled", "lose a die": "damaged", "no turning": "jammed"}


def read_chart(race: Race, task: phases.ChartRolling, dice: events.Faces) -> None:
    effect = _chart(race, task)[dice[0] - 1]
    race.tell(events.ChartRolled(task.seat, task.chart, task.by, dice[0], effect))
    _befall(race, task.seat, effect, task)


def _chart(race: Race, task: phases.ChartRolling) -> Chart:
    if task.chart == "weapon":
        assert task.by is not None
        return race.setup.weapon(race.pilots[task.by]).chart
    chart: Chart = getattr(race.setup.pack.charts, task.chart)
    return chart


def _dodge(race: Race, seat: int, blow: phases.ChartRolling | None) -> None:
    source = _source(race, blow) if blow else None
    # A real table's pilots have no pose, but its players can see where the blow came from.
    race.tell(events.Dodged(seat, struck=bool(source or (blow and race.state.real))))
    race.on_screen(phases.Dodging(seat, source))


def _source(race: Race, task: phases.ChartRolling) -> Pose | None:
    if task.by is None:
        return None
    if task.chart == "spoiler":
        x, y = race.setup.circuit.spoilers[task.by].at
        return Pose(round(x * INCH), round(y * INCH), 0)
    return race.pilots[task.by].pose


def suffer(race: Race, task: phases.Suffering) -> None:
    _befall(race, task.seat, task.effect, None)


def _befall(race: Race, seat: int, effect: Effect, blow: phases.ChartRolling | None) -> None:
    upright = not race.pilots[seat].crashed
    match effect:
        case "easy check" | "hard check":
            race.next(phases.Checking(seat, effect == "hard check", "blow"))
        case "dodge" if upright:
            _dodge(race, seat, blow)
        case "displaced" if upright:
            race.next(phases.Displacing(seat))
        case "crash":
            crash(race, seat, tipped=False)
        case "lose energy":
            race.next(phases.Draining(seat))
        case "lose activation" | "lose a die" | "no turning":
            race.mark(seat, **{_HAMPERS[effect]: True})
            race.tell(events.Hampered(seat, effect))
        case "bad things":
            race.next(phases.BadThingRolling(seat))
        case "light wound" | "serious wound":
            _wound(race, seat, serious=effect == "serious wound")
        case "wrecked":
            finish.leave(race, seat, "wrecked")


def end_move(race: Race, seat: int) -> None:
    if any(isinstance(task, phases.Moving) and task.seat == seat for task in race.agenda):
        race.mark(seat, jammed=False, moved_on=race.state.turn)
    race.drop(seat, phases.Driving, phases.Moving)


def crash(race: Race, seat: int, tipped: bool) -> None:
    end_move(race, seat)
    race.drop(seat, phases.Trimming, phases.MoveRolling, phases.Plotting, phases.Surveying)
    race.drop(seat, phases.Ramming, phases.Attacking, phases.Fighting)
    race.mark(seat, crashed=True)
    race.tell(events.Crashed(seat, tipped))
    if not tipped:
        race.next(phases.ChartRolling(seat, "crash"))
    flying.come_down(race, seat)


def right(race: Race, seat: int, move: Right) -> None:
    pose = race.mark(seat, crashed=False).pose
    race.tell(events.Righted(seat))
    if pose and move.facing not in (None, pose.heading):
        race.next(phases.Settling(seat, replace(pose, heading=move.facing), lands=True))


def _wound(race: Race, seat: int, serious: bool) -> None:
    pilot, hit_points = race.pilots[seat], race.setup.pack.figures.hit_points
    wounds = min(pilot.wounds + 1 + serious, hit_points)
    race.mark(seat, wounds=wounds, serious_wounds=pilot.serious_wounds + serious)
    race.tell(events.Wounded(seat, serious, hit_points - wounds))
    if wounds == hit_points:
        finish.leave(race, seat, "wounded")
