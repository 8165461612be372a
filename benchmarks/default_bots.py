"""Duels between the kit's default bots, each against the next weaker, in any installed game.

    pip install ./examples/regatta && python benchmarks/default_bots.py regatta

Each seed is raced twice, with the seats changed. A shared win is divided.
"""

import argparse
from itertools import pairwise
from statistics import fmean, stdev

from pacenote.core.coaching import score
from pacenote.core.game import Course
from pacenote.core.match import Dice, Match, Seat
from pacenote.files.courses import load_course


def duel(course: Course, stronger: str, weaker: str, number: int) -> float:
    seats = [Seat(stronger, stronger), Seat(weaker, weaker)]
    if number % 2:
        seats.reverse()
    match = Match(course, course.definition.options({}), seats, Dice.seeded(number // 2))
    list(match.run())
    return score(match.pending, number % 2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("course", nargs="?", default="regatta")
    parser.add_argument("--duels", type=int, default=200)
    args = parser.parse_args()
    course = load_course(args.course)
    for weaker, stronger in pairwise(("random", "novice", "club", "best")):
        shares = [duel(course, stronger, weaker, number) for number in range(args.duels)]
        margin = 1.96 * stdev(shares) / args.duels**0.5
        print(f"{stronger} against {weaker}: {fmean(shares):.0%} ± {margin:.0%}", flush=True)


if __name__ == "__main__":
    main()
