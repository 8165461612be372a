"""What `solve` reports of a position."""

from itertools import combinations

from msgspec.structs import replace

from pacenote.core.coaching import Coach, Figure, Solution, Value
from pacenote.games.grandprix.position import write_position
from pacenote.games.grandprix.state import Choosing, State, View

_PAIRS = sorted((high, low) for low, high in combinations(range(1, 7), 2))


def of_position(coach: Coach, race: State) -> Solution:
    assert race.driver is not None
    code, value = write_position(race), coach.value(race, race.driver)
    scores = {seat: coach.value(race, seat) for seat in sorted(race.order)}
    cars = [{"car": seat + 1, "score": each.amount} for seat, each in scores.items()]
    told = (f"Car {seat + 1} scores {_score(each)}" for seat, each in scores.items())
    figures = (
        Figure("position", code, f"Position: {code}"),
        Figure("score", value.amount),
        Figure("margin", value.margin),
        Figure("cars", cars, "\n".join(told)),
        *(_choice(coach, race) if isinstance(race.phase, Choosing) else _rolls(coach, race)),
    )
    return Solution(figures, value.estimate)


def _score(value: Value) -> str:
    return f"{value.amount:.3f} ± {value.margin:.3f}" if value.estimate else f"{value.amount:.6f}"


def _moves(coach: Coach, race: State) -> list[dict[str, object]]:
    ranked = coach.rank(View(race.driver, race))
    best = ranked[0][1].amount
    return [
        {"move": speed, "cost": coach.behind(value.amount, best), "score": value.amount}
        for speed, value in ranked
    ]


def _choice(coach: Coach, race: State) -> list[Figure]:
    moves = _moves(coach, race)
    lines = [f"{each['cost']:>12.2%}  {each['move']}" for each in moves]
    return [
        Figure("moves", moves, "\n".join(["Every move, with its cost against the best:", *lines]))
    ]


def _rolls(coach: Coach, race: State) -> list[Figure]:
    """No move is legal before the dice, so the moves are given for each way that they can fall."""
    assert race.driver is not None
    rolls, lines = [], [f"Car {race.driver + 1}'s best speed for each roll, and the other's cost:"]
    for high, low in _PAIRS:
        best, other = _moves(coach, replace(race, phase=Choosing(race.driver, high, low)))
        rolls.append({"dice": f"{high}-{low}", "moves": [best, other]})
        lines.append(f"  {high}-{low}  {best['move']:<10} {other['cost']:>7.2%}")
    return [Figure("moves", []), Figure("rolls", rolls, "\n".join(lines))]
