"""Every legal move in a position, weighed in seconds."""

from typing import NamedTuple

from pacenote.games.rallyman.moves import Move, Tyres
from pacenote.games.rallyman.position import Position, state_at
from pacenote.games.rallyman.rules.engine import Engine
from pacenote.games.rallyman.solver.evaluator import Evaluator


class Ranking(NamedTuple):
    tyres: Tyres
    moves: list[tuple[Move, float]]
    """Each has what it is worth with best play after it, and the best comes first."""
    estimate: str
    """It says why the values are not exact, or is empty."""

    @property
    def best(self) -> float:
        return self.moves[0][1]


def in_seconds(engine: Engine, position: Position, choice: tuple[Tyres, ...]) -> Ranking:
    """Rank the moves by the time still to come (12.2), on the better of these tyres."""
    setup, rankings = engine.setup, []
    for tyres in choice:
        state = state_at(setup, position, tyres)
        evaluator = Evaluator(engine, state)
        evaluator.plan.check_fit()
        rankings.append(Ranking(tyres, evaluator.ranked(state, 0), evaluator.doubts(state, 0)))
    return min(rankings, key=lambda ranking: ranking.best)
