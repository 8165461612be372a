"""The moves offered to a seat: all of them where they can be listed, and otherwise a few."""

from pacenote.games.cirque import candidates, moves
from pacenote.games.cirque.moves import PARTS, Move
from pacenote.games.cirque.phases import Acting, Attacking, Entering, Plotting, Quizzing
from pacenote.games.cirque.rules.race import Setup
from pacenote.games.cirque.rules.sheet import allowed
from pacenote.games.cirque.state import State
from pacenote.games.cirque.table import Surveyor


def choices(setup: Setup, table: Surveyor, state: State, seat: int) -> list[Move]:
    """Return the moves of a seat that is waited for. The first is safe to make in its stead."""
    pilot = state.pilots[seat]
    match phase := state.phase:
        case Entering():
            return [moves.Enter(conveyance) for conveyance in setup.pack.gallery]
        case Attacking():
            attacks = (moves.Attack(near.seat, part) for near in phase.rivals for part in PARTS)
            return [moves.Pass(), *attacks]
        case Quizzing():
            answers = len(setup.pack.questions[phase.question].offered)
            return [moves.Pass(), *map(moves.Answer, range(answers))]
        case _ if pilot.crashed:
            return [moves.Right()] if state.real else [*candidates.rightings(table, state, seat)]
        case Acting():
            return _actions(setup, table, state, seat)
        case Plotting():
            return [*candidates.plots(table, state, seat, phase.inches)]
    return [plot for plot in candidates.plots(table, state, seat, pilot.dash) if not plot.ram]


def _actions(setup: Setup, table: Surveyor, state: State, seat: int) -> list[Move]:
    pilot = state.pilots[seat]
    actions = sorted(allowed(setup, state, seat), key=lambda action: not action.basic)
    offered: list[Move] = [moves.Act(action.name) for action in actions]
    if pilot.damaged:
        offered.append(moves.Mend())
    if not pilot.aloft:
        offered += [moves.Manhandle()] if state.real else candidates.manhandles(table, state, seat)
    return offered
