"""What `solve` reports of a position or a target."""

from fractions import Fraction

from pacenote.core.chance import percent
from pacenote.core.coaching import Figure
from pacenote.games.rallyman.moves import Tyres
from pacenote.games.rallyman.notation import write_move
from pacenote.games.rallyman.position import Position, write_position
from pacenote.games.rallyman.solver.positions import Ranking

ROUNDING = 1e-12


def of_chance(target: float, chance: float) -> list[Figure]:
    told = f"Chance of making {target:,.10g} s with best play: {percent(Fraction(chance))}"
    return [Figure("chance", chance, told), Figure("target", target)]


def of_starting_tyres(tyres: Tyres | None) -> Figure:
    return Figure("tyres", tyres, f"Tyres at the start: {tyres or 'as the weather falls'}")


def of_position(position: Position, ranking: Ranking, target: float | None) -> list[Figure]:
    """Report the value and every move, in chances if there is a target and else in seconds."""
    best, key = ranking.best, "expected_seconds" if target is None else "chance"
    if target is None:
        figures = [Figure(key, best, f"Expected time from here with best play: {best:.2f} s")]
    else:
        figures = of_chance(target, best)
    moves, lines = [], ["Every move, with its cost against the best:"]
    for move, value in ranking.moves:
        cost = abs(value - best) if abs(value - best) > ROUNDING else 0.0
        moves.append({"move": write_move(move), "cost": cost, key: value})
        told = f"{cost:,.2f} s" if target is None else f"{cost:.2%}"
        lines.append(f"{told:>12}  {write_move(move)}")
    written = write_position(position)
    return [
        Figure("position", written, f"Position: {written}"),
        Figure("tyres", ranking.tyres, f"Tyres: {ranking.tyres}"),
        *figures,
        Figure("moves", moves, "\n".join(lines)),
    ]
