"""How often a Le Grand Cirque pilot wins, beside the chance that the coach gave it.

    python benchmarks/cirque_coach.py [--races N]

Every pilot is looked at as each turn opens, in races between 2 to 7 `club` bots that choose their
own conveyances, on each shipped course in turn.
"""

import argparse
from collections.abc import Iterator
from itertools import pairwise
from statistics import fmean

from pacenote.core.coaching import score
from pacenote.core.match import Dice, Match, Seat
from pacenote.files.courses import shipped_course
from pacenote.games.cirque.game import GAME
from pacenote.games.cirque.solver import coach

BANDS = (0, 0.05, 0.15, 0.3, 0.5, 0.7, 0.9, 1.001)


def forecasts(number: int) -> Iterator[tuple[float, float]]:
    """Each chance given in one race, and what came of it."""
    course = shipped_course(GAME.courses[number // 6 % len(GAME.courses)])
    seats = [Seat(f"Pilot {seat}", "club") for seat in range(2 + number % 6)]
    match = Match(course, GAME.options({}), seats, Dice.seeded(f"coach/{number}"))
    openings = [match.state for step in match.run() if match.state.turn > step.before.turn]
    ours = coach(match.rules)
    for state in openings:
        for seat in match.rules.running(state):
            yield ours.value(state, seat).amount, score(match.pending, seat)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--races", type=int, default=36)
    given = [each for number in range(parser.parse_args().races) for each in forecasts(number)]
    print(f"{'chance given':<16}{'looks':>7}{'mean':>8}{'won':>8}")
    for low, high in pairwise(BANDS):
        if band := [each for each in given if low <= each[0] < high]:
            mean, won = map(fmean, zip(*band, strict=True))
            print(f"{f'{low:.0%} to {high:.0%}':<16}{len(band):>7}{mean:>8.1%}{won:>8.1%}")


if __name__ == "__main__":
    main()
