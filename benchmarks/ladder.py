"""Each bot against the one below it, in duels on its game's default course.

    python benchmarks/ladder.py [--races N] [GAME ...]

The two take each seat in half of the races. A tie, or a race that nobody wins, is half a win.
Where a duel is solved exactly, the share is also given with each race's luck taken out, which has
the same mean and a far narrower interval.
"""

import argparse
from itertools import pairwise
from math import sqrt
from statistics import fmean, stdev

import pacenote
from pacenote.files.plugins import game_names

RUNGS = ("best", "club", "novice", "random")


def share(game: str, upper: str, lower: str, races: int) -> float:
    """Of the wins, the upper bot's."""
    first = pacenote.simulate(game, [upper, lower], races // 2, seed=1).seats
    second = pacenote.simulate(game, [lower, upper], races // 2, seed=2).seats
    lead = first[0].win_rate - first[1].win_rate + second[1].win_rate - second[0].win_rate
    return 0.5 + lead / 4


def without_luck(game: str, upper: str, lower: str, races: int) -> tuple[float, float]:
    """The upper bot's share, and half its 95% interval."""
    pairs = []
    for seed in range(races // 2):
        first = pacenote.Race(game, [upper, lower], seed=2 * seed).review().seats[0]
        second = pacenote.Race(game, [lower, upper], seed=2 * seed + 1).review().seats[1]
        pairs.append(fmean(seat.actual - seat.luck for seat in (first, second)))
    return fmean(pairs), 1.96 * stdev(pairs) / sqrt(len(pairs))


def wilson(rate: float, races: int, z: float = 1.96) -> tuple[float, float]:
    """The 95% interval. Ties only narrow the true one."""
    middle = rate + z**2 / (2 * races)
    half = z * sqrt(rate * (1 - rate) / races + z**2 / (4 * races**2))
    return (middle - half) / (1 + z**2 / races), (middle + half) / (1 + z**2 / races)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="*", default=game_names(), metavar="GAME")
    parser.add_argument("--races", type=int, default=100, help="for each pair, an even number")
    args = parser.parse_args()
    if args.races < 4 or args.races % 2:
        parser.error("give an even number of races, four or more")
    for game in args.games:
        exact_duel = pacenote.solve(game).pole_score is not None
        for upper, lower in pairwise(RUNGS):
            rate = share(game, upper, lower, args.races)
            low, high = wilson(rate, args.races)
            duel = f"{upper} against {lower}"
            line = f"{game:<11}{duel:<23}{rate:6.1%}  ({low:.1%} to {high:.1%})"
            if exact_duel:
                steady, margin = without_luck(game, upper, lower, args.races)
                line += f"; without luck {steady:.2%} ± {margin:.2%}"
            print(line, flush=True)


if __name__ == "__main__":
    main()
