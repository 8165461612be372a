"""The moves offered to a seat: all of them where they can be listed, and otherwise a few."""

from pacenote.games.cirque import candidates
from pacenote.games.cirque.moves import (
    PARTS,
    Act,
    Answer,
    Attack,
    Enter,
    Manhandle,
    Mend,
    Move,
    Pass,
    Right,
)
from pacenote.games.cirque.phases import Acting, Attacking, Entering, Plotting, Quizzing
from pacenote.games.cirque.rules.race import Setup
from pacenote.games.cirque.rules.sheet import allowed
from pacenote.games.cirque.state import State
from pacenote.games.cirque.table import Surveyor


def choices(setup: Setup, table: Surveyor, state: State, seat: int) -> list[Move]:
    """For a seat that is waited for. The first is a safe one to make in its stead."""
    pilot = state.pilots[seat]
    match phase := state.phase:
        case Entering():
            return [Enter(conveyance) for conveyance in setup.pack.gallery]
        case Attacking():
            return [Pass(), *(Attack(near.seat, part) for near in phase.rivals for part in PARTS)]
        case Quizzing():
            return [Pass(), *map(Answer, range(len(setup.pack.questions[phase.question].offered)))]
        case _ if pilot.crashed:
            return [Right()] if state.real else [*candidates.rightings(table, state, seat)]
        case Acting():
            return _actions(setup, table, state, seat)
        case Plotting():
            return [*candidates.plots(table, state, seat, phase.inches)]
    return [plot for plot in candidates.plots(table, state, seat, pilot.dash) if not plot.ram]


def _actions(setup: Setup, table: Surveyor, state: State, seat: int) -> list[Move]:
    pilot = state.pilots[seat]
    actions = sorted(allowed(setup, state, seat), key=lambda action: not action.basic)
    moves: list[Move] = [Act(action.name) for action in actions]
    if pilot.damaged:
        moves.append(Mend())
    if not pilot.aloft:
        moves += [Manhandle()] if state.real else candidates.manhandles(table, state, seat)
    return moves
