"""Le Grand Cirque's words in a review."""

from collections.abc import Iterator, Sequence

from pacenote.core.chance import percent
from pacenote.core.language import (
    tr,
    tr_as,
    tr_later,
    tr_n,
)
from pacenote.core.protocol import Preview
from pacenote.core.wording import sentence
from pacenote.games.cirque import moves, phases, words
from pacenote.games.cirque.cirque import Cirque
from pacenote.games.cirque.moves import Move
from pacenote.games.cirque.outlook import ActOutlook, AttackOutlook, PlotOutlook, ShiftOutlook
from pacenote.games.cirque.pose import INCH, Pose
from pacenote.games.cirque.state import Pilot, View
from pacenote.kit.commentary import Commentary, likelier

_A_DIE = 3.5


def _turn(turn: moves.Turn) -> str:
    fields = {"degrees": abs(turn.degrees), "at": turn.at / INCH}
    if turn.degrees > 0:
        if turn.at:
            return tr("right {degrees}° after {at:g}″", **fields)
        return tr("right {degrees}° at once", **fields)
    if turn.at:
        return tr("left {degrees}° after {at:g}″", **fields)
    return tr("left {degrees}° at once", **fields)


def course_of(turns: Sequence[moves.Turn]) -> str:
    return sentence(", ".join(map(_turn, turns)) or tr_as("plot", "straight"))


def _plot(plot: moves.Plot) -> str:
    steps = [course_of(plot.turns)]
    if (at := plot.brake_at) is not None:
        steps.append(tr("brake after {at:g}″", at=at / INCH) if at else tr("brake at once"))
    return ", ".join(steps + [tr_as("plot", "ram")] * plot.ram)


def _facing(move: str, heading: int | None) -> str:
    return move if heading is None else f"{move}, {tr('facing {heading}°', heading=heading)}"


def move_name(names: Sequence[str], view: View, move: Move) -> str:
    match move:
        case moves.Enter(conveyance):
            return tr("Enter {conveyance}", conveyance=words.shown(conveyance.name))
        case moves.Act(action):
            return sentence(words.shown(action))
        case moves.Mend():
            return tr("Mend")
        case moves.Manhandle(distance=0, facing=facing):
            return _facing(tr("Manhandle it on the spot"), facing)
        case moves.Manhandle(toward, distance, facing):
            way = tr("Manhandle it {inches:g}″ toward {way}°", inches=distance / INCH, way=toward)
            return _facing(way, facing)
        case moves.Right(facing):
            return _facing(tr("Right it"), facing)
        case moves.Plot():
            return _plot(move)
        case moves.Attack(target, part):
            return {
                "pilot": tr("Strike {name}", name=names[target]),
                "wheels": tr("Strike {name}’s wheels", name=names[target]),
                "engine": tr("Strike {name}’s engine", name=names[target]),
                "steering": tr("Strike {name}’s steering", name=names[target]),
            }[part]
        case moves.Pass() if isinstance(view.race.phase, phases.Quizzing):
            return tr_as("on a question", "Pass")
        case moves.Pass():
            return tr("Drive on")
        case moves.Answer(choice):
            return tr("Answer {n}", n=choice + 1)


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


def _braking(cost: int, driven: int, clear: int) -> str:
    fields = {"cost": cost, "driven": driven / INCH, "clear": clear / INCH}
    match bool(cost), bool(round(driven / INCH, 1)):
        case True, True:
            return tr(
                "it pays {cost} EP to stop after {driven:.1f}″, when {clear:.1f}″ were open",
                **fields,
            )
        case True, False:
            return tr("it pays {cost} EP to stand still, when {clear:.1f}″ were open", **fields)
        case False, True:
            return tr(
                "it uses the brake to stop after {driven:.1f}″, when {clear:.1f}″ were open",
                **fields,
            )
    return tr("it uses the brake to stand still, when {clear:.1f}″ were open", **fields)


class CirqueCommentary(Commentary[Cirque]):
    def turn(self, step: int) -> str:
        state = self.match.state_at(step)
        if not state.turn:
            return tr("Before the start")
        if state.lightning:
            return tr("Lightning turn {n}", n=state.turn)
        return tr("Turn {n}", n=state.turn)

    def situation(self, view: View) -> str:
        match view.race.phase:
            case phases.Acting() | phases.Dashing() if _pilot(view).crashed:
                return tr_as("conveyance", "crashed")
            case phases.Acting():
                return tr("{n} EP in hand", n=_pilot(view).in_hand)
            case phases.Plotting() | phases.Dashing() if view.seat is not None:
                return tr("{n}″ rolled", n=view.race.rolled(view.seat))
            case phases.Attacking():
                return tr("a rival in reach")
        return ""

    def move(self, view: View, move: Move) -> str:
        return move_name(self.match.names, view, move)

    def faults(self, view: View, played: Move, best: Move) -> Iterator[str]:
        ours, theirs = (self.rules.preview(view, [move]) for move in (played, best))
        if isinstance(played, moves.Attack | moves.Pass):
            found = self._blow(ours, theirs)
            otherwise = tr("another blow would hurt a rival more")
        elif isinstance(played, moves.Plot | moves.Right):
            found = self._drive(view, ours, theirs)
            otherwise = tr("it ends worse placed for the next move")
        else:
            found = self._action(view, best, ours, theirs)
            otherwise = tr("it leaves more of the course to do")
        yield from list(found) or [otherwise]

    def _action(self, view: View, best: Move, ours: Preview, theirs: Preview) -> Iterator[str]:
        if isinstance(best, moves.Mend):
            yield tr("it leaves the damage unmended, which takes a die from every move")
        elif isinstance(best, moves.Manhandle) and isinstance(ours, ActOutlook):
            yield tr("the conveyance needed manhandling into a better place first")
        elif _dice(ours) < _dice(theirs):
            fields = {"inches": _A_DIE * _dice(ours), "most": _A_DIE * _dice(theirs)}
            if _dice(ours):
                yield tr("it goes about {inches:g}″, when about {most:g}″ was to be had", **fields)
            else:
                yield tr("it drives nowhere, when about {most:g}″ was to be had", **fields)
        yield from likelier(
            tr_later("it brings a Bad Thing {chance} of the time, against {least}"),
            ours.risk,
            theirs.risk,
        )
        if _energy(ours) < _energy(theirs):
            left, most = (_pilot(view).in_hand + _energy(each) for each in (ours, theirs))
            yield tr(
                "it leaves {left} EP for the rest of the race, against {most}", left=left, most=most
            )
        yield from self._ground(view, ours, theirs)

    def _drive(self, view: View, ours: Preview, theirs: Preview) -> Iterator[str]:
        if isinstance(ours, PlotOutlook) and isinstance(theirs, PlotOutlook):
            if ours.brake and ours.survey.driven < theirs.survey.driven:
                yield _braking(ours.brake.cost, ours.survey.driven, theirs.survey.driven)
            if ours.ram and ours.ram.cad and not theirs.ram:
                yield tr(
                    "a referee sees the ram {chance} of the time", chance=percent(ours.ram.cad.seen)
                )
        yield from likelier(
            tr_later("it fails a check {chance} of the time, against {least}"),
            ours.risk,
            theirs.risk,
        )
        yield from self._ground(view, ours, theirs)

    def _ground(self, view: View, ours: Preview, theirs: Preview) -> Iterator[str]:
        here, there, pilot = _ending(ours), _ending(theirs), _pilot(view)
        if not (here and there):
            return
        passed = pilot.gates + there[1]
        if here[1] < there[1]:
            if passed == len(self.rules.setup.lines):
                yield tr("it does not pass the finish, which was in reach")
            else:
                yield tr_n(
                    "it does not pass {n} gate, which was in reach",
                    "it does not pass {n} gates, which were in reach",
                    there[1] - here[1],
                )
        elif here[1] == there[1] and passed < len(self.rules.setup.lines):
            left, least = (
                self.rules.table.remaining_from(pilot, p, passed) for p, _ in (here, there)
            )
            if left >= least + 1:
                yield tr(
                    "it ends {left:.1f}″ from the next line, against {least:.1f}″",
                    left=left,
                    least=least,
                )

    def _blow(self, ours: Preview, theirs: Preview) -> Iterator[str]:
        yield from likelier(
            tr_later("it is struck back or marked as a cad {chance} of the time, against {least}"),
            ours.risk,
            theirs.risk,
        )
        if isinstance(theirs, AttackOutlook):
            if not isinstance(ours, AttackOutlook):
                rival = self.match.names[theirs.target]
                yield tr(
                    "it passes up a blow that hits {name} {chance} of the time",
                    name=rival,
                    chance=percent(theirs.hits),
                )
            elif ours.hits < theirs.hits:
                yield tr(
                    "it hits {chance} of the time, against {most}",
                    chance=percent(ours.hits),
                    most=percent(theirs.hits),
                )
