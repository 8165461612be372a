"""This finds where a car will start, while the dice for the grid are still being rolled."""

from collections import Counter, defaultdict
from functools import lru_cache
from itertools import product

Totals = tuple[int, ...]

_TWO_DICE = Counter(map(sum, product(range(1, 7), repeat=2)))


def _next(totals: Totals) -> list[tuple[int, float]]:
    return [(totals[0], 1.0)] if totals else [(n, ways / 36) for n, ways in _TWO_DICE.items()]


@lru_cache(maxsize=4096)
def places(mine: Totals, rivals: tuple[Totals, ...]) -> tuple[float, ...]:
    """Return the chance of each place, pole first, from what each driver has rolled so far."""
    size = len(rivals) + 1
    if not rivals or not (mine or any(rivals)):
        return (1 / size,) * size
    found = [0.0] * size
    for total, chance in _next(mine):
        fields: dict[tuple[int, tuple[Totals, ...]], float] = {(0, ()): chance}
        for rival in rivals:
            grown: dict[tuple[int, tuple[Totals, ...]], float] = defaultdict(float)
            for ((ahead, tied), share), (theirs, odds) in product(fields.items(), _next(rival)):
                level = tuple(sorted((*tied, rival[1:]))) if theirs == total else tied
                grown[ahead + (theirs > total), level] += share * odds
            fields = grown
        for (ahead, tied), share in fields.items():
            for place, odds in enumerate(places(mine[1:], tied), ahead):
                found[place] += share * odds
    return tuple(found)
