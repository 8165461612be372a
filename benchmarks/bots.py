"""Rallyman's ladder: each bot's mean solo time, with its standard error, and its thinking time.

    python benchmarks/bots.py [--races N] [COURSE ...]

A course is a shipped name or a file. A retirement scores 3,600 s on top of the time so far.
"""

import argparse
import time
from statistics import fmean, stdev

from pacenote.core.game import Course
from pacenote.core.match import Dice, Match, Seat
from pacenote.core.protocol import Result, Standing
from pacenote.files.courses import load_course
from pacenote.kit.registry import find_game


def race(course: Course, bot: str, seed: int) -> tuple[Standing, float]:
    """How the bot did, and the CPU seconds that the whole race took."""
    started = time.process_time()
    match = Match(course, course.definition.options({}), [Seat(bot, bot)], Dice.seeded(seed))
    list(match.run())
    assert isinstance(match.pending, Result)
    return match.pending.standings[0], time.process_time() - started


def rung(course: Course, bot: str, races: int) -> str:
    rows, costs = zip(*(race(course, bot, seed) for seed in range(races)), strict=True)
    scores = [row.scored_seconds for row in rows]
    retired = sum(not row.finished for row in rows) / races
    return (
        f"  {bot:<8}{fmean(scores):>8.1f} ± {stdev(scores) / races**0.5:<6.1f}{retired:>8.1%}"
        f"{costs[0]:>12.3f}{fmean(costs[1:]):>12.3f}"
    )


def main() -> None:
    game = find_game("rallyman")
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("courses", nargs="*", default=game.courses, metavar="COURSE")
    parser.add_argument("--races", type=int, default=100, help="for each bot, two or more")
    args = parser.parse_args()
    if args.races < 2:
        parser.error("a standard error takes two races or more")
    print(f"{'':<10}{'seconds':>8}{'':<9}{'retired':>8}{'CPU, first':>12}{'CPU, later':>12}")
    for course in map(load_course, args.courses):
        print(f"{course.name} ({course.summary})")
        for bot in game.bots:
            print(rung(course, bot, args.races), flush=True)


if __name__ == "__main__":
    main()
