"""Rallyman's `best`, which plays the last stage for the win, against driving for the least mean.

    python benchmarks/rallyman_winning.py [--races N] [COURSE]

Each duel is raced up to its last stage once. That stage is then raced twice with the same dice:
with one seat playing for the win, and with neither. The seats take it in turns.
"""

import argparse
import time
from collections.abc import Callable
from math import sqrt
from random import Random
from statistics import fmean, stdev

from pacenote.core.chance import Roll
from pacenote.core.protocol import Decide, Decision, Outcome
from pacenote.files.courses import load_course
from pacenote.games.rallyman.moves import Move
from pacenote.games.rallyman.options import Options
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.rules.standings import places
from pacenote.games.rallyman.solver.coach import RallyCoach
from pacenote.games.rallyman.solver.evaluator import Evaluator
from pacenote.games.rallyman.state import State

Driver = Callable[[State, int], Move]


def fall(roll: Roll, state: State, seed: int) -> Outcome:
    """Each die falls by where its driver's turn stands, so that two races keep in step."""
    car, faces = state.cars[roll.seat or 0], []
    where = seed, state.stage, roll.seat, car.space, roll.what
    for number, die in enumerate(roll.dice):
        faces += Random(str((*where, number))).choices(die.faces, die.weights)
    return Outcome(tuple(faces))


def race(rules: Rallyman, state: State, drivers: list[Driver], seed: int, stages: int) -> State:
    """Race on until so many stages are over."""
    while state.stage < stages and isinstance(pending := rules.pending(state), Decide | Roll):
        if isinstance(pending, Roll):
            state, _ = rules.apply(state, fall(pending, state, seed))
        else:
            seat = pending.seats[0]
            state, _ = rules.apply(state, Decision(seat, drivers[seat](state, seat)))
    return state


def told(shares: list[float], sign: str = "") -> str:
    margin = 1.96 * stdev(shares) / sqrt(len(shares))
    return f"{100 * fmean(shares):{sign}.1f} ± {100 * margin:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("course", nargs="?", default="tour-des-vignes")
    parser.add_argument("--races", type=int, default=1000)
    args = parser.parse_args()
    rules = Rallyman(load_course(args.course).layout, Options(), 2)
    coach, for_time, stages = RallyCoach(rules), Evaluator(rules).best, len(rules.setup.roads)
    coach.prepare()

    def to_win(state: State, seat: int) -> Move:
        return coach.best(rules.view(state, seat))

    firsts: list[list[float]] = [[], []]
    shares: list[list[float]] = [[], []]
    times: list[list[float]] = [[], []]
    cpu = [0.0, 0.0, 0.0]
    for seed in range(args.races):
        began, seat = time.process_time(), seed % 2
        start = race(rules, rules.opening(), [for_time] * 2, seed, stages - 1)
        cpu[2] += time.process_time() - began
        for way, driver in enumerate((for_time, to_win)):
            drivers: list[Driver] = [for_time] * 2
            drivers[seat], began = driver, time.process_time()
            end = race(rules, start, drivers, seed, stages)
            cpu[way] += time.process_time() - began
            car = end.cars[seat]
            firsts[way].append(places(end)[seat] == 1 and not car.retirement)
            shares[way].append(firsts[way][-1] / places(end).count(1))
            times[way] += [car.total] * (not car.retirement)
    print(f"{args.races:,} pairs of duels on {args.course}, with 95% intervals")
    for name, (plain, bold) in (("First, %", firsts), ("A tie as half, %", shares)):
        margin = told([new - old for old, new in zip(plain, bold, strict=True)], "+")
        print(f"{name:<18}for time {told(plain)}, to win {told(bold)}, margin {margin}")
    for way, name in enumerate(("For time", "To win")):
        print(
            f"{name:<18}{fmean(times[way]):.1f} s, {args.races - len(times[way])} retired, "
            f"{1000 * (cpu[way] + cpu[2]) / args.races:.0f} ms of CPU a race, solving included"
        )


if __name__ == "__main__":
    main()
