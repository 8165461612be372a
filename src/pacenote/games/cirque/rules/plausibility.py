"""What can be checked of a fact without measuring the table again."""

from collections.abc import Sequence

from pacenote.core.errors import IllegalMove
from pacenote.games.cirque import facts, phases
from pacenote.games.cirque.facts import Fact
from pacenote.games.cirque.pose import INCH, Pose
from pacenote.games.cirque.rules import legality
from pacenote.games.cirque.rules.race import Setup
from pacenote.games.cirque.state import State

_ROUNDING = 10


def check_fact(setup: Setup, state: State, fact: Fact) -> None:
    """Raise `IllegalMove` if a fact of the kind that the phase waits for cannot be true."""
    phase: phases.Task = state.phase
    match phase, fact:
        case _, facts.Crowded():
            _must(_seeks_room(state, phase), "no model is looking for room")
        case phases.LiningUp(seats=seats), facts.Grid(poses):
            _must(len(poses) == len(seats), "the grid has not one place for each pilot")
            for pose in poses:
                legality.check_pose(setup, pose)
        case phases.Moving(), facts.Survey() as survey:
            _must(survey == facts.Survey(survey.stop), "a real table says only how a move stops")
        case phases.Surveying() as task, facts.Survey() as survey:
            _check_survey(setup, state, task, survey)
        case phases.Own() as task, facts.Shift() as shift:
            _check_shift(setup, state, task, shift)
        case phases.Reaching(seat=seat), facts.Reach(rivals):
            _check_seats(state, [seat, *(near.seat for near in rivals)])
            reach = setup.weapon(state.pilots[seat]).reach * INCH
            _must(all(0 <= near.gap <= reach for near in rivals), "a rival is out of reach")
        case _, facts.Sight(referee=int(referee)):
            _must(0 <= referee < len(setup.circuit.referees), "the course has no such referee")
        case _, facts.Aim(int(spoiler), int(target)):
            legality.check_spoiler(setup, spoiler)
            legality.check_idle(setup, state, spoiler)
            _check_seats(state, [target])
        case _, facts.Aim() as aim:
            _must(aim == facts.Aim(), "a spoiler needs a target, and a target a spoiler")
        case phases.Ranking(purpose=purpose), facts.Order(seats):
            _check_seats(state, seats)
            racing = sum(pilot.racing and pilot.lined_up for pilot in state.pilots)
            least = int(purpose != "result") if state.real else racing
            _must(len(seats) >= least, "the order leaves out a pilot that it must name")


def _must(true: bool, problem: str) -> None:
    if not true:
        raise IllegalMove(problem, "Give it again")


def _seeks_room(state: State, phase: phases.Task) -> bool:
    if isinstance(phase, phases.Settling | phases.Surveying):
        pilot = state.pilots[phase.seat]
        return pilot.lifted or (pilot.aloft and isinstance(phase, phases.Settling) and phase.lands)
    return isinstance(phase, phases.LiningUp)


def _check_seats(state: State, seats: Sequence[int]) -> None:
    _must(len(set(seats)) == len(seats), "a pilot is named twice")
    for seat in seats:
        racing = 0 <= seat < len(state.pilots) and state.pilots[seat].racing
        _must(racing and state.pilots[seat].lined_up, f"seat {seat + 1} is not on the course")


def _near(start: Pose | None, end: Pose, length: int) -> bool:
    assert start is not None
    return (end.x - start.x) ** 2 + (end.y - start.y) ** 2 <= (length + _ROUNDING) ** 2


def _check_survey(setup: Setup, state: State, task: phases.Surveying, survey: facts.Survey) -> None:
    pilot, rolled = state.pilots[task.seat], task.inches * INCH
    if survey.end is None:
        raise IllegalMove("the move has no end", "Give it again")
    for pose in (*(mark.pose for mark in survey.marks), survey.end):
        legality.check_pose(setup, pose)
        # One that is set down after a Lightning move may have to go further for a free place.
        _must(pilot.lifted or _near(pilot.pose, pose, rolled), "the move is longer than its dice")
    kinds = [mark.kind for mark in survey.marks]
    _must(kinds.count("turn") <= len(task.plot.turns), "the move has a turn that was not plotted")
    _must(pilot.gates + kinds.count("gate") <= len(setup.lines), "there are not so many gates")
    if survey.met is not None:
        _check_seats(state, [task.seat, survey.met])


def _check_shift(setup: Setup, state: State, task: phases.Own, shift: facts.Shift) -> None:
    pilot = state.pilots[task.seat]
    legality.check_pose(setup, shift.pose)
    _must(0 <= shift.gates <= len(setup.lines) - pilot.gates, "there are not so many gates")
    if isinstance(task, phases.Carrying | phases.Drifting):
        length = task.move.distance if isinstance(task, phases.Carrying) else task.inches * INCH
        _must(_near(pilot.pose, shift.pose, length), "the model has gone too far")
