"""Rule 5: rolling, plotting and driving a move, and shifting a model by hand."""

from msgspec.structs import replace

from pacenote.games.cirque import events, phases
from pacenote.games.cirque.facts import Shift, Survey
from pacenote.games.cirque.moves import Manhandle
from pacenote.games.cirque.pose import Pose
from pacenote.games.cirque.rules import balance, finish, flying, ramming
from pacenote.games.cirque.rules.race import Race
from pacenote.games.cirque.rules.sheet import spend
from pacenote.games.cirque.rules.start import behind

BRAKING_COST = 1


def roll(race: Race, task: phases.MoveRolling, dice: events.Faces) -> None:
    seat, rolls = task.seat, not race.state.real
    acted = events.Acted(seat, task.action, task.energy, rolls) if task.action else None
    run_up = race.pilots[seat].run_up
    inches = sum(dice) + run_up
    race.tell(events.MoveRolled(seat, dice, acted, run_up))
    if race.state.lightning:
        race.mark(seat, dash=inches)
        return
    flying.take_off(race, seat)
    race.next((phases.Moving if race.state.real else phases.Plotting)(seat, inches))


def surveyed(race: Race, task: phases.Surveying, survey: Survey) -> None:
    race.mark(task.seat, jammed=False)
    if race.state.rolling(task.seat):
        race.mark(task.seat, run_up=0, lifted=True)
    if survey.driven:
        race.mark(task.seat, moved_on=race.state.turn)
    race.next(phases.Driving(task.seat, survey, task.plot.ram))


def moved(race: Race, task: phases.Moving, survey: Survey) -> None:
    """End a move that was made at a real table."""
    race.mark(task.seat, jammed=False, moved_on=race.state.turn)
    _stop(race, task.seat, survey, ram=False)


def drive(race: Race, task: phases.Driving) -> None:
    """Drive on to the next gate or check, or else to the end."""
    seat, survey, pilot = task.seat, task.survey, race.pilots[task.seat]
    poses = []
    for number, mark in enumerate(survey.marks[task.passed :], task.passed + 1):
        poses.append(mark.pose)
        check = balance.check_at(race.setup, pilot, mark)
        if check or mark.kind == "gate":
            _go_through(race, seat, poses)
            race.next(replace(task, passed=number))
            if mark.kind == "gate":
                finish.pass_gate(race, seat)
            else:
                race.next(phases.Checking(seat, check == "hard", mark.kind))
            return
    assert survey.end is not None
    _go_through(race, seat, [*poses, survey.end])
    if pilot.lifted:
        race.mark(seat, lifted=False)
    _stop(race, seat, survey, task.ram)


def _go_through(race: Race, seat: int, poses: list[Pose]) -> None:
    start = race.pilots[seat].pose
    assert start is not None
    if any(pose != start for pose in poses):
        race.mark(seat, pose=poses[-1])
        race.tell(events.Drove(seat, (start, *poses)))


def _stop(race: Race, seat: int, survey: Survey, ram: bool) -> None:
    """End a move by braking or by a ram (rules 5.3 and 5.4)."""
    if survey.stop in ("spent", "finish"):
        return
    if ram and survey.stop == "conveyance" and survey.met is not None:
        ramming.ram(race, seat, survey.met, survey.forced)
        return
    free = race.state.lightning
    paid = 0 if free else spend(race, seat, BRAKING_COST)
    race.tell(events.Stopped(seat, survey.stop, survey.met, paid))
    if not (paid or free):
        race.next(phases.Checking(seat, hard=False, cause="brake"))


def manhandle(race: Race, seat: int, move: Manhandle) -> None:
    race.tell(events.Manhandled(seat))
    race.next(phases.LookingRound(seat))
    race.on_screen(phases.Carrying(seat, move))


def shifted(race: Race, task: phases.Own, shift: Shift) -> None:
    seat, pilot = task.seat, race.pilots[task.seat]
    assert pilot.pose is not None
    race.mark(seat, pose=shift.pose)
    if pilot.run_up:
        race.mark(seat, run_up=min(pilot.run_up, behind(race.setup.circuit.start, shift.pose)))
    if isinstance(task, phases.Settling):
        race.mark(seat, lifted=False, aloft=pilot.aloft and not task.lands)
    if shift.pose != pilot.pose:
        race.tell(events.Shifted(seat, pilot.pose, shift.pose))
        # A ruling has come before an attack, so who is within reach is measured again.
        race.agenda = [
            phases.LookingRound(t.seat) if isinstance(t, phases.Attacking) else t
            for t in race.agenda
        ]
    for _ in range(shift.gates):
        finish.pass_gate(race, seat)
