"""What Bobsleigh's planner gains over choosing each run alone, and over `club`, on the same dice.

    python benchmarks/bobsleigh_solver.py [--races 200] [COURSE ...]

Bobs never meet and share each best line, so three at one table are exactly paired.
"""

import argparse
import time
from random import Random
from statistics import fmean, stdev

from pacenote.core.protocol import Decide, Decision, Outcome, Result
from pacenote.files.courses import load_course
from pacenote.games.bobsleigh.bots.pilot import Pilot
from pacenote.games.bobsleigh.game import GAME
from pacenote.games.bobsleigh.options import Options
from pacenote.games.bobsleigh.rules.competition import Setup
from pacenote.games.bobsleigh.solver.planner import Lessons, Planner
from pacenote.games.bobsleigh.state import Bob


class EachRunAlone(Pilot):
    """The exact best orders for the coming run, as if it were the last."""

    def __init__(self, rules):
        options = rules.setup.options
        setup = Setup(rules.setup.track, Options(options.pace, runs=1, points=options.points))
        self.planner = Planner(setup, Lessons.none(setup))

    def orders(self, bob, chance):
        return self.planner.plans(Bob(bob.number, bob.fixed, bob.cut), chance=chance)[0].orders


def race(rules, pilots, seed):
    """Each seat's scored seconds."""
    state, dice, chance = rules.opening(), Random(seed), Random(f"bots {seed}")
    while not isinstance(pending := rules.pending(state), Result):
        if isinstance(pending, Decide):
            seat = pending.seats[0]
            given = Decision(seat, pilots[seat].choose(rules.view(state, seat), chance))
        else:
            given = Outcome(tuple(dice.choices(die.faces, die.weights)[0] for die in pending.dice))
        state, _ = rules.apply(state, given)
    return [row.scored_seconds for row in sorted(pending.standings, key=lambda row: row.seat)]


def interval(samples):
    """The mean, and half the width of its 95% interval."""
    return fmean(samples), 1.96 * stdev(samples) / len(samples) ** 0.5


def contest(track, options, races):
    """The planner's total, and its lead over each run alone and over `club`."""
    rules = GAME.rules(track, options, 3)
    pilots = GAME.bots["best"](rules), EachRunAlone(rules), GAME.bots["club"](rules)
    rows = [race(rules, pilots, seed) for seed in range(races)]
    columns = zip(*((best, alone - best, club - best) for best, alone, club in rows), strict=True)
    return list(map(interval, columns))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("courses", nargs="*", default=GAME.courses, metavar="COURSE")
    parser.add_argument("--races", type=int, default=200)
    asked = parser.parse_args()
    print("Seconds, with 95% intervals.\n")
    print("| Course | Forecast | `best` | Ahead of each run alone | Of `club` | CPU, ms a run |")
    print("| --- | --- | --- | --- | --- | --- |")
    for name in asked.courses:
        track = load_course(name).layout
        rules = GAME.rules(track, Options(), 1)
        coach, opening = GAME.coach(rules), rules.opening()
        forecast, started = coach.value(opening, 0).amount, time.process_time()
        for _ in range(20):
            coach.orders(opening.teams[0].bobs[0])
        cost = (time.process_time() - started) * 1000 / 20
        cells = [f"{x:.3f} ± {margin:.3f}" for x, margin in contest(track, Options(), asked.races)]
        print(f"| `{name}` | {forecast:.3f} | {' | '.join(cells)} | {cost:.1f} |", flush=True)


if __name__ == "__main__":
    main()
