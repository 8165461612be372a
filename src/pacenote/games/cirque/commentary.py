"""Le Grand Cirque's words in a review."""

from collections.abc import Iterator, Sequence

from pacenote.core.chance import percent
from pacenote.core.protocol import Preview
from pacenote.core.wording import count, sentence
from pacenote.games.cirque import moves, phases
from pacenote.games.cirque.cirque import Cirque
from pacenote.games.cirque.moves import Move
from pacenote.games.cirque.outlook import ActOutlook, AttackOutlook, PlotOutlook, ShiftOutlook
from pacenote.games.cirque.pose import INCH, Pose, inches
from pacenote.games.cirque.state import Pilot, View
from pacenote.kit.commentary import Commentary, likelier

_A_DIE = 3.5


def _when(length: int) -> str:
    return f"after {inches(length)}″" if length else "at once"


def _plot(plot: moves.Plot) -> str:
    clauses = [
        f"{'right' if turn.degrees > 0 else 'left'} {abs(turn.degrees)}° {_when(turn.at)}"
        for turn in plot.turns
    ] or ["straight"]
    if plot.brake_at is not None:
        clauses.append(f"brake {_when(plot.brake_at)}")
    return ", ".join(clauses + ["ram"] * plot.ram)


def _facing(heading: int | None) -> str:
    return "" if heading is None else f", facing {heading}°"


def move_name(names: Sequence[str], view: View, move: Move) -> str:
    match move:
        case moves.Enter(conveyance):
            return f"Enter {conveyance.name}"
        case moves.Act(action):
            return sentence(action)
        case moves.Mend():
            return "Mend"
        case moves.Manhandle(toward, distance, facing):
            way = f" {inches(distance)}″ toward {toward}°" if distance else " on the spot"
            return f"Manhandle it{way}{_facing(facing)}"
        case moves.Right(facing):
            return f"Right it{_facing(facing)}"
        case moves.Plot():
            return sentence(_plot(move))
        case moves.Attack(target, part):
            return f"Strike {names[target]}" + f"’s {part}" * (part != "pilot")
        case moves.Pass():
            return "Pass" if isinstance(view.race.phase, phases.Quizzing) else "Drive on"
        case moves.Answer(choice):
            return f"Answer {choice + 1}"


def _pilot(view: View) -> Pilot:
    assert view.seat is not None
    return view.race.pilots[view.seat]


def _dice(outlook: Preview) -> int:
    return outlook.dice if isinstance(outlook, ActOutlook) else 0


def _energy(outlook: Preview) -> int:
    return outlook.energy if isinstance(outlook, ActOutlook) else 0


def _ending(outlook: Preview) -> tuple[Pose, int] | None:
    """Return where a model is left, and the gates that it has passed on the way."""
    if isinstance(outlook, PlotOutlook) and (end := outlook.survey.end):
        return end, outlook.survey.gates
    if isinstance(outlook, ShiftOutlook) and outlook.shift:
        return outlook.shift.pose, outlook.shift.gates
    return None


class CirqueCommentary(Commentary[Cirque]):
    def turn(self, step: int) -> str:
        state = self.match.state_at(step)
        if not state.turn:
            return "Before the start"
        return f"{'Lightning turn' if state.lightning else 'Turn'} {state.turn}"

    def situation(self, view: View) -> str:
        match view.race.phase:
            case phases.Acting() | phases.Dashing() if _pilot(view).crashed:
                return "crashed"
            case phases.Acting():
                return f"{_pilot(view).in_hand} EP in hand"
            case phases.Plotting() | phases.Dashing() if view.seat is not None:
                return f"{view.race.rolled(view.seat)}″ rolled"
            case phases.Attacking():
                return "a rival in reach"
        return ""

    def move(self, view: View, move: Move) -> str:
        return move_name(self.match.names, view, move)

    def faults(self, view: View, played: Move, best: Move) -> Iterator[str]:
        ours, theirs = (self.rules.preview(view, [move]) for move in (played, best))
        if isinstance(played, moves.Attack | moves.Pass):
            found = self._blow(ours, theirs)
            otherwise = "another blow would hurt a rival more"
        elif isinstance(played, moves.Plot | moves.Right):
            found = self._drive(view, ours, theirs)
            otherwise = "it ends worse placed for the next move"
        else:
            found = self._action(view, best, ours, theirs)
            otherwise = "it leaves more of the course to do"
        yield from list(found) or [otherwise]

    def _action(self, view: View, best: Move, ours: Preview, theirs: Preview) -> Iterator[str]:
        if isinstance(best, moves.Mend):
            yield "it leaves the damage unmended, which takes a die from every move"
        elif isinstance(best, moves.Manhandle) and isinstance(ours, ActOutlook):
            yield "the conveyance needed manhandling into a better place first"
        elif _dice(ours) < _dice(theirs):
            goes = f"goes about {_A_DIE * _dice(ours):g}″" if _dice(ours) else "drives nowhere"
            yield f"it {goes}, when about {_A_DIE * _dice(theirs):g}″ was to be had"
        yield from likelier("brings a Bad Thing", ours.risk, theirs.risk)
        if _energy(ours) < _energy(theirs):
            left, most = (_pilot(view).in_hand + _energy(each) for each in (ours, theirs))
            yield f"it leaves {left} EP for the rest of the race, against {most}"
        yield from self._ground(view, ours, theirs)

    def _drive(self, view: View, ours: Preview, theirs: Preview) -> Iterator[str]:
        if isinstance(ours, PlotOutlook) and isinstance(theirs, PlotOutlook):
            if ours.brake and ours.survey.driven < theirs.survey.driven:
                driven = ours.survey.driven / INCH
                stops = f"stop after {driven:.1f}″" if round(driven, 1) else "stand still"
                pays = f"pays {ours.brake.cost} EP" if ours.brake.cost else "uses the brake"
                yield f"it {pays} to {stops}, when {theirs.survey.driven / INCH:.1f}″ were open"
            if ours.ram and ours.ram.cad and not theirs.ram:
                yield f"a referee sees the ram {percent(ours.ram.cad.seen)} of the time"
        yield from likelier("fails a check", ours.risk, theirs.risk)
        yield from self._ground(view, ours, theirs)

    def _ground(self, view: View, ours: Preview, theirs: Preview) -> Iterator[str]:
        here, there, pilot = _ending(ours), _ending(theirs), _pilot(view)
        if not (here and there):
            return
        passed = pilot.gates + there[1]
        if here[1] < there[1]:
            finish = passed == len(self.rules.setup.lines)
            missed = "the finish" if finish else count(there[1] - here[1], "gate")
            yield f"it does not pass {missed}, which was in reach"
        elif here[1] == there[1] and passed < len(self.rules.setup.lines):
            left, least = (
                self.rules.table.remaining_from(pilot, p, passed) for p, _ in (here, there)
            )
            if left >= least + 1:
                yield f"it ends {left:.1f}″ from the next line, against {least:.1f}″"

    def _blow(self, ours: Preview, theirs: Preview) -> Iterator[str]:
        yield from likelier("is struck back or marked as a cad", ours.risk, theirs.risk)
        if isinstance(theirs, AttackOutlook):
            if not isinstance(ours, AttackOutlook):
                rival = self.match.names[theirs.target]
                yield f"it passes up a blow that hits {rival} {percent(theirs.hits)} of the time"
            elif ours.hits < theirs.hits:
                yield f"it hits {percent(ours.hits)} of the time, against {percent(theirs.hits)}"
