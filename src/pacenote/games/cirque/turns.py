"""A plan is an activation: its action, its plot, and whom to attack.

steam ahead | left 30 at 4.5 | attack nearest wheels
"""

from pacenote.core.errors import IllegalMove
from pacenote.core.language import tr
from pacenote.core.turns import Lines, Turns, tidy
from pacenote.games.cirque import phases
from pacenote.games.cirque.cirque import Cirque
from pacenote.games.cirque.moves import Act, Attack, Mend, Move, Part, Pass, Plot
from pacenote.games.cirque.notation.moves import read_part
from pacenote.games.cirque.state import State, View

NEAREST = "attack nearest "
UNLESS_BLOCKED = "unless blocked"
"""It marks a plot as made before the dice said how far it would go."""


def _moves(rules: Cirque, plan: Lines) -> list[tuple[str, Move | Part]]:
    """Return each line that is a move. A bare part is an attack on whoever is nearest."""
    moves: list[tuple[str, Move | Part]] = []
    for line, words in zip(plan, tidy(plan), strict=True):
        if words.startswith(NEAREST):
            moves.append((line, read_part(words.removeprefix(NEAREST))))
        elif words != UNLESS_BLOCKED:
            moves.append((line, rules.read_move(line)))
    return moves


def _check_way(rules: Cirque, view: View, plot: Plot) -> None:
    from pacenote.games.cirque.outlook import PlotOutlook  # Shapely is slow to import.

    outlook = rules.preview(view, [plot])
    assert isinstance(outlook, PlotOutlook)
    if (outlook.ram and not plot.ram) or (outlook.brake and plot.brake_at is None):
        raise IllegalMove(tr("with these dice the plot would run into something"))


class CirqueTurns(Turns[Cirque]):
    def begins(self, state: State) -> bool:
        """Each activation is one, and so is a whole round of plots, whoever seals first."""
        waits = phases.Acting | phases.Quizzing | phases.Dashing | phases.Pausing | phases.Over
        return isinstance(state.phase, waits) and not state.sealed

    def cautious(self, rules: Cirque, view: View) -> Move | None:
        """It picks no fights, and leaves the question to those who are there."""
        return Pass() if isinstance(view.race.phase, phases.Attacking | phases.Quizzing) else None

    def check(self, rules: Cirque, plan: Lines) -> None:
        _moves(rules, plan)

    def passes_over(self, rules: Cirque, view: View, plan: Lines) -> bool:
        """An activation's plan outlasts Johnny Lightning."""
        first = next((move for _, move in _moves(rules, plan)), None)
        lightning = isinstance(view.race.phase, phases.Quizzing | phases.Dashing)
        return lightning and isinstance(first, Act | Mend)

    def follow(self, rules: Cirque, view: View, plan: Lines) -> tuple[Move, Lines]:
        phase, moves = view.race.phase, _moves(rules, plan)
        if isinstance(phase, phases.Attacking):
            # An action that moved nowhere has left its plot unused.
            moves = [(line, move) for line, move in moves if not isinstance(move, Plot)]
        if not moves:
            raise IllegalMove(tr("it goes no further"))
        move, rest = moves[0][1], tuple(line for line, _ in moves[1:])
        if isinstance(phase, phases.Attacking):
            if isinstance(move, str):
                return Attack(phase.rivals[0].seat, move), rest
            missed = isinstance(move, Attack) and all(n.seat != move.target for n in phase.rivals)
            return Pass() if missed else move, rest
        if isinstance(move, str | Attack):
            raise IllegalMove(tr("it leaves this decision to you"))
        if isinstance(move, Plot) and UNLESS_BLOCKED in tidy(plan):
            _check_way(rules, view, move)
        return move, (*rest, UNLESS_BLOCKED) if isinstance(move, Act) else rest


TURNS = CirqueTurns()
