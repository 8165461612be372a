"""Rally Grand Prix's solver: its speed beside OpenSpiel's `pig`, and its lead over `club`.

    python benchmarks/grandprix_solver.py [--races 60] [COURSE]

A transition is one roll or one decision. For `pig` that is an action in a game's history, played by
C++ random bots under `evaluate_bots`; its games are made long, so that little of the time is
Python's. For ours it is a step that a record would hold: the dice of a roll count once, and spaces
moved do not count. Both run on one core, by turns, and each is given its best CPU time.

The lead is too small to count in wins. It is summed over the decisions of `club` races: exactly in
a duel, and with four cars by fresh rollouts, which take over the rest of the race.
Intervals are 95%.
"""

import argparse
import time
from random import Random
from statistics import fmean, stdev

from grandprix_courses import race
from msgspec.structs import replace

from pacenote.core.protocol import Decision
from pacenote.files.courses import load_course
from pacenote.games.grandprix.game import GAME
from pacenote.games.grandprix.grandprix import GrandPrix
from pacenote.games.grandprix.options import Options
from pacenote.games.grandprix.solver import rollouts, tables

FIELDS = (4, 8)
REPEATS = 7


def pig():
    import pyspiel

    game = pyspiel.load_game("pig", {"winscore": 1000, "horizon": 100_000})
    bots = [pyspiel.make_uniform_random_bot(player, player) for player in range(2)]
    states = [game.new_initial_state() for _ in range(400)]
    started = time.thread_time()
    for seed, state in enumerate(states):
        pyspiel.evaluate_bots(state, bots, seed)
    spent = time.thread_time() - started
    return sum(len(state.history()) for state in states) / spent


def ours(track, solved, cars):
    opening = GrandPrix(track, Options(grid="seats"), cars).opening()
    started = time.thread_time()
    steps = rollouts.roll_out(solved, opening, 20_000).steps
    return steps / (time.thread_time() - started)


def speed(track):
    tables.solved(track, duels=False)
    started = time.thread_time()
    solved = tables.solved(track, duels=True)
    print(f"Solving the duel: {time.thread_time() - started:.2f} s of CPU")
    rounds = [(pig(), *(ours(track, solved, cars) for cars in FIELDS)) for _ in range(REPEATS)]
    theirs, *rates = map(max, zip(*rounds, strict=True))
    print(f"OpenSpiel's pig: {theirs / 1e6:.1f} million transitions a second")
    for cars, rate in zip(FIELDS, rates, strict=True):
        print(f"Rollouts of {cars} cars: {rate / 1e6:.1f} million, {rate / theirs:.1f} times pig")


class Shadowed:
    """A `club`, which notes what `best` would have gained by choosing otherwise."""

    def __init__(self, rules, coach):
        self.rules, self.coach, self.club, self.gains = rules, coach, GAME.bots["club"](rules), 0.0

    def worth(self, view, speed):
        # Another round's number brings other dice than those that `best` chose by.
        later = replace(view.race, round=view.race.round + 10_000)
        then = self.rules.apply(later, Decision(view.seat, speed))[0]
        return self.coach.value(then, view.seat).amount

    def choose(self, view, chance):
        taken, best = self.club.choose(view, chance), self.coach.best(view)
        if taken != best:
            self.gains += self.worth(view, best) - self.worth(view, taken)
        return taken


def lead(track, cars, races):
    """How much more `best` scores than a `club`, for one car in one race."""
    rules = GrandPrix(track, Options(), cars)
    coach, gains = GAME.coach(rules), []
    for number in range(races):
        driver = Shadowed(rules, coach)
        race(rules, [driver] * cars, Random(number))
        gains.append(driver.gains / cars)
    return fmean(gains), 1.96 * stdev(gains) / races**0.5


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("course", nargs="?", default=GAME.default_course)
    parser.add_argument(
        "--races", type=int, default=60, help="of four cars, and ten times as many duels"
    )
    asked = parser.parse_args()
    track = load_course(asked.course).layout
    speed(track)
    for cars in (2, 4) if asked.races > 1 else ():
        mean, margin = lead(track, cars, asked.races * (10 if cars == 2 else 1))
        print(f"With {cars} cars, best leads club by {100 * mean:.2f} ± {100 * margin:.2f} points")


if __name__ == "__main__":
    main()
