"""Whether the choice of speed matters on each Rally Grand Prix course.

    python benchmarks/grandprix_courses.py [--races 2000] [COURSE ...]

One challenger races three `club` bots, from each seat in turn, with a rolled grid.
"""

import argparse
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from pacenote.core.chance import Roll
from pacenote.core.protocol import Decision, Outcome, Result
from pacenote.files.courses import shipped_course
from pacenote.games.grandprix.game import GAME
from pacenote.games.grandprix.grandprix import GrandPrix
from pacenote.games.grandprix.options import Options

CARS = 4


class Figure(NamedTuple):
    mean: float
    error: float

    def __str__(self):
        return f"{100 * self.mean:.1f} ± {100 * self.error:.1f}"


class Always:
    def __init__(self, speed):
        self.speed = speed

    def choose(self, view, chance):
        return self.speed


def race(rules, drivers, chance):
    state = rules.opening()
    while not isinstance(pending := rules.pending(state), Result):
        if isinstance(pending, Roll):
            given = Outcome(tuple(chance.choice(die.faces) for die in pending.dice))
        else:
            seat = pending.seats[0]
            given = Decision(seat, drivers[seat].choose(rules.view(state, seat), chance))
        state, _ = rules.apply(state, given)
    return pending.standings


def challenge(rules, challenger, races):
    """For each race: the challenger's win, a club's win less that, and the share that crashed."""
    club, rows = GAME.bots["club"](rules), []
    for number in range(races):
        seat = number % CARS
        drivers = [challenger if each == seat else club for each in range(CARS)]
        standings = race(rules, drivers, Random(number))
        winner = standings[0].seat if standings[0].finished else None
        won, club_won = winner == seat, winner not in (seat, None)
        crashed = sum(row.reason == "crashed" for row in standings) / CARS
        rows.append((won, club_won / (CARS - 1) - won, crashed))
    return [figure(column) for column in zip(*rows, strict=True)]


def figure(samples):
    return Figure(fmean(samples), stdev(samples) / sqrt(len(samples)))


def report(name, track, races):
    rules = GrandPrix(track, Options(), CARS)
    challengers = {
        "always High": Always("high"),
        "always Controlled": Always("controlled"),
        "`novice`": GAME.bots["novice"](rules),
    }
    for label, challenger in challengers.items():
        cells = [name, label, *map(str, challenge(rules, challenger, races))]
        print("|", " | ".join(cells), "|", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("courses", nargs="*", default=GAME.courses)
    parser.add_argument("--races", type=int, default=2000)
    asked = parser.parse_args()
    print("| Course | Challenger | Its wins, % | Points behind a `club` | Cars that crash, % |")
    print("| --- | --- | --- | --- | --- |")
    for name in asked.courses:
        report(f"`{name}`", shipped_course(name).layout, asked.races)


if __name__ == "__main__":
    main()
